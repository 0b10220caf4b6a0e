from adminsortable2.admin import SortableAdminMixin
from django.contrib import admin

from .models import Kurs, Lehrkraft, Mitglied, Notiz, Programmpunkt, Raum

admin.site.site_header = "Vereinsverwaltung"
admin.site.register(Raum, list_display=("name", "plaetze"))
admin.site.register(Lehrkraft, list_display=("name", "email"), search_fields=("name",), ordering=("name",))
admin.site.register(
    Kurs,
    list_display=("titel", "beginn", "gebuehr", "barrierefrei", "raum"),
    list_filter=("barrierefrei", "raum"),
    search_fields=("titel",),
    autocomplete_fields=("lehrkraefte",),
    list_per_page=20,
)
admin.site.register(
    Mitglied,
    list_display=("name", "ort", "geburtstag", "tarif"),
    list_filter=("tarif",),
    search_fields=("name", "ort"),
    filter_horizontal=("kurse",),
    list_per_page=15,
)


@admin.register(Programmpunkt)
class ProgrammpunktAdmin(SortableAdminMixin, admin.ModelAdmin):
    list_display = ("titel", "minuten")


@admin.register(Notiz)
class NotizAdmin(admin.ModelAdmin):
    list_display = ("titel",)

    def get_queryset(self, request):
        return super().get_queryset(request).filter(besitzer=request.user)

    def save_model(self, request, obj, form, change):
        obj.besitzer = request.user
        obj.save()
