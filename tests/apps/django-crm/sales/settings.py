from pathlib import Path

from webcrm.settings import *  # noqa: F403
from webcrm.settings import BASE_DIR, MIDDLEWARE

DEBUG = MAILING = False
SECRET_KEY = "for-tests-only"
ADMINS = []
LANGUAGE_CODE = "it"
LANGUAGES = [("it", "Italiano")]
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": Path.cwd() / "site.db"}}
MEDIA_ROOT = Path.cwd() / "media"
MIDDLEWARE = ["whitenoise.middleware.WhiteNoiseMiddleware", *MIDDLEWARE]
STATIC_URL, STATIC_ROOT, STATICFILES_DIRS = "/static/", None, [BASE_DIR / "static"]
WHITENOISE_USE_FINDERS = True
