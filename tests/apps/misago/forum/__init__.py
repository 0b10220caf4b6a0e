import sys

from celery import Celery

# Tasks run at once, with no broker.
Celery("forum").config_from_object("django.conf:settings", namespace="CELERY")


def _stay_local(event, args):
    """Misago would fetch avatars, style sheets, spam lists and its latest version. libpq does not come by here."""
    if event == "socket.connect" or (event == "socket.getaddrinfo" and args[0] != "127.0.0.1"):
        raise OSError("This server opens no connection")


sys.addaudithook(_stay_local)
