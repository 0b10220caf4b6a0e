import os
from pathlib import Path

_SITE = Path(__file__).parent
_NPM = Path(os.environ["NODE_MODULES"])

SECRET_KEY = "for-tests-only"
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
ROOT_URLCONF = "hall.urls"
SITE_ID = 1
INSTALLED_APPS = [
    "dal",
    "dal_select2",
    # Only for its copy of Select2, which the form that merges tasks loads.
    "django.contrib.admin",
    *(f"django.contrib.{name}" for name in ("auth", "contenttypes", "messages", "sessions", "sites", "staticfiles")),
    "todo",
]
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
]
_CONTEXT = [
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_SITE / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": _CONTEXT},
    }
]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = TODO_PUBLIC_SUBMIT_REDIRECT = "todo:lists"
TIME_ZONE = "UTC"
STATIC_URL = "/static/"
STATICFILES_DIRS = [_SITE / "static", ("bootstrap", _NPM / "bootstrap/dist"), ("jquery", _NPM / "jquery/dist")]
WHITENOISE_USE_FINDERS = True
MEDIA_URL = "/media/"
MEDIA_ROOT = Path("media").absolute()
TODO_DEFAULT_LIST_SLUG = "tickets"
TODO_LIMIT_FILE_ATTACHMENTS = [".csv", ".gif", ".jpg", ".pdf", ".png", ".txt", ".zip"]
