"""What a person would see on a page, as texts that can be set side by side."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Literal, NamedTuple
from urllib.parse import unquote

from swarm.appmodel.listings import lists_on
from swarm.checks.crashes import is_blank, is_error_screen
from swarm.compare.noise import Noise, holds_a_token
from swarm.records.content import Listing
from swarm.records.steps import Page, Reply
from swarm.records.text import MARK
from swarm.records.urls import record_in, route_of, short_url

# A difference of an earlier kind often explains those of later kinds.
Kind = Literal[
    "works", "state", "address", "request", "columns", "column", "rows", "order", "field", "value", "choices",
    "control", "menu", "link", "message", "text", "keys",
]  # fmt: skip
BLANK_PAGE, ERROR_SCREEN, FINE = "is blank", "shows an error screen", "works"


class Slot(NamedTuple):
    kind: Kind
    # The column, field or link that it is about.
    subject: str = ""


# The random keys of a page's rows. They are not compared, and tell whether its lists can be.
KEYS = Slot("keys")
Facts = dict[Slot, tuple[str, ...]]
_Pairs = Iterator[tuple[Slot, str]]


class Sight(NamedTuple):
    # All that was done to get it. Two sights are compared only if that is the same.
    done: str
    url: str
    facts: Facts


def facts_of_page(page: Page, replies: Iterable[Reply], noise: Noise) -> Facts:
    """Empty for a page that is not ready, or is to be ignored."""
    if page.spinners or not page.is_html or noise.is_ignored(short_url(page.url)):
        return {}
    lists = lists_on(page)
    pairs = (*_outcome(page, replies), *_controls(page, lists), *_fields(page), *_text(page, lists))
    facts = _gathered((*pairs, *(pair for each in lists[:2] for pair in _rows(each, noise))), noise)
    return facts | {KEYS: tuple(key for each in lists[:2] for key in _random_keys(page, each, noise))}


def facts_of_record(page: Page, replies: Iterable[Reply], marks: Collection[str], noise: Noise) -> Facts:
    """Only what concerns a record of ours: once anything is written, the two sides hold other data."""

    def is_ours(*texts: str) -> bool:
        return any(mark.lower() in marks for text in texts for mark in MARK.findall(text))

    if page.spinners or not page.is_html or noise.is_ignored(short_url(page.url)):
        return {}
    pairs = list[tuple[Slot, str]]()
    if any(reply.wrote for reply in replies):
        pairs += [(Slot("message"), message.text) for message in page.messages]
    lists = lists_on(page)
    for listing in lists:
        for row in [row for row in listing.rows if is_ours(row.text)][:1]:
            pairs += [(Slot("column", h), cell) for h, cell in zip(listing.headers, row.cells, strict=False) if h]
    if is_ours(*(field.text for field in page.inputs if field.form and not field.in_chrome)) and not lists:
        pairs += [(slot, text) for slot, text in _fields(page) if slot.kind == "value"]
    elif record_in(page.url) and is_ours(page.heading, *page.content) and not lists:
        pairs += [(slot._replace(subject=route_of(page.url)), text) for slot, text in _text(page, [])]
    return _gathered(pairs, noise)


def _gathered(pairs: Iterable[tuple[Slot, str]], noise: Noise) -> Facts:
    facts = defaultdict(list)
    for slot, text in pairs:
        if not (slot.subject and noise.is_ignored(slot.subject)):
            facts[slot._replace(subject=noise.masked(slot.subject))].append(noise.masked(text))
    return {slot: tuple(filter(None, texts)) for slot, texts in facts.items()}


def _outcome(page: Page, replies: Iterable[Reply]) -> _Pairs:
    looks = BLANK_PAGE if is_blank(page) else ERROR_SCREEN if is_error_screen(page) else FINE
    yield Slot("state"), f"answers {page.status}" if page.status >= 400 else looks
    yield Slot("address"), route_of(page.url)
    for reply in replies:
        if reply.first_party and reply.by_script and reply.status >= 400 and not reply.refused and reply.status != 429:
            yield Slot("request"), f"{reply.method} {route_of(reply.url)} answers {reply.status}"


def _random_keys(page: Page, listing: Listing, noise: Noise) -> set[str]:
    refs, firsts = listing.controls, (row.cells[0] for row in listing.rows if row.cells)
    names = (*(control.href for control in page.controls if control.ref in refs), *firsts)
    keyed = [name for name in map(noise.without_origins, names) if holds_a_token(name)]
    return set(keyed) if 2 * len(keyed) >= len(listing.rows) else set()


def _rows(listing: Listing, noise: Noise) -> _Pairs:
    yield from ((Slot("columns"), header) for header in listing.headers)
    kept = [at for at, header in enumerate(listing.headers) if not noise.is_ignored(header)]
    texts = []
    for row in listing.rows:
        cells = [row.cells[at] for at in kept if at < len(row.cells)] if listing.headers else row.cells
        texts.append(" ".join(filter(None, map(noise.masked, cells))))
        yield Slot("rows"), texts[-1]
        yield from ((Slot("column", h), cell) for h, cell in zip(listing.headers, row.cells, strict=False) if h)
    yield Slot("order"), " / ".join(texts)


def _controls(page: Page, lists: list[Listing]) -> _Pairs:
    if page.cut:
        return
    in_rows = {ref for listing in lists for ref in listing.controls}
    cells = {cell for listing in lists for row in listing.rows for cell in row.cells}
    times = Counter(control.name for control in page.controls)
    for control in page.controls:
        # A link that reads like its cell is data.
        is_data = control.ref in in_rows and (control.name in cells or times[control.name] < 2)
        if control.is_field or control.covered or not control.name or is_data:
            continue
        yield Slot("menu" if control.in_chrome else "control"), control.describe()
        if control.href.startswith("http") and control.href.rstrip("#") != page.url:
            address = route_of(control.href) if control.ref in in_rows else unquote(control.href)
            yield Slot("link", control.name), address


def _fields(page: Page) -> _Pairs:
    for field in page.inputs:
        # A tick box in a row has no name but its record's.
        if field.shown and field.label and field.type != "password" and not holds_a_token(field.key):
            yield Slot("field"), field.label
            yield Slot("value", field.label), field.text or "nothing"
            yield from (
                (Slot("choices", field.label), option) for option in field.options[:30] if len(field.options) < 30
            )


def _text(page: Page, lists: list[Listing]) -> _Pairs:
    """The lines that are no row, control or field."""
    rows = [row for listing in lists for row in listing.rows]
    told = {cell for row in rows for cell in row.cells} | {header for each in lists for header in each.headers}
    told |= {control.name for control in page.controls}
    told |= {text for field in page.inputs for text in (field.label, *field.options)}
    told_words = {word for text in told for word in re.findall(r"\w+", text)}
    rows_words = [set(re.findall(r"\w+", row.text)) for row in rows]
    for line in page.content:
        own = set(re.findall(r"\w+", line))
        is_told = line in told or (own <= told_words and (len(own) > 1 or any(own <= each for each in rows_words)))
        if own and not is_told:
            yield Slot("text"), line
