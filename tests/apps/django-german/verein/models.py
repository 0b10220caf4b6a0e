from django.conf import settings
from django.db import models


class Named(models.Model):
    class Meta:
        abstract = True

    def __str__(self):
        return getattr(self, "name", None) or self.titel


class Raum(Named):
    name = models.CharField(max_length=60)
    plaetze = models.PositiveIntegerField("Plätze")
    ausstattung = models.TextField(blank=True)
    grundriss = models.FileField(blank=True)

    class Meta:
        verbose_name_plural = "Räume"


class Lehrkraft(Named):
    name = models.CharField(max_length=80)
    email = models.EmailField("E-Mail", blank=True)
    webseite = models.URLField(blank=True)

    class Meta:
        verbose_name_plural = "Lehrkräfte"


class Kurs(Named):
    titel = models.CharField(max_length=100)
    beschreibung = models.TextField(blank=True)
    beginn = models.DateField()
    uhrzeit = models.TimeField(null=True, blank=True)
    gebuehr = models.DecimalField("Gebühr", max_digits=7, decimal_places=2)
    barrierefrei = models.BooleanField(default=False)
    raum = models.ForeignKey(Raum, models.SET_NULL, null=True, blank=True)
    lehrkraefte = models.ManyToManyField(Lehrkraft, verbose_name="Lehrkräfte", blank=True)

    class Meta:
        verbose_name_plural = "Kurse"


class Mitglied(Named):
    name = models.CharField(max_length=80)
    ort = models.CharField(max_length=60, blank=True)
    geburtstag = models.DateField(null=True, blank=True)
    tarif = models.CharField(max_length=1, choices={"v": "Voll", "e": "Ermäßigt", "f": "Familie"}, default="v")
    kurse = models.ManyToManyField(Kurs, blank=True)

    class Meta:
        verbose_name_plural = "Mitglieder"


class Programmpunkt(Named):
    titel = models.CharField(max_length=80)
    minuten = models.PositiveIntegerField(default=15)
    position = models.PositiveIntegerField(default=0, db_index=True)

    class Meta:
        ordering = ("position",)
        verbose_name_plural = "Programmpunkte"


class Notiz(Named):
    titel = models.CharField(max_length=80)
    text = models.TextField(blank=True)
    besitzer = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, editable=False)

    class Meta:
        verbose_name_plural = "Notizen"
