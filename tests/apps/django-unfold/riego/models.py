from django.db import models


class Socio(models.Model):
    nombre = models.CharField(max_length=100)
    correo = models.EmailField(blank=True)
    telefono = models.CharField("teléfono", max_length=30, blank=True)
    activo = models.BooleanField(default=True)
    observaciones = models.TextField(blank=True)

    def __str__(self):
        return self.nombre


class Parcela(models.Model):
    paraje = models.CharField(max_length=100)
    socio = models.ForeignKey(Socio, models.CASCADE)
    cultivo = models.CharField(max_length=20, choices=[(c, c.title()) for c in ("olivo", "almendro", "huerta", "vid")])
    superficie = models.PositiveIntegerField(help_text="En metros cuadrados.")
    goteo = models.BooleanField(default=False)

    def __str__(self):
        return self.paraje


class Recibo(models.Model):
    concepto = models.CharField(max_length=100)
    socio = models.ForeignKey(Socio, models.CASCADE)
    importe = models.DecimalField(max_digits=9, decimal_places=2)
    vencimiento = models.DateField()
    pagado = models.BooleanField(default=False)

    def __str__(self):
        return self.concepto
