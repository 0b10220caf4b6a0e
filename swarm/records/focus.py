"""The routes and collections that a run is asked to put first."""

from collections.abc import Iterable
from urllib.parse import unquote, urljoin

from swarm.records.urls import is_web_url, route_of, short_url

# What the cost of a piece of work falls by. It outweighs any difference between one experiment and another.
HEAD_START = 10.0


def is_in_focus(focus: Iterable[str], *names: str) -> bool:
    """`names` are addresses, routes or a collection's name. An entry need only be part of one."""
    spellings = [
        unquote(spelling).casefold()
        for name in names
        for spelling in ((short_url(name), route_of(name)) if is_web_url(name) else (name,))
    ]
    return any(unquote(entry).casefold() in spelling for entry in focus for spelling in spellings)


def addresses_in(focus: Iterable[str], url: str) -> list[str]:
    """Those that can be opened as they stand, so that no link need lead there."""
    return [
        urljoin(url, entry)
        for entry in focus
        if entry.startswith(("/", "#/")) and not entry.startswith("//") and ":id" not in entry
    ]
