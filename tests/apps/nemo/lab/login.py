from django.contrib.auth.backends import ModelBackend
from NEMO.views.authentication import check_user_exists_and_active

PASSWORDS = {"swarm": "swarm-pass-1", "other": "swarm-pass-2"}


class KnownPasswords(ModelBackend):
    """NEMO stores no passwords. It asks a directory, for which this stands in."""

    def authenticate(self, request, username=None, password=None):
        if password and PASSWORDS.get(username) == password:
            return check_user_exists_and_active(self, username)
        return None
