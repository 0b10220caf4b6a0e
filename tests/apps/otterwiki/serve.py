"""The app with no way out to a network, and its records at /__dump: serve.py PORT."""

import sys
from pathlib import Path

import waitress
from otterwiki.server import app, db, storage


def refuse_network(event, args):
    looks_up = event in ("socket.getaddrinfo", "socket.gethostbyname") and args[0] != "127.0.0.1"
    if looks_up or event in ("socket.connect", "socket.sendto"):
        raise ConnectionRefusedError("This installation opens no connections")


@app.get("/__dump")
def dump():
    def rows(query):
        return [dict(row) for row in db.session.execute(db.text(query)).mappings()]

    files = {name: Path(storage.path, name).read_text(errors="replace") for name in storage.list()[0]}
    rights = "is_admin, is_approved, allow_read, allow_write, allow_upload"
    return {
        "file": [{"id": name, "text": text} for name, text in files.items()],
        "user": rows(f"SELECT id, name, email, password_hash, {rights} FROM user"),
        "preference": rows("SELECT name AS id, value FROM preferences"),
    }


sys.addaudithook(refuse_network)
# Its requests share one git index.
waitress.serve(app, listen=f"127.0.0.1:{sys.argv[1]}", threads=1)
