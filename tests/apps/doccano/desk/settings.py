from pathlib import Path

from config.settings.production import *  # noqa: F403

DATABASES = {
    "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": Path("site.db").absolute(), "OPTIONS": {"timeout": 20}}
}
MEDIA_ROOT = DJANGO_DRF_FILEPOND_FILE_STORE_PATH = str(Path("media").absolute())
DJANGO_DRF_FILEPOND_UPLOAD_TMP = str(Path("uploads").absolute())
DJANGO_DRF_FILEPOND_ALLOW_EXTERNAL_UPLOAD_DIR = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Imports and exports run in the request, so that no worker is needed.
CELERY_BROKER_URL = "memory://"
CELERY_TASK_ALWAYS_EAGER = CELERY_TASK_STORE_EAGER_RESULT = True
