"""Hosts, routes and URLs as people type them."""

import functools
import ipaddress
import re
from collections.abc import Iterable
from urllib.parse import parse_qsl, urlsplit, urlunsplit

from swarm.records.text import MARK, words

_DEFAULT_PORTS = {"http": 80, "https": 443}
_DATA_SEGMENT = re.compile(
    r"""^-?\d+$ | ^\d+[-_.] | \d{3} | [-_]\d+$   # numbers, dates, numbered slugs
      | ^(?=.*\d)[0-9a-f-]{7,}$                  # hashes and UUIDs
      | ^(?=.*\d.*[a-z].*\d)[\w-]{8,}$           # random tokens
      | [,%~@=+:]                                # characters that only data has
    """,
    re.IGNORECASE | re.VERBOSE,
)
# An id in mixed case that happens to have few digits. Stored findings go by `route_of`, which therefore ignores it.
RANDOM_WORD = re.compile(
    r"(?=(?:[^\W_A-Z]*[A-Z]){6})(?=[^\W_]*[A-Z]{2})(?=[^\W_]*[a-z])"
    r"(?:(?=[^\W_]*\d)|(?![^\W_]*[a-z]{6}))[^\W_]{16,32}"
)
# What stands before the name of a view.
VIEW_SIGN = r"(?:@@|\+{1,2})(?=[a-zA-Z])"
_EXTENSION = re.compile(r"(?<=.)\.[a-z][a-z0-9]{1,4}$", re.IGNORECASE)
FORGERY_TOKEN = (
    r"_*(?:form|request(?:verification)?|security|authenticity)?_?token|(?=\w*(?:csrf|xsrf|nonce))\w+"
    r"|_?authenticator|form_?(?:key|hash)|sesskey|sectok"
)
# Longer than the hash that names a commit.
_ACT_AND_TOKEN = re.compile(r"/\d+/[a-z][a-z/-]*/[0-9a-f]{48,}$")
_SETS = re.compile(r"[/@](set|make|switch)[-_A-Z][\w-]+/?$")
_STATE_CHANGE = (
    "workflow change|(change|set|new) (state|status)|transition|unpublish|retract|deactivate|revert|rollback"
    "|(revision|version) (change|switch|restore)"
)
_ACTS = re.compile(
    r"\b(toggle|add|increment|vote|upvote|like|star|pin|flag|complete|done|duplicate|clone|copy|bump|snooze|claim|mute|unmute"
    r"|move ?(up|down|dn)|redeem|reorder|mark|follow|subscribe|apply|renew|extend|re ?index|compact|vacuum"
    rf"|{_STATE_CHANGE}|unlock)\b"
)


def is_loopback(hostname: str) -> bool:
    try:
        return ipaddress.ip_address(hostname).is_loopback
    except ValueError:
        return hostname == "localhost" or hostname.endswith(".localhost")


def typed_url(text: str) -> str:
    """The URL that a person means. With no scheme, local hosts and odd ports get http, the rest https."""
    text = text.strip()
    parts = urlsplit(text if re.match(r"[\w+.-]+://", text) else f"//{text}")
    if parts.username is not None:
        raise ValueError("it holds a user name; put credentials under login.basic in swarm.yaml")
    if parts.scheme not in ("", *_DEFAULT_PORTS):
        raise ValueError("only http:// and https:// apps can be audited")
    try:
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        name, port = "", None
    if not re.fullmatch(r"[\w.:-]+", name):
        raise ValueError("it needs a valid host and port, as in http://localhost:3000")
    plain = port != 443 and (port is not None or is_loopback(name))
    scheme = parts.scheme or ("http" if plain else "https")
    host = _bracketed(name) + ("" if port in (None, _DEFAULT_PORTS[scheme]) else f":{port}")
    return urlunsplit((scheme, host, parts.path or "/", parts.query, parts.fragment))


