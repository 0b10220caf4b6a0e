from django.apps import apps
from django.conf import settings
from django.http import JsonResponse
from django.urls import include, path
from django.views.i18n import JavaScriptCatalog
from django.views.static import serve
from misago import __version__
from misago.graphql.admin import versioncheck

versioncheck.get_latest_version = lambda: __version__

# Signing in or posting sets these.
NOT_DATA = {"last_login", "last_posted_on", "search_vector", "acl_key", "sync_unread_private_threads"}


def dump(request):
    tables = {}
    for model in apps.get_models(include_auto_created=True):
        if model._meta.db_table.startswith("misago_"):
            key = model._meta.pk.attname
            tables[model._meta.db_table.removeprefix("misago_")] = [
                {name: value for name, value in row.items() if name not in NOT_DATA} | {"id": row[key]}
                for row in model._base_manager.values()
            ]
    return JsonResponse(tables)


urlpatterns = [
    path("__dump", dump),
    path("", include("misago.urls", namespace="misago")),
    path("django-i18n.js", JavaScriptCatalog.as_view(packages=["misago"]), name="django-i18n"),
    path("media/<path:path>", serve, {"document_root": settings.MEDIA_ROOT}),
]
handler403 = "misago.core.errorpages.permission_denied"
handler404 = "misago.core.errorpages.page_not_found"
