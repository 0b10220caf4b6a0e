"""Seeds 64 bookmarks under 24 tags, and serves them with no way out to a network: serve.py PORT."""

import os
import sys

import buku
import waitress
from bukuserver.server import create_app

CRAFTS = ["baking", "bees", "binding", "brewing", "carving", "cheese", "dyeing", "ferns"]
CRAFTS += ["glass", "knots", "maps", "pottery", "printing", "roses", "sailing", "weaving"]
KINDS = ["guide", "history", "tools", "forum", "video"]
MARKS = ["later", "favourite", "shared"]


def refuse_network(event, args):
    looks_up = event in ("socket.getaddrinfo", "socket.gethostbyname") and args[0] != "127.0.0.1"
    if looks_up or event in ("socket.connect", "socket.sendto"):
        raise ConnectionRefusedError("This installation opens no connections")


def seed():
    db = buku.BukuDb(dbfile=os.environ["BUKUSERVER_DB_FILE"])
    for n in range(64):
        craft, kind = CRAFTS[n * 7 % 16], KINDS[n % 5]
        tags = buku.parse_tags([",".join([craft, kind, *MARKS[n % 7 : n % 7 + 1]])])
        about = f"Recommended at the workshop of week {n % 52 + 1}."
        db.add_rec(f"https://{craft}.example/{kind}", f"{craft.title()}: {kind}", tags, about, fetch=False)
    db.close()


sys.addaudithook(refuse_network)
seed()
# The app shares one database cursor among its requests.
waitress.serve(create_app(), listen=f"127.0.0.1:{sys.argv[1]}", threads=1)
