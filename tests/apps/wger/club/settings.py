import os
from pathlib import Path

from wger import settings_global as base

globals().update({name: value for name, value in vars(base).items() if name.isupper()})

SECRET_KEY = "for-tests-only"
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
SITE_URL = EMAIL_PAGE_DOMAIN = "http://127.0.0.1"
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(Path("site.db").absolute()),
        "OPTIONS": {"timeout": 20},
    }
}
MIDDLEWARE = ["whitenoise.middleware.WhiteNoiseMiddleware", *base.MIDDLEWARE]
WGER_SETTINGS = base.WGER_SETTINGS | {"ALLOW_GUEST_USERS": False, "ALLOW_REGISTRATION": False}
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
RECAPTCHA_PUBLIC_KEY = RECAPTCHA_PRIVATE_KEY = ""
MEDIA_ROOT = str(Path("media").absolute())
MEDIA_URL = "/media/"
STATIC_ROOT = None
STATICFILES_DIRS = [str(Path(os.environ["APP"], "static"))]
COMPRESS_ROOT = str(Path("compressed").absolute())
COMPRESS_ENABLED = False
WHITENOISE_USE_FINDERS = True
LOGGING = {
    "version": 1,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "ERROR"},
}
