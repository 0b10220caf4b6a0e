from pathlib import Path

from juntagrico import defaults

SECRET_KEY = "for-tests-only"
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
ROOT_URLCONF = "hof.urls"
SITE_ID = 1
LANGUAGE_CODE = "de"
TIME_ZONE = "Europe/Zurich"
ORGANISATION_NAME = ORGANISATION_LONG_NAME = "Rüeblihof"
ORGANISATION_WEBSITE = {"name": "Rüeblihof", "url": "/"}
CONTACTS = {"general": "hof@example.com"}
ENFORCE_MAIL_CONFIRMATION = False
INSTALLED_APPS = [
    "juntagrico.apps.JuntagricoAdminConfig",
    *(f"django.contrib.{name}" for name in ("auth", "contenttypes", "messages", "sessions", "sites", "staticfiles")),
    "juntagrico",
    "adminsortable2",
    "crispy_bootstrap4",
    "crispy_forms",
    "django_select2",
    "djrichtextfield",
    "impersonate",
    "import_export",
    "polymorphic",
]
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": Path("site.db").absolute(),
        "OPTIONS": {"timeout": 20, "transaction_mode": "IMMEDIATE"},
    }
}
MIDDLEWARE = [
    "hof.urls.keep_local",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.contrib.sites.middleware.CurrentSiteMiddleware",
    "impersonate.middleware.ImpersonateMiddleware",
]
_CONTEXT = [
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
    "juntagrico.context_processors.vocabulary",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": _CONTEXT},
    }
]
AUTHENTICATION_BACKENDS = ["juntagrico.util.auth.AuthenticateWithEmail", "django.contrib.auth.backends.ModelBackend"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
CRISPY_TEMPLATE_PACK = "bootstrap4"
DJRICHTEXTFIELD_CONFIG = defaults.richtextfield_config(LANGUAGE_CODE)
IMPORT_EXPORT_EXPORT_PERMISSION_CODE = "view"
LOGIN_REDIRECT_URL = "/"
MEDIA_ROOT = Path("media").absolute()
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
LOGGING = {
    "version": 1,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "ERROR"},
}
