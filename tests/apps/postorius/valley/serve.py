import sys

import waitress
from django.core.wsgi import get_wsgi_application

from valley import core

core.start()
waitress.serve(get_wsgi_application(), listen=f"127.0.0.1:{sys.argv[1]}")
