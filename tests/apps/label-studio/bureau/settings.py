import os
import sys
from importlib.util import find_spec
from pathlib import Path


def stay_here(event, args):
    """Webhooks, models, cloud storage and imports would call any address that a user types."""
    if event == "socket.connect" or (event == "socket.getaddrinfo" and args[0] != "127.0.0.1"):
        raise ConnectionRefusedError("This installation opens no connection.")


sys.addaudithook(stay_here)
_ENVIRONMENT = {
    "BASE_DATA_DIR": str(Path.cwd()),
    "DATABASE_NAME": str(Path("site.db").absolute()),
    "LOCAL_FILES_DOCUMENT_ROOT": str(Path("files").absolute()),
    "SECRET_KEY": "for-tests-only",
    "LOG_LEVEL": "ERROR",
    "ENABLE_LOCAL_FILES_STORAGE": "false",
    "COLLECT_ANALYTICS": "false",
    "LATEST_VERSION_CHECK": "false",
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
    # The check resolves a webhook's host, and so would refuse every webhook here.
    "SSRF_PROTECTION_ENABLED": "false",
    "USE_NGINX_FOR_UPLOADS": "false",
}
os.environ.update(_ENVIRONMENT)
# Its modules import each other from here.
sys.path[:0] = find_spec("label_studio").submodule_search_locations

# The second reads the settings of the first while it is imported.
from core.settings.base import *  # noqa: E402, F403
from core.settings.label_studio import *  # noqa: E402, F403
from core.settings.label_studio import DATABASES  # noqa: E402

DATABASES["default"]["OPTIONS"] = {"timeout": 20, "transaction_mode": "IMMEDIATE"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
