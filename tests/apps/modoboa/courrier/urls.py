from django.conf import settings
from django.http import HttpResponse
from django.urls import include, path, re_path


def frontend(request):
    return HttpResponse((settings.WHITENOISE_ROOT / "index.html").read_bytes())


urlpatterns = [
    re_path(r"^(?!api/|accounts/|reset/|assets/|media/|sitestatic/)", frontend),
    path("", include("modoboa.urls")),
]
