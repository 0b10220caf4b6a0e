"""A sort sorts."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlsplit

from swarm.checks.check import Snippet
from swarm.checks.history import rows_of
from swarm.checks.relations.reading import DATE, MONEY, NUMBER, day, in_effect, quantity, since_choice
from swarm.records.content import Listing
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Control, Step
from swarm.records.text import words
from swarm.records.urls import route_of

_SORTS = re.compile(r"\b(sort\w*|order by)\b")
_RISING = re.compile(
    r"\b(asc\w*|low\w* (to high|first)|a (to )?z|(cheapest|oldest|earliest|soonest|smallest|shortest))\b"
)
_FALLING = re.compile(r"\b(desc\w*ing|desc|high\w* (to low|first)|z (to )?a|(newest|latest|largest|longest|biggest))\b")
_FILLER = re.compile(r"\b(sort\w*|by|order|to|first|low\w*|high\w*|a|z|asc\w*|desc(ending)?)\b")
_NAMES = re.compile(r"\b(name|title)\b")
_IDENTIFIER = re.compile(r"\b(id|code|zip|sku|ref\w*|phone|version|no|number|name|title)\b")
_IN_A_ROW = (
    (r"price|cost|amount|total|cheapest", MONEY),
    (r"due|deadline|date", DATE),
    (r"estimate|hours", rf"{NUMBER} ?h"),
)
_COLLATIONS: tuple[Callable[[str], Any], ...] = (
    str,
    str.casefold,
    lambda text: re.sub(r"\W", "", text.casefold()),
    lambda text: re.sub(r"^(the|an?) ", "", text.casefold()),
    lambda text: re.sub(r"\d+", lambda digits: digits[0].zfill(20), text.casefold()),
    lambda text: text.casefold().split()[-1],
)


class _Claim(NamedTuple):
    listing: Listing
    key: str
    # None: either way.
    falling: bool | None
    values: list[str]
    facts: dict[str, str]
    span: int = 0


def _direction(text: str) -> bool | None:
    rises, falls = bool(_RISING.search(text)), bool(_FALLING.search(text))
    return falls if rises != falls else None


def _column(listing: Listing, index: int, falling: bool | None) -> _Claim:
    values = [row.cells[index] for row in listing.rows if len(row.cells) == len(listing.headers)]
    return _Claim(listing, words(listing.headers[index]), falling, values, {"cell": f" > :nth-child({index + 1})"})


def _named(step: Step, label: str) -> _Claim | None:
    """The one list that has what `label` names."""
    falling = _direction(label)
    key = " ".join(_FALLING.sub(" ", _RISING.sub(" ", _FILLER.sub(" ", label))).split())
    key = key or ("price" if "cheapest" in label else "")
    claims = []
    for listing in step.page.listings if key else ():
        columns = [n for n, header in enumerate(listing.headers) if words(header) and _same_topic(words(header), key)]
        pattern = next((pattern for topic, pattern in _IN_A_ROW if re.search(topic, key)), None)
        found = [re.findall(pattern, row.text) for row in listing.rows] if pattern else []
        if len(columns) == 1:
            claims.append(_column(listing, columns[0], falling))
        elif not listing.is_table and any(found) and all(len(each) < 2 for each in found):
            claims.append(_Claim(listing, key, falling, [each[0] for each in found if each], {"cell": ""}))
    return claims[0] if len(claims) == 1 else None


def _same_topic(header: str, key: str) -> bool:
    return set(header.split()) <= set(key.split()) or set(key.split()) <= set(header.split())


def _claims(step: Step) -> Iterator[_Claim]:
    page = step.page
    # A row that was just added may wait at the end.
    undisturbed = step.loaded or not any(each.wrote for each in (*step.earlier[-6:], step))
    for listing in page.listings if undisturbed else ():
        if listing.sorted_column is not None:
            yield _column(listing, listing.sorted_column, listing.descending)
    for field in page.controls:
        if field.role == "select" and _SORTS.search(words(field.purpose, field.value)) and in_effect(step, field):
            # Another control may hold the direction, or have taken over.
            others = (words(c.name, c.value) for c in page.controls if c.ref != field.ref)
            alone = all(_direction(label) is None for label in others)
            if (claim := _named(step, words(field.value))) and claim.listing.sorted_column is None:
                yield claim._replace(falling=claim.falling if alone else None, span=since_choice(step, field))
    if step.control and step.action.kind == "click" and not step.wrote:
        claim = _named(step, words(step.control.name))
        if claim and _asked_to_sort(step, step.control, claim):
            # Its label may name the order that the next click gives.
            yield claim._replace(falling=None)


def _asked_to_sort(step: Step, control: Control, claim: _Claim) -> bool:
    name = words(control.name)
    is_header = name == claim.key and claim.key in words(control.row)
    query = parse_qsl(urlsplit(step.page.url).query)
    if is_header and any(_SORTS.search(words(key)) and words(value) == name for key, value in query):
        return True
    before, now = (
        [row.text for row in rows_of(step.before, claim.listing.component)],
        [row.text for row in claim.listing.rows],
    )
    reordered = now != before and sorted(now) == sorted(before)
    # A later click may lift the sort, and a first one may only open a menu.
    again = control.chosen or any(s.control and words(s.control.name) == name for s in step.earlier[-12:])
    answered = step.page.state == step.before.state and not step.page.unmoved
    return not again and answered and bool(_SORTS.search(name) or (is_header and reordered))


def _breaks(keys: list[Any], falling: bool) -> int:
    return sum((first < second) if falling else (first > second) for first, second in pairwise(keys))


def _fault(claim: _Claim) -> tuple[str, str] | None:
    """The kind of its values and what is wrong with their order."""
    values = [value for value in claim.values if re.search(r"\w", value) and value.lower() not in ("none", "n/a")]
    ways = (False, True) if claim.falling is None else (claim.falling,)
    numbers, days = [quantity(value) for value in values], [day(value) for value in values]
    if len(values) < 3:
        return None
    readings: list[list[Any]]
    if all(numbers) and len({number[1] for number in numbers if number}) == 1:
        kind, readings = "number", [numbers, values] if _IDENTIFIER.search(claim.key) else [numbers]
    elif all(days):
        kind, readings = "date", [days]
    elif _NAMES.search(claim.key):
        plain = [value for value in values if re.fullmatch(r"[A-Za-z][A-Za-z0-9 ]*", value)]
        kind, readings = "text", [[collate(value) for value in plain] for collate in _COLLATIONS]
    else:
        return None
    breaks = min(_breaks(keys, falling) for keys in readings for falling in ways)
    if not breaks:
        return None
    if (
        kind != "text"
        and any(_breaks(values, falling) == 0 for falling in (False, True))
        and all(_breaks(readings[0], f) for f in (False, True))
    ):
        return kind, "They are sorted as text."
    if any(_breaks(keys, not falling) == 0 for keys in readings for falling in ways):
        return kind, "They run the other way."
    # Pinned rows, or done ones kept last, make one break.
    ticks = len(list(groupby(row.checked for row in claim.listing.rows)))
    return (kind, "They are in no order.") if (breaks > 1 and ticks != 2) or breaks > 2 else None


def judge(step: Step) -> Iterator[Violation]:
    for claim in _claims(step):
        if fault := _fault(claim):
            kind, how = fault
            yield Violation(
                cause=("order", route_of(step.page.url), claim.key),
                severity=Severity.MAJOR,
                summary=f"Sorting by {claim.key} does not sort",
                observed=f"The values run {', '.join(claim.values[:12])}. {how}",
                expected={None: "They rise or fall.", False: "They rise.", True: "They fall."}[claim.falling],
                element=claim.listing.selector,
                needs_action=not step.loaded,
                span=claim.span,
                facts=claim.facts | {"kind": kind, "falling": str(claim.falling), "unit": claim.values[0]},
            )


def snippet(violation: Violation) -> Snippet:
    facts = violation.facts
    pattern = MONEY if re.match(MONEY, facts["unit"]) else NUMBER + ("(?= ?h)" if not facts["cell"] else "")
    read = {
        "number": f"[float(re.sub(r'[^\\d.-]', '', m[0])) for text in texts if (m := re.search({pattern!r}, text))]",
        "date": f"[page.evaluate('Date.parse', m[0]) for text in texts if (m := re.search({DATE!r}, text))]",
        "text": "[text.strip().casefold() for text in texts if re.fullmatch(r'[A-Za-z][A-Za-z0-9 ]*', text.strip())]",
    }[facts["kind"]]
    orders = {"False": "sorted(values)", "True": "sorted(values, reverse=True)"}
    return Snippet(
        f"texts = page.locator({violation.element + facts['cell']!r}).all_inner_texts()\n"
        f"values = {read}\n"
        f"assert values and values in [{orders.get(facts['falling']) or ', '.join(orders.values())}]"
    )
