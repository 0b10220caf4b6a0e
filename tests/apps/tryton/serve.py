import smtplib
import sys
from unittest.mock import MagicMock

import waitress
from trytond.application import app

# Any record can be sent as a mail, and Tryton has no setting that turns this off.
smtplib.SMTP = MagicMock()
# On SQLite, a second writer would fail.
waitress.serve(app, listen=f"127.0.0.1:{sys.argv[1]}", threads=1)
