import sys
from collections import defaultdict

from pretix.settings import *  # noqa: F403

EMAIL_BACKEND = EMAIL_CUSTOM_SMTP_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
DATABASES["default"]["OPTIONS"] = {"timeout": 30}  # noqa: F405
MIDDLEWARE.insert(0, "whitenoise.middleware.WhiteNoiseMiddleware")  # noqa: F405


class NoMigrations(defaultdict):
    """The tables are made straight from the models, which saves minutes."""

    def __contains__(self, app):
        return True


MIGRATION_MODULES = NoMigrations(lambda: None)


def refuse_network(event, args):
    looks_up = event in ("socket.getaddrinfo", "socket.gethostbyname") and args[0] != "127.0.0.1"
    if looks_up or event in ("socket.connect", "socket.sendto"):
        raise ConnectionRefusedError("This installation opens no connections")


sys.addaudithook(refuse_network)
