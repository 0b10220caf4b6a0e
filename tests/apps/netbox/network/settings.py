import sys

from netbox.settings import *  # noqa: F403

ROOT_URLCONF = "network.urls"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
MIDDLEWARE.insert(0, "whitenoise.middleware.WhiteNoiseMiddleware")  # noqa: F405
WHITENOISE_USE_FINDERS = True
MAILERS = {"default": {"BACKEND": "django.core.mail.backends.dummy.EmailBackend"}}


def refuse_network(event, args):
    """A socket file's address is a string, so Redis stays within reach."""
    looks_up = event in ("socket.getaddrinfo", "socket.gethostbyname") and args[0] != "127.0.0.1"
    if looks_up or (event in ("socket.connect", "socket.sendto") and not isinstance(args[1], str)):
        raise ConnectionRefusedError("This installation opens no connections")


sys.addaudithook(refuse_network)
