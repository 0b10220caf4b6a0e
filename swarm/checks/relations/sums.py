"""A total adds up."""

import re
from collections.abc import Iterator
from itertools import combinations, dropwhile, product
from typing import NamedTuple

from swarm import lexicon
from swarm.checks.check import Snippet
from swarm.checks.history import shows_part
from swarm.checks.relations.reading import CURRENCY, NUMBERS, money_in, quantity
from swarm.records.content import Listing, Row
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Page, Step
from swarm.records.text import words
from swarm.records.urls import route_of

_LABELLED = re.compile(r"([^\d:：$€£¥￥₹₩]{2,30}?)[:：]? ?([$€£¥￥₹₩]? ?-?\d.*)")


class _Total(NamedTuple):
    label: str
    text: str
    # If it stands in one.
    column: int | None = None


def _amounts(listing: Listing, unit: str, point: str) -> list[list[float]]:
    """Its columns of numbers in `unit`."""
    rows = _items(listing)
    table = [[quantity(cell, point) for cell in row.cells] for row in rows]
    if not listing.is_table:
        table = [[found for found in row if found and found[1] == unit] for row in table]
    if len({len(row) for row in table}) != 1:
        return []
    return [
        [found[0] for found in column if found]
        for column in zip(*table, strict=True)
        if all(found and found[1] == unit for found in column)
    ]


def _items(listing: Listing) -> list[Row]:
    return [row for row in listing.rows if not lexicon.says("total", row.text)]


def _names_a_total(label: str) -> bool:
    return len(label.split()) <= 3 and lexicon.says("total", label) and not lexicon.says("adjustment", label)


def _totals(page: Page, listing: Listing) -> Iterator[_Total]:
    # Amid the items, such a row may be a group's subtotal, or an item whose name only sounds like one.
    below = dropwhile(lambda row: not lexicon.says("total", row.text), listing.rows)
    if not all(lexicon.says("total", row.text) or lexicon.says("adjustment", row.text) for row in below):
        return
    own = [row for row in (*listing.footer, *listing.rows) if _names_a_total(next(filter(None, row.cells), ""))]
    for row in own if listing.is_table else ():
        numbers = ((n, cell) for n, cell in enumerate(row.cells) if any(quantity(cell, point) for point in NUMBERS))
        yield from (_Total(row.text.split()[0], cell, n) for n, cell in numbers)
    last = next((cell for cell in listing.rows[-1].cells if cell), "")
    ends = [n for n, line in enumerate(page.lines) if last and last in line]
    for line in page.lines[ends[-1] + 1 : ends[-1] + 8] if ends and not own else ():
        if (total := _LABELLED.fullmatch(line)) and _names_a_total(total[1]):
            yield _Total(total[1], total[2].strip())


def _sums(listing: Listing, unit: str, column: int | None, point: str) -> list[float]:
    body = _items(listing)
    if column is not None:
        cells = [quantity(row.cells[column], point) if column < len(row.cells) else None for row in body]
        if not all(cell and cell[1] in (unit, "") for cell in cells):
            return []
        columns = [[cell[0] for cell in cells if cell]]
    else:
        columns = _amounts(listing, unit, point) if unit else []
    # With unit prices alone, a line is worth its price times its quantity.
    leading = [re.search(r"(\d+) ?[×x]\B|[×x] ?(\d+)\b|(\d+) ×", row.text) for row in body]
    counts = _amounts(listing, "", point) + [[float(m[1] or m[2] or m[3]) for m in leading if m]] * all(leading)
    priced = columns if len(_amounts(listing, unit, point)) == 1 and re.match(CURRENCY, unit) else []
    sums = [sum(values) for values in columns]
    if len(columns) > 1 and counts:
        sums = [max(sums)]
    return sums + [
        sum(n * price for n, price in zip(times, prices, strict=True)) for times, prices in product(counts, priced)
    ]


