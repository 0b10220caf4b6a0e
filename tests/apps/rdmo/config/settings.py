import os
from pathlib import Path

from rdmo.core import settings as base
from rdmo.core.settings import *  # noqa: F403

BASE_DIR = Path.cwd()
SECRET_KEY = "for-tests-only"
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
LANGUAGE_CODE = "fr"
LANGUAGES = [("fr", "Français")]
STATIC_ROOT = os.environ["STATIC_ROOT"]
MEDIA_ROOT = BASE_DIR / "media"
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
EXPORT_FORMATS = []
PROFILE_DELETE = PROJECT_SEND_INVITE = False
MIDDLEWARE = ["whitenoise.middleware.WhiteNoiseMiddleware", *base.MIDDLEWARE]
# Style sheets are compiled when they are first asked for.
WHITENOISE_AUTOREFRESH = True
base.DATABASES["default"].update(NAME=BASE_DIR / "site.db", OPTIONS={"timeout": 20, "transaction_mode": "IMMEDIATE"})
LOGGING = {
    "version": 1,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "ERROR"},
}
