from django.contrib import admin
from django.urls import include, path

from joinery.offline import icons

urlpatterns = [
    path("admin/", admin.site.urls),
    path("icons/<slug:prefix>.json", icons),
    path("", include("django_ledger.urls", namespace="django_ledger")),
]
