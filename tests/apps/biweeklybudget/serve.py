"""The app, on SQLite. It may not call out, as it would for the prime rate."""

import logging
import sys

from biweeklybudget.db import engine
from biweeklybudget.prime_rate import PrimeRateCalculator
from sqlalchemy import event


def stay_local(name, arguments):
    if name == "socket.connect" or (name == "socket.getaddrinfo" and arguments[0] != "127.0.0.1"):
        raise ConnectionRefusedError("This server opens no connection.")


@event.listens_for(engine, "connect")
def add_mysql_functions(connection, _):
    connection.create_function("concat", -1, lambda *parts: "".join(map(str, parts)))
    connection.create_function("date_format", 2, lambda day, _: day)
    connection.create_function("elt", -1, lambda place, *names: place and names[place - 1])


sys.addaudithook(stay_local)
logging.basicConfig(level=logging.ERROR)
PrimeRateCalculator._rate_from_marketwatch = lambda _: "7.00"

from biweeklybudget.flaskapp.app import app  # noqa: E402, F401
