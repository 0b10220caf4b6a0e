from django.db import models


class Named(models.Model):
    name = models.CharField(max_length=80)

    class Meta:
        abstract = True
        ordering = ("-id",)

    def __str__(self):
        return self.name


class Material(Named):
    pass


class Lender(Named):
    town = models.CharField(max_length=60, blank=True)
    email = models.EmailField(blank=True)
    phone = models.CharField(max_length=30, blank=True)
    anonymous = models.BooleanField(default=False)


class Exhibit(Named):
    room = models.CharField(max_length=10, choices=[(room, room) for room in ("Harbour", "Farm", "School", "Store")])
    materials = models.ManyToManyField(Material, blank=True)
    weight = models.PositiveIntegerField(null=True, blank=True, help_text="In grams")
    fragile = models.BooleanField(default=False)
    provenance = models.TextField(blank=True)


class Loan(models.Model):
    purpose = models.CharField(max_length=80)
    exhibit = models.ForeignKey(Exhibit, models.CASCADE)
    lender = models.ForeignKey(Lender, models.CASCADE)
    due = models.DateField()
    insured_value = models.DecimalField(max_digits=9, decimal_places=2)
    returned = models.BooleanField(default=False)

    class Meta:
        ordering = ("-id",)

    def __str__(self):
        return self.purpose
