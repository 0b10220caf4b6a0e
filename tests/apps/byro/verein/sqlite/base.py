from django.db.backends.sqlite3 import base


class DatabaseWrapper(base.DatabaseWrapper):
    def _start_transaction_under_autocommit(self):
        """So that a second writer waits and does not fail. Django 3.2 has no setting for it."""
        self.cursor().execute("BEGIN IMMEDIATE")
