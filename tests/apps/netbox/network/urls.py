from django.db import connection
from django.http import JsonResponse
from django.urls import path
from netbox import urls

# Signing in or saving a related record sets these.
NOT_DATA = ["last_login", "last_updated"]


def dump(request):
    tables = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT (to_jsonb(t) - %s::text[])::json FROM "{table}" t', [NOT_DATA])
            tables[table] = [row for (row,) in cursor.fetchall() if "id" in row]
    return JsonResponse(tables)


urlpatterns = [path("__dump", dump), *urls.urlpatterns]
handler404, handler500 = urls.handler404, urls.handler500
