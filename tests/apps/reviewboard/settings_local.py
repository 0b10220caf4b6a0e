import sys
from pathlib import Path


def _stay_here(event, args):
    """Webhooks, repositories and integrations would call any address that a user types."""
    if event == "socket.connect" or (event == "socket.getaddrinfo" and args[0] != "127.0.0.1"):
        raise ConnectionRefusedError("This installation opens no connection.")


sys.addaudithook(_stay_here)

LOCAL_ROOT = str(Path.cwd())
DATABASES = {
    "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{LOCAL_ROOT}/site.db", "OPTIONS": {"timeout": 20}}
}
SECRET_KEY = "for-tests-only-" * 4
DEBUG = False
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
# Its own would lead to another host.
DEFAULT_SUPPORT_URL = REGISTER_SUPPORT_URL = "/r/"
