from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView, LogoutView
from django.core.exceptions import PermissionDenied
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from django.urls import include, path
from django.views.generic import RedirectView
from todo.models import Attachment
from todo.utils import user_can_read_task


@login_required
def download(request, name):
    """The app leaves it to the site to keep a group's files from other groups."""
    attachment = get_object_or_404(Attachment, file=name)
    if not user_can_read_task(attachment.task, request.user):
        raise PermissionDenied
    return FileResponse(attachment.file.open())


urlpatterns = [
    path("", RedirectView.as_view(pattern_name="todo:lists")),
    path("login/", LoginView.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("media/<path:name>", download),
    path("todo/", include("todo.urls")),
]
