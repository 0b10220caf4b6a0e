"""Starts Zope on the database in the current folder. It may not call out, as a feed or a mail would."""

import sys
from pathlib import Path

from Zope2.Startup.run import make_wsgi_app

CONFIG = """
instancehome {folder}
clienthome {folder}
<zodb_db main>
  mount-point /
  cache-size 50000
  <filestorage>
    path {folder}/Data.fs
    blob-dir {folder}/blobs
  </filestorage>
</zodb_db>
"""


def stay_local(name, arguments):
    looks_up = name == "socket.getaddrinfo" and arguments[0] != "127.0.0.1"
    if looks_up or name in ("socket.connect", "socket.gethostbyname", "socket.gethostbyaddr"):
        raise PermissionError("This server opens no connection.")


def start():
    sys.addaudithook(stay_local)
    Path("zope.conf").write_text(CONFIG.format(folder=Path.cwd()))
    return make_wsgi_app({}, "zope.conf")
