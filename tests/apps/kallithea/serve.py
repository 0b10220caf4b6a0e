"""Serves the site in the current folder. It may not call out or run a program, as a clone or a hook would."""

import os
import re
import sqlite3
import sys
from contextlib import closing

import waitress
from paste.deploy import loadapp

CLOSED = re.compile(r"/+_admin/+(settings|auth)(/|$)")
POLICY = "Content-Security-Policy", "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"


def stay_local(name, arguments):
    looks_up = name == "socket.getaddrinfo" and arguments[0] != "127.0.0.1"
    if looks_up or name in ("socket.connect", "subprocess.Popen", "os.system"):
        raise PermissionError("This server opens no connection and runs no program.")


def site(environ, start_response):
    if CLOSED.match(environ["PATH_INFO"]):
        start_response("404 Not Found", [("Content-Type", "text/plain")])
        return [b"Not found"]
    return app(environ, lambda status, headers, *more: start_response(status, [*headers, POLICY], *more))


with closing(sqlite3.connect("site.db")) as db, db:
    db.execute("UPDATE ui SET ui_value = ? WHERE ui_section = 'paths'", [os.path.abspath("repos")])
    db.execute("UPDATE ui SET ui_value = ? WHERE ui_key = 'usercache'", [os.path.abspath("largefiles")])

app = loadapp(f"config:{os.path.abspath('site.ini')}")
sys.addaudithook(stay_local)
# Kallithea's own settings ask for one thread.
waitress.serve(site, listen=f"127.0.0.1:{sys.argv[1]}", threads=1)
