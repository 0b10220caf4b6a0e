"""A total adds up."""

import re
from collections.abc import Iterator
from itertools import combinations, product

from swarm.checks.check import Snippet
from swarm.checks.history import shows_part
from swarm.checks.relations.reading import MONEY, NUMBER, quantity
from swarm.records.content import Listing, Row
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Page, Step
from swarm.records.text import words
from swarm.records.urls import route_of

_TOTAL = re.compile(rf"(?i)((?:sub|grand |order |cart )?total(?: [a-z]+)?):? ([$€£¥₹]? ?{NUMBER} ?[a-z%]{{0,8}})")
_ADJUSTS = re.compile(r"\b(tax\w*|vat|shipping|delivery|discount|coupon|voucher|fees?|tip|credit|off|deposit)\b")
_LEAVES_OUT = re.compile(
    r"\b(void\w*|cancel\w+|refund\w*|rejected|draft|pending|excl\w*|average|overall|all time|billable)\b"
)


def _amounts(listing: Listing, unit: str) -> list[list[float]]:
    """Its columns of numbers in `unit`."""
    rows = _items(listing)
    table = [[quantity(cell) for cell in row.cells] for row in rows]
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
    return [row for row in listing.rows if not re.search(r"(?i)\b(sub)?total\b", row.text)]


def _totals(page: Page, listing: Listing) -> Iterator[tuple[str, str, int | None]]:
    """Each total's label and text, and its column if it stands in one."""
    own = [
        row for row in (*listing.footer, *listing.rows) if row.cells and re.match(r"(?i)(sub|grand )?total\b", row.text)
    ]
    for row in own if listing.is_table else ():
        yield from ((row.text.split()[0], cell, n) for n, cell in enumerate(row.cells) if quantity(cell))
    last = next((cell for cell in listing.rows[-1].cells if cell), "")
    ends = [n for n, line in enumerate(page.lines) if last and last in line]
    for line in page.lines[ends[-1] + 1 : ends[-1] + 8] if ends and not own else ():
        if total := _TOTAL.fullmatch(line):
            yield total[1], total[2], None


def _sums(listing: Listing, unit: str, column: int | None) -> list[float]:
    body = _items(listing)
    if column is not None:
        cells = [quantity(row.cells[column]) if column < len(row.cells) else None for row in body]
        if not all(cell and cell[1] in (unit, "") for cell in cells):
            return []
        columns = [[cell[0] for cell in cells if cell]]
    else:
        columns = _amounts(listing, unit) if unit else []
    # With unit prices alone, a line is worth its price times its quantity.
    leading = [re.search(r"(\d+) ?[×x]\B|[×x] ?(\d+)\b|(\d+) ×", row.text) for row in body]
    counts = _amounts(listing, "") + ([[float(m[1] or m[2] or m[3]) for m in leading if m]] if all(leading) else [])
    priced = columns if len(_amounts(listing, unit)) == 1 and re.match(r"[$€£¥₹]", unit) else []
    sums = [sum(values) for values in columns]
    if len(columns) > 1 and counts:
        sums = [max(sums)]
    return sums + [
        sum(n * price for n, price in zip(times, prices, strict=True)) for times, prices in product(counts, priced)
    ]


def _could_be(total: float, sums: list[float], page: Page, listing: Listing, slack: float) -> bool:
    in_rows = {cell for row in listing.rows for cell in row.cells if cell}
    notes = [
        line
        for line in page.content
        if _ADJUSTS.search(words(line)) and not any(line.startswith(cell) for cell in in_rows)
    ]
    notes += [c.value for c in page.controls if c.role == "select" and _ADJUSTS.search(c.purpose)]
    extras = [abs(found[0]) for line in notes for text in re.findall(MONEY, line) if (found := quantity(text))][:5]
    # An adjustment that is named without its amount could be any amount.
    if any(not re.search(MONEY, line) and not re.search(r"(?i)free|included|code|apply", line) for line in notes):
        return True
    adjustments = {
        sum(sign * extra for sign, extra in zip(signs, chosen, strict=True))
        for size in range(len(extras) + 1)
        for chosen in combinations(extras, size)
        for signs in product((1, -1), repeat=size)
    }
    return any(abs(base + change - total) <= slack for base in sums for change in adjustments)


def judge(step: Step) -> Iterator[Violation]:
    page = step.page
    editing = step.action.kind == "fill" and step.control is not None and bool(step.control.row)
    if shows_part(page) or editing or page.modal:
        return
    for listing in (each for each in page.listings if each.rows and not _LEAVES_OUT.search(words(*page.content))):
        for label, text, column in _totals(page, listing):
            total, unit = quantity(text) or (0, "%")
            sums = _sums(listing, unit, column) if unit != "%" else []
            digits = len(re.sub(r"^[^.]*\.?|\D", "", text))
            slack = 0.5 * 10**-digits * (len(listing.rows) + 1) if digits or unit else 0.0
            if sums and not _could_be(total, sums, page, listing, slack):
                yield Violation(
                    cause=("sum", route_of(page.url), words(label)),
                    severity=Severity.MAJOR,
                    summary=f'The "{label}" does not add up',
                    observed=f"It reads {text}, and its {len(listing.rows)} rows add up to {sums[-1]:g}.",
                    expected="A total is the sum of its rows, with the adjustments that the page shows.",
                    element=listing.selector,
                    needs_action=step.wrote or not step.loaded,
                    facts={"label": label, "unit": unit, "column": "" if column is None else str(column + 1)},
                )


def snippet(violation: Violation) -> Snippet:
    facts, rows = violation.facts, f"page.locator({violation.element!r})"
    unit = re.escape(facts["unit"])
    amount = rf"{unit} ?({NUMBER})" if re.match(r"[$€£¥₹]", facts["unit"]) else rf"({NUMBER}) ?{unit}"
    cell = f".locator('> :nth-child({int(facts['column'])})')" if facts["column"] else ""
    in_row = rf"({NUMBER})" if cell else amount
    total = rf"(?i)\b{re.escape(facts['label'])}\b[^\d\n]*?{amount}"
    return Snippet(
        "number = lambda text: float(text.replace(',', ''))\n"
        f"rows = {rows}.filter(has_not_text='total'){cell}.all_inner_texts()\n"
        f"lines = sum(number(re.findall({in_row!r}, row)[-1]) for row in rows)\n"
        f"total = number(re.findall({total!r}, page.inner_text('body'))[-1])\n"
        "assert abs(total - lines) < 0.051"
    )
