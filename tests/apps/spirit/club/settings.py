from pathlib import Path

# The package's own defaults for a new site.
from spirit.extra.project_template.project_name.settings.base import *  # noqa: F403
from spirit.extra.project_template.project_name.settings.base import HAYSTACK_CONNECTIONS, MIDDLEWARE

SECRET_KEY = "for-tests-only"
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
ROOT_URLCONF = "club.urls"
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": Path("site.db").absolute(),
        "OPTIONS": {"timeout": 20, "transaction_mode": "IMMEDIATE"},
    }
}
CACHES = {
    name: {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "TIMEOUT": None}
    for name in ("default", "st_rate_limit")
}
MIDDLEWARE.insert(0, "whitenoise.middleware.WhiteNoiseMiddleware")
HAYSTACK_CONNECTIONS["default"]["PATH"] = str(Path("search").absolute())
LOGGING = {}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
LOGIN_REDIRECT_URL = "spirit:index"
STATIC_ROOT = None
WHITENOISE_USE_FINDERS = True
MEDIA_ROOT = Path("media").absolute()
ST_SITE_URL = "http://127.0.0.1"
ST_ORDERED_CATEGORIES = True
# It would allow one post in ten seconds.
ST_RATELIMIT_ENABLE = False