def _adjustments(page: Page, listing: Listing, point: str) -> set[float] | None:
    """All that the page's notes could add or take off. None if one is named without its amount, and so could be any."""
    in_rows = {cell for row in listing.rows for cell in row.cells if cell}
    notes = [line for line in page.content if lexicon.says("adjustment", line) and not line.startswith(tuple(in_rows))]
    notes += [c.value for c in page.controls if c.role == "select" and lexicon.says("adjustment", c.purpose)]
    if any(not money_in(line, point) and not lexicon.says("no_charge", line) for line in notes):
        return None
    extras = [abs(amount) for line in notes for amount in money_in(line, point)][:5]
    return {
        sum(sign * extra for sign, extra in zip(signs, chosen, strict=True))
        for size in range(len(extras) + 1)
        for chosen in combinations(extras, size)
        for signs in product((1, -1), repeat=size)
    }


def _mismatch(page: Page, listing: Listing, total: _Total) -> tuple[list[float], str, str] | None:
    """The rows' sums, the unit and the decimal mark. 1.234 is read both ways, and it is enough if one adds up."""
    wrong = []
    for point in NUMBERS:
        amount, unit = quantity(total.text, point) or (0, "%")
        if not (sums := _sums(listing, unit, total.column, point) if unit != "%" else []):
            continue
        digits = len(re.sub(r"\D", "", total.text.partition(point)[2]))
        slack = 0.5 * 10**-digits * (len(listing.rows) + 1) if digits or unit else 0.0
        changes = _adjustments(page, listing, point)
        if changes is None or any(abs(base + change - amount) <= slack for base in sums for change in changes):
            return None
        wrong.append((sums, unit, point))
    return next(iter(wrong), None)


def _say_sums(rows: int, sums: list[float]) -> str:
    """The page does not say whether an amount is a line's total or a unit price, so both readings are given."""
    plain, *others = dict.fromkeys(f"{each:.10g}" for each in sums)
    said = f"its row comes to {plain}" if rows == 1 else f"its {rows} rows add up to {plain}"
    return said + (
        f" (or {' or '.join(others)}, if the amounts are read as unit prices or from another column)" * bool(others)
    )


def judge(step: Step) -> Iterator[Violation]:
    page = step.page
    editing = step.action.kind == "fill" and step.control is not None and bool(step.control.row)
    if shows_part(page) or editing or page.modal:
        return
    for listing, total in ((each, total) for each in page.listings if each.rows for total in _totals(page, each)):
        if (mismatch := _mismatch(page, listing, total)) and not lexicon.says("left_out", *page.content):
            added, unit, point = mismatch
            column = "" if total.column is None else str(total.column + 1)
            yield Violation(
                cause=("sum", route_of(page.url), words(total.label)),
                severity=Severity.MAJOR,
                summary=f'The "{total.label}" does not add up',
                observed=f"It reads {total.text}, and {_say_sums(len(_items(listing)), added)}.",
                expected="A total is the sum of its rows, with the adjustments that the page shows.",
                element=listing.selector,
                needs_action=step.wrote or not step.loaded,
                facts={"label": total.label, "unit": unit, "column": column, "point": point},
            )


def snippet(violation: Violation) -> Snippet:
    facts, rows = violation.facts, f"page.locator({violation.element!r})"
    unit, point = re.escape(facts["unit"]), facts.get("point", ".")
    number = NUMBERS[point]
    amount = rf"(?:(?<={unit})\s?|(?=(?:{number})\s?{unit}))({number})" if unit else f"({number})"
    cell = f".locator('> :nth-child({int(facts['column'])})')" if facts["column"] else ""
    in_row = rf"({number})" if cell else amount
    total = rf"(?i)(?<![a-z]){re.escape(facts['label'])}(?![a-z])[^\d\n]*?{amount}"
    # English pages may also have a row of a subtotal.
    no_item = "total" if "total" in facts["label"].lower() else facts["label"]
    return Snippet(
        f"number = lambda text: float(re.sub(r'[^-\\d{point}]', '', text).replace(',', '.'))\n"
        f"rows = {rows}.filter(has_not_text={no_item!r}){cell}.all_inner_texts()\n"
        f"lines = sum(number(re.findall({in_row!r}, row)[-1]) for row in rows)\n"
        f"total = number(re.findall({total!r}, page.inner_text('body'))[-1])\n"
        "assert abs(total - lines) < 0.051"
    )
