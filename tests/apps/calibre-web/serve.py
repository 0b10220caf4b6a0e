"""Calibre-Web with no way out to other hosts, and with both of its databases as one file at /__dump."""

import sqlite3
import sys
from contextlib import closing

from calibreweb.__main__ import main
from cps import app


def stay_here(event, arguments):
    """A book's form takes the address of a cover, which the server would fetch."""
    if event == "socket.connect" or (event == "socket.getaddrinfo" and arguments[0] != "127.0.0.1"):
        raise OSError("this app makes no connections")


@app.get("/__dump")
def dump():
    with closing(sqlite3.connect(":memory:")) as both:
        with closing(sqlite3.connect("library/metadata.db")) as library:
            library.backup(both)
        both.execute("ATTACH 'app.db' AS app")
        tables = "SELECT name, sql FROM app.sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        for name, create in both.execute(tables).fetchall():
            both.execute(create)
            both.execute(f'INSERT INTO main."{name}" SELECT * FROM app."{name}"')
        both.commit()
        return both.serialize(), {"Content-Type": "application/octet-stream"}


sys.addaudithook(stay_here)
main()
