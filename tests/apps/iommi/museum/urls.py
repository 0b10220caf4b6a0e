from django.urls import include, path
from django.views.generic import RedirectView
from iommi.admin import Admin

SEARCHED = {"filter": {"include": True, "freetext": True}}
FILTERED = {"filter__include": True}
SET_IN_BULK = {"bulk__include": True}
COLUMNS = {
    "material": {"name": SEARCHED},
    "lender": {"name": SEARCHED, "town": FILTERED},
    "exhibit": {"name": SEARCHED, "room": FILTERED | SET_IN_BULK, "fragile": FILTERED},
    "loan": {"purpose": SEARCHED, "returned": FILTERED | SET_IN_BULK},
}
MODELS = {f"museum_{model}": {"include": True} for model in COLUMNS}
LISTS = {
    f"list_museum_{model}": {"columns": {"select__include": True, **columns}, "page_size": 20}
    for model, columns in COLUMNS.items()
}


class Museum(Admin):
    class Meta:
        apps = MODELS
        parts = LISTS


urlpatterns = [path("", RedirectView.as_view(url="/admin/")), path("admin/", include(Museum.urls()))]
