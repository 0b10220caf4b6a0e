import os
import socket
import sys
from pathlib import Path


def _no_connections(event, args):
    """Modoboa would look up domains, and reach mail, directory and calendar servers."""
    if event in ("socket.connect", "socket.sendto") and args[0].family != socket.AF_UNIX:
        raise ConnectionRefusedError("This server opens no connections")
    if event in ("socket.getaddrinfo", "socket.gethostbyname") and args[0] != "127.0.0.1":
        raise socket.gaierror("This server looks up no names")


sys.addaudithook(_no_connections)

_APP = Path(os.environ["APP"])
BASE_DIR = str(Path.cwd())
SECRET_KEY = "for-tests-only"
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
ROOT_URLCONF = "courrier.urls"
SITE_ID = 1
LANGUAGE_CODE = "fr"
TIME_ZONE = "UTC"
_PARTS = """core lib admin autoconfig transport relaydomains limits parameters dnstools policyd maillog pdfcredentials
dmarc imap_migration autoreply sievefilters contacts calendars webmail"""
MODOBOA_APPS = ["modoboa", *(f"modoboa.{name}" for name in _PARTS.split())]
INSTALLED_APPS = [
    *(f"django.contrib.{name}" for name in ("auth", "contenttypes", "messages", "sessions", "sites", "staticfiles")),
    "reversion",
    "oauth2_provider",
    "rest_framework",
    "rest_framework.authtoken",
    "django_filters",
    "drf_spectacular",
    "phonenumber_field",
    "django_otp",
    "django_otp.plugins.otp_totp",
    "django_otp.plugins.otp_static",
    "django_rename_app",
    "django_rq",
    *MODOBOA_APPS,
]
AUTH_USER_MODEL = "core.User"
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": Path("site.db").absolute(),
        "OPTIONS": {"timeout": 20, "transaction_mode": "IMMEDIATE"},
    }
}
MIDDLEWARE = [
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "modoboa.core.middleware.LocalConfigMiddleware",
    "modoboa.lib.middleware.CommonExceptionCatcher",
    "modoboa.lib.middleware.RequestCatcherMiddleware",
]
_CONTEXT = [
    *(f"django.template.context_processors.{name}" for name in ("request", "i18n", "media", "static")),
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
    "modoboa.core.context_processors.theme",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": _CONTEXT},
    }
]
OAUTH2_PROVIDER = {
    "OIDC_ENABLED": True,
    "OIDC_RP_INITIATED_LOGOUT_ENABLED": True,
    "OIDC_RP_INITIATED_LOGOUT_ALWAYS_PROMPT": False,
    "OIDC_RSA_PRIVATE_KEY": (_APP / "oidc.pem").read_text(),
    "SCOPES": {name: name for name in ("openid", "read", "write", "introspection")},
    "DEFAULT_SCOPES": ["openid", "read", "write"],
}
_THROTTLES = (
    "user ddos ddos_lesser login password_recovery_request password_recovery_totp_check password_recovery_apply"
)
REST_FRAMEWORK = {
    "DEFAULT_THROTTLE_RATES": dict.fromkeys(_THROTTLES.split(), "1000/second"),
    "DEFAULT_AUTHENTICATION_CLASSES": ["oauth2_provider.contrib.rest_framework.OAuth2Authentication"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_VERSIONING_CLASS": "rest_framework.versioning.NamespaceVersioning",
}
REDIS_URL = f"unix://{os.environ['DATA']}/redis"
RQ_QUEUES = {name: {"URL": REDIS_URL} for name in ("dkim", "modoboa", "dovecot", "privileged")}
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
EMAIL_CLIENT_CONNECTION_SETTINGS = {
    name: {"HOSTNAME": "mail.example", "SOCKET_TYPE": "SSL", "PORT": port}
    for name, port in [("imap", 993), ("smtp", 465)]
}
MODOBOA_API_URL = "http://api.invalid/"
DISABLE_DASHBOARD_EXTERNAL_QUERIES = True
# With no mail there is no traffic to draw. The charts stay empty when this program fails.
RRDTOOL_LOOKUP_PATH = ["/bin/false"]
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
PHONENUMBER_DB_FORMAT = "INTERNATIONAL"
MEDIA_URL = "/media/"
MEDIA_ROOT = WEBMAIL_ATTACHMENTS_ROOT = str(Path("media").absolute())
STATIC_URL = "/sitestatic/"
WHITENOISE_ROOT = _APP / "frontend"
WHITENOISE_USE_FINDERS = True
LOGGING = {
    "version": 1,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "ERROR"},
}
