from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.urls import include, path, re_path
from django.views.static import serve

urlpatterns = [
    # Images and their thumbnails. The app serves attachments itself, after checking who asks.
    re_path(
        r"^media/(?P<path>(?:cache|wiki/images)/.+)$", login_required(serve), {"document_root": settings.MEDIA_ROOT}
    ),
    path("notifications/", include("django_nyt.urls")),
    path("", include("wiki.urls")),
]
