"""Taming text that comes from pages."""

import datetime
import re
import secrets

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")

# Every tracer begins so.
MARK_START = "swm"
# Names that personas make up carry this mark, so that the swarm's records can be told from the app's.
# It is all letters, which passes the most validators.
MARK = re.compile(r"swm[a-p]{8}", re.IGNORECASE)


# A search that nothing matches.
NO_MATCH = "qzxjvk"
# The name of the harmless element that personas type. It must not make a record look like ours.
TAG = re.compile(r"swt[a-p]{8}")
MADE_UP = re.compile(r"sw[mt][a-p]{8}", re.IGNORECASE)
# What a persona adds to a text that was there before.
EDITED = " edited"


def is_our_doing(text: str) -> bool:
    """A freshly started app will not have it, so an exported test must not look for it."""
    return bool(MADE_UP.search(text)) or EDITED in text


def new_mark(prefix: str = MARK_START) -> str:
    return prefix + "".join(secrets.choice("abcdefghijklmnop") for _ in range(8))


def well_formed(text: str) -> str:
    """Half an emoji is legal in JavaScript, but cannot be hashed or stored."""
    return text.encode("utf-8", "replace").decode()


def one_line(text: str, limit: int = 300) -> str:
    """`text` without line breaks, terminal escapes or direction overrides."""
    line = _UNPRINTABLE.sub(" ", well_formed(text)).strip()
    return line if len(line) <= limit else line[: limit - 1] + "…"


def indented_line(text: str, limit: int = 5000) -> str:
    """As `one_line`, with the spaces that it begins with."""
    return " " * (len(text) - len(text.lstrip(" "))) + one_line(text, limit)


def first_line(message: str, limit: int = 300) -> str:
    """Of an error of Playwright's, whose other lines are a log of the call and hold what was typed."""
    return one_line(message.partition("\n")[0], limit)


def words(*names: str) -> str:
    """`deleteUser`, `delete_user` and `/delete-user` all read as `delete user`."""
    return re.sub(r"[\W_]+", " ", _CAMEL_HUMP.sub(" ", " ".join(names))).lower().strip()


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def day_of(at_ms: int) -> str:
    return f"{datetime.datetime.fromtimestamp(at_ms / 1000):%Y-%m-%d}"
