from django.conf import settings
from django.contrib import admin
from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path, re_path
from django.views.static import serve

urlpatterns = [
    path("admin/", admin.site.urls),
    path("cuenta/entrar/", LoginView.as_view(), name="login"),
    path("cuenta/salir/", LogoutView.as_view(), name="logout"),
    # Attachments are left out: the app checks who may download them.
    re_path(r"^media/(?P<path>machina/\w+_images/[^/]+)$", serve, {"document_root": settings.MEDIA_ROOT}),
    path("", include("machina.urls")),
]
