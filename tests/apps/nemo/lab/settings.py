from pathlib import Path

BASE_DIR = str(Path.cwd())
SECRET_KEY = "for-tests-only"
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
ROOT_URLCONF = "NEMO.urls"
AUTH_USER_MODEL = "NEMO.User"
AUTHENTICATION_BACKENDS = ["lab.login.KnownPasswords"]
LOGIN_URL = LOGIN_REDIRECT_URL = "login"
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
ALLOW_CONDITIONAL_URLS = True
INTERLOCKS_ENABLED = False
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
SERVER_EMAIL = DEFAULT_FROM_EMAIL = "lab@example.com"
TIME_ZONE = "UTC"
# With a language that Django knows, its formats would replace these.
LANGUAGE_CODE = "custom"
USE_I18N = False
DATETIME_FORMAT = "l, F jS, Y @ g:i A"
DATE_FORMAT = "m/d/Y"
TIME_FORMAT = "g:i A"
DATETIME_INPUT_FORMATS = ["%m/%d/%Y %I:%M %p"]
DATE_INPUT_FORMATS = ["%m/%d/%Y"]
TIME_INPUT_FORMATS = ["%I:%M %p"]
STATIC_URL = "/static/"
STATIC_ROOT = BASE_DIR + "/static"
MEDIA_URL = "/media/"
MEDIA_ROOT = BASE_DIR + "/media"
WHITENOISE_USE_FINDERS = True
INSTALLED_APPS = [
    *(f"django.contrib.{name}" for name in ("auth", "contenttypes", "sessions", "messages", "staticfiles", "admin")),
    "django.contrib.humanize",
    "NEMO",
    "rest_framework",
    "django_filters",
    "mptt",
    "auditlog",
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
    "django.middleware.common.CommonMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "NEMO.middleware.DeviceDetectionMiddleware",
]
_CONTEXT = [
    "NEMO.context_processors.show_logout_button",
    "NEMO.context_processors.base_context",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
    *(f"django.template.context_processors.{name}" for name in ("media", "static", "request", "tz")),
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": _CONTEXT},
    }
]
REST_FRAMEWORK = {"DEFAULT_PERMISSION_CLASSES": ["NEMO.permissions.DjangoModelPermissions"]}
LOGGING = {
    "version": 1,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "ERROR"},
}
