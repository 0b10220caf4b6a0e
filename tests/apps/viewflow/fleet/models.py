from django.db import models


class Vehicle(models.Model):
    name = models.CharField(max_length=80)
    plate = models.CharField(max_length=20, blank=True)
    fuel = models.CharField(max_length=10, choices=[(fuel, fuel) for fuel in ("Diesel", "Petrol", "Electric")])
    mileage = models.PositiveIntegerField(default=0)
    insured = models.BooleanField(default=False)
    notes = models.TextField(blank=True)

    class Meta:
        ordering = ("-id",)

    def __str__(self):
        return self.name


class Driver(models.Model):
    name = models.CharField(max_length=80)
    email = models.EmailField(blank=True)
    phone = models.CharField(max_length=30, blank=True)
    hired = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ("name", "id")

    def __str__(self):
        return self.name


class Trip(models.Model):
    purpose = models.CharField(max_length=120)
    vehicle = models.ForeignKey(Vehicle, models.SET_NULL, null=True, blank=True)
    driver = models.ForeignKey(Driver, models.SET_NULL, null=True, blank=True)
    day = models.DateField(null=True, blank=True)
    cost = models.DecimalField(max_digits=8, decimal_places=2, default=0)
    remarks = models.TextField(blank=True)

    class Meta:
        ordering = ("-id",)

    def __str__(self):
        return self.purpose
