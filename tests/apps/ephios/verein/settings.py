import os
from pathlib import Path

os.environ.update(
    ENV_PATH=os.devnull,
    DEBUG="False",
    DATA_DIR=str(Path("files").absolute()),
    SECRET_KEY="for-tests-only",
    ALLOWED_HOSTS="127.0.0.1,localhost",
    DATABASE_URL=f"sqlite:///{Path('site.db').absolute()}",
    EMAIL_URL="dummymail://",
    DEFAULT_FROM_EMAIL="verein@example.com",
    SERVER_EMAIL="verein@example.com",
    ADMINS="Verein <verein@example.com>",
    FALLBACK_MEDIA_SERVING="True",
)

from ephios import settings as base
from ephios.settings import *  # noqa: F403

SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = False
LANGUAGES = [("de", "Deutsch")]
DEFAULT_LISTVIEW_PAGINATION = 15
MIDDLEWARE = ["whitenoise.middleware.WhiteNoiseMiddleware", *base.MIDDLEWARE]
# Style sheets are compiled when they are first asked for.
WHITENOISE_AUTOREFRESH = True
base.DATABASES["default"]["OPTIONS"] = {"timeout": 20, "transaction_mode": "IMMEDIATE"}
