import os
from pathlib import Path

from creme.settings import *  # noqa: F403

SECRET_KEY = "for-tests-only"
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": "site.db",
        "OPTIONS": {"timeout": 30, "transaction_mode": "IMMEDIATE", "init_command": "PRAGMA synchronous = OFF"},
    }
}
_APPS = "creme_core creme_config documents persons activities assistants products opportunities tickets"
INSTALLED_CREME_APPS = [f"creme.{name}" for name in _APPS.split()]
INSTALLED_APPS = INSTALLED_DJANGO_APPS + INSTALLED_CREME_APPS  # noqa: F405
# With one language, the browser's own does not count.
LANGUAGES = [("fr", "Français")]
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Nothing listens in this folder, and Creme then leaves a job waiting.
JOBMANAGER_BROKER = f"unix_socket://{Path('jobs').absolute()}"
MEDIA_ROOT = str(Path("upload").absolute())
STATIC_ROOT = str(Path(os.environ["GENERATED"], "static"))
GENERATED_MEDIA_NAMES_FILE = str(Path(os.environ["GENERATED"], "media_names.py"))
GENERATED_MEDIA_NAMES_MODULE = "media_names"