def is_web_url(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def is_document(url: str) -> bool:
    """A web page, or a desktop app's own file. Not `mailto:`, a blank page or the browser's error page."""
    return bool(re.match(r"(?!chrome)[\w+.-]+://", url))


@functools.lru_cache(maxsize=4096)
def host_of(url: str) -> str:
    """`name:port`, the unit that the cap applies to; empty for what is not a web URL."""
    try:
        parts = urlsplit(url)
        default_port = _DEFAULT_PORTS[parts.scheme]
        return f"{_bracketed(parts.hostname or '')}:{parts.port or default_port}"
    except (ValueError, KeyError):
        return ""


@functools.lru_cache(maxsize=4096)
def route_of(url: str) -> str:
    """The template of a URL: `/orders/7?tab=a#top` gives `/orders/:id`. `#/a` is a route, `#top` is not."""
    parts = urlsplit(url)
    route = _template(parts.path or "/")
    if parts.fragment.startswith(("/", "!")) and parts.fragment.strip("!/"):
        route += "#" + _template(parts.fragment.partition("?")[0])
    return route


def area_of(url: str) -> str:
    """The first segment of the path, which names a part of the app."""
    return _template(urlsplit(url).path).strip("/").partition("/")[0]


def last_part_of(url: str) -> str:
    """Of its path or hash route, where a page's name often stands: `edit` in `/orders/7/edit/?tab=a`."""
    return short_url(url).partition("?")[0].rstrip("/").rpartition("/")[2]


def puts_out_of_sight(url: str) -> bool:
    """It changes its record's state, or is one of two links that together move it to another parent."""
    parts = urlsplit(url)
    changes_a_state = re.search(rf"\b({_STATE_CHANGE})\b", words(parts.path.rpartition("/")[2], parts.query))
    return bool(changes_a_state or re.search(r"[/@](cut|paste)/?$", parts.path))


def names_an_action(url: str) -> bool:
    parts = urlsplit(url)
    return bool(_ACTS.search(words(parts.path, parts.query)) or (parts.query and _SETS.search(parts.path)))


def guards_against_forgery(url: str) -> bool:
    """It carries a token that only a request which changes something needs."""
    parts = urlsplit(url)
    return bool(_ACT_AND_TOKEN.search(parts.path)) or any(is_a_forgery_token(k) for k, _ in parse_qsl(parts.query))


def is_a_forgery_token(name: str) -> bool:
    return bool(re.fullmatch(FORGERY_TOKEN, name, re.IGNORECASE))


def words_in_address(url: str) -> set[str]:
    return set(words(short_url(url)).split())


def repeats_a_value(url: str) -> bool:
    """Two operations on one subject, such as sorting by a column and hiding it, tend to get in each other's way."""
    subjects = [value for _, value in parse_qsl(urlsplit(url).query) if not value.isdecimal()]
    return len(set(subjects)) < len(subjects)


@functools.lru_cache(maxsize=4096)
def record_in(url: str) -> str:
    """The last segment of the path that names a record, as 7 does in /orders/7/edit."""
    parts = urlsplit(url)
    # After the `#` too, parameters choose a view, unless one of them is an id.
    route = parts.fragment.partition("?")[0]
    is_a_query = "=" in route and "/" not in route and "id" not in words(route).split()
    segments = reversed(f"{parts.path}/{'' if is_a_query else route}".split("/"))
    ids = (each for each in segments if _segment_template(each) != each or RANDOM_WORD.fullmatch(each))
    return next((each for each in ids if not re.match(VIEW_SIGN, each)), "")


def record_path(url: str) -> str:
    """The URL up to the id of its record; empty if it names none."""
    record = record_in(url)
    return url[: url.rindex(f"/{record}") + 1] + record if record and f"/{record}" in url else ""


def is_or_follows(record: str, made: Iterable[str]) -> bool:
    """Whether a record's path is among `made`, or is numbered after one of them and so is no older."""
    base, _, number = record.rpartition("/")
    numbers = (other.removeprefix(f"{base}/") for other in made)
    return any(n == number or (n.isdecimal() and number.isdecimal() and int(n) < int(number)) for n in numbers)


def origin_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}"


def short_url(url: str) -> str:
    return urlsplit(url)._replace(scheme="", netloc="").geturl() or "/"


def moved_url(url: str, old_url: str, new_url: str) -> str:
    return origin_of(new_url) + short_url(url) if host_of(url) == host_of(old_url) else url


def _template(path: str) -> str:
    return "/".join(_segment_template(segment) for segment in path.partition(";")[0].split("/"))


def _segment_template(segment: str) -> str:
    stem = _EXTENSION.sub("", segment)
    return ":id" + segment[len(stem) :] if _DATA_SEGMENT.search(stem) or MARK.search(stem) else segment


def _bracketed(hostname: str) -> str:
    return f"[{hostname}]" if ":" in hostname else hostname


def answer_of(url: str, status: int) -> str:
    return f"{short_url(url)} answers {status}"
