from django.conf import settings
from django.contrib import admin
from django.urls import include, path
from django.views.static import serve
from mezzanine.blog.views import blog_post_list

admin.autodiscover()
admin.ModelAdmin.list_per_page = 20

urlpatterns = [
    path("admin/", include(admin.site.urls)),
    path("media/<path:path>", serve, {"document_root": settings.MEDIA_ROOT}),
    path("", blog_post_list, name="home"),
    path("", include("mezzanine.urls")),
]
handler404 = "mezzanine.core.views.page_not_found"
handler500 = "mezzanine.core.views.server_error"
