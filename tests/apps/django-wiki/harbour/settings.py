from pathlib import Path

SECRET_KEY = "for-tests-only"
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
ROOT_URLCONF = "harbour.urls"
SITE_ID = 1
_PLUGINS = "attachments", "editsection", "globalhistory", "help", "images", "links", "macros", "notifications"
INSTALLED_APPS = [
    # Only for its script that turns a title into a slug.
    "django.contrib.admin",
    *(f"django.contrib.{name}" for name in ("auth", "contenttypes", "humanize", "messages", "sessions", "sites")),
    "django.contrib.staticfiles",
    "django_nyt",
    "mptt",
    "sekizai",
    "sorl.thumbnail",
    "wiki",
    *(f"wiki.plugins.{name}" for name in _PLUGINS),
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
    "django.template.context_processors.i18n",
    "django.template.context_processors.media",
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
    "sekizai.context_processors.sekizai",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": _CONTEXT},
    }
]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
LOGIN_URL = "/_accounts/login/"
LOGIN_REDIRECT_URL = "/"
TIME_ZONE = "UTC"
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
MEDIA_URL = "/media/"
MEDIA_ROOT = Path("media").absolute()
WIKI_ANONYMOUS = WIKI_ACCOUNT_SIGNUP_ALLOWED = False
WIKI_ATTACHMENTS_EXTENSIONS = ["csv", "jpg", "pdf", "png", "txt"]
# The default guard against spam allows five saves in two minutes.
WIKI_REVISIONS_PER_HOUR = WIKI_REVISIONS_PER_MINUTES = 100_000
