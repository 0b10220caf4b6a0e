"""Mailman's REST API, in a thread of its own. It keeps its tables in Django's database."""

import threading
from pathlib import Path
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer

from django.conf import settings
from mailman.core.initialize import initialize

CONFIG = """
[mailman]
layout: here
site_owner: postmaster@example.com
[database]
url: sqlite:///{folder}/site.db?timeout=20
[mta]
incoming: mailman.mta.null.NullMTA
[passwords]
configuration: {folder}/passlib.cfg
[webservice]
hostname: 127.0.0.1
port: {port}
admin_user: {user}
admin_pass: {password}
"""


class Quiet(WSGIRequestHandler):
    def log_message(self, *_):
        pass


class Server(WSGIServer):
    request_queue_size = 64


def start():
    server = Server(("127.0.0.1", 0), Quiet)
    settings.MAILMAN_REST_API_URL = f"http://127.0.0.1:{server.server_port}"
    login = {"user": settings.MAILMAN_REST_API_USER, "password": settings.MAILMAN_REST_API_PASS}
    Path("mailman.cfg").write_text(CONFIG.format(folder=Path.cwd(), port=server.server_port, **login))
    # Each new member is given a password, which the default takes long to hash.
    Path("passlib.cfg").write_text("[passlib]\nschemes = hex_sha256\n")
    initialize("mailman.cfg")
    # It reads the configuration as it is imported.
    from mailman.rest.wsgiapp import make_application

    server.set_app(make_application())
    threading.Thread(target=server.serve_forever, daemon=True).start()
