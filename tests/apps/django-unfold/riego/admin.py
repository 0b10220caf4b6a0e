from django.contrib import admin
from unfold.admin import ModelAdmin
from unfold.contrib.filters.admin import ChoicesDropdownFilter

from riego.models import Parcela, Recibo, Socio


@admin.register(Socio)
class SocioAdmin(ModelAdmin):
    list_per_page = 20
    list_display = ("nombre", "correo", "telefono", "activo")
    list_filter = ("activo",)
    search_fields = ("nombre", "correo")
    ordering = ("nombre",)
    fieldsets = (
        (None, {"fields": ("nombre", "activo")}),
        ("Contacto", {"classes": ["tab"], "fields": ("correo", "telefono")}),
        ("Otros datos", {"classes": ["tab"], "fields": ("observaciones",)}),
    )


@admin.register(Parcela)
class ParcelaAdmin(ModelAdmin):
    list_per_page = 20
    list_display = ("paraje", "socio", "cultivo", "superficie", "goteo")
    list_filter = (("cultivo", ChoicesDropdownFilter), "goteo")
    list_filter_submit = True
    search_fields = ("paraje",)
    autocomplete_fields = ("socio",)


@admin.register(Recibo)
class ReciboAdmin(ModelAdmin):
    list_per_page = 20
    list_display = ("concepto", "socio", "importe", "vencimiento", "pagado")
    list_filter = ("pagado",)
    search_fields = ("concepto",)
