from pathlib import Path

from tcms.settings.common import *  # noqa: F403
from tcms.settings.common import MIDDLEWARE

DEBUG = False
SECRET_KEY = "for-tests-only"
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
DATABASES = {
    "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": Path("site.db").absolute(), "OPTIONS": {"timeout": 20}}
}
MIDDLEWARE.insert(0, "whitenoise.middleware.WhiteNoiseMiddleware")
SECURE_SSL_REDIRECT = False
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
STATIC_ROOT = None
STATICFILES_STORAGE = "django.contrib.staticfiles.storage.StaticFilesStorage"
WHITENOISE_USE_FINDERS = True
MEDIA_ROOT = str(Path("uploads").absolute())
DEFAULT_PAGE_SIZE = 25
# With no tracker to choose, it calls no other server.
EXTERNAL_BUG_TRACKERS = []
# Its mode for translators, a language of its own, would load a script from outside.
LANGUAGES = [("en", "English")]
ROOT_URLCONF = "lab.urls"
