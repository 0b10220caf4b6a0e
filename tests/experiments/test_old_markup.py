"""An app of plain tables, with a query router, a pager of buttons and a tab for each thing that it does."""

import html

from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import sent
from tests.support.site import redirect

COLUMNS = ("name", "town", "code")
PAGE = 6


class Ledger:
    def __init__(self, searches_towns=True, towns=("Kiel", "Bern", "Graz")):
        names = "Ahorn Birke Buche Eibe Eiche Erle Esche Fichte Kiefer Linde Pappel Tanne Ulme Weide".split()  # noqa: SIM905
        self.rows = [{"name": name, "town": towns[n % 3], "code": f"GS-{4100 + n}"} for n, name in enumerate(names)]
        self._searched = COLUMNS if searches_towns else ("name",)

    def answer(self, handler):
        asked = sent(handler) | dict(part.split("=") for part in handler.path.partition("?")[2].split("&") if part)
        tabs = "".join(
            f'<a href="/?table=trees&action={action}">{name}</a> '
            for action, name in (("row_create", "Insert"), ("column_view", "Structure"), ("row_view", "Browse"))
        )
        tabs += '<a href="/?table=trees&action=search">Search</a>'
        values = {column: asked.get(f"0:{at}", "") for at, column in enumerate(COLUMNS)}
        match asked.get("action"), handler.command:
            case "row_create", "POST" if not values["town"]:
                return f"{tabs}<div>ERROR: NOT NULL constraint failed: trees.town</div>"
            case "row_create", "POST":
                self.rows.append(values)
                return redirect("/?table=trees&action=row_create")
            case "search", "POST":
                return tabs + _grid([r for r in self.rows if all(values[key] in r[key] for key in self._searched)])
            case "row_create" | "search", _:
                return tabs + _form("Search" if asked["action"] == "search" else "Insert")
            case "row_view", _:
                return tabs + self._page(int(asked.get("start", 0)), asked.get("by", ""))
        return tabs

    def _page(self, start, by):
        rows = sorted(self.rows, key=lambda row: row[by.strip("-")], reverse="-" in by) if by else self.rows
        hidden = {"table": "trees", "action": "row_view", "start": start + PAGE, "by": by}
        fields = "".join(f'<input type="hidden" name="{key}" value="{value}">' for key, value in hidden.items())
        onward = f'<form action="/">{fields}<input type="submit" value="→"></form>' * (start + PAGE < len(rows))
        return f"{onward}<p>Total: {len(rows)} (took 0.0{len(fields) + id(rows) % 97} sec)</p>" + _grid(
            rows[start : start + PAGE], by
        )


def _form(button):
    rows = "".join(
        f'<tr><td>{column}<td><input type="checkbox" name="null[]"><td><textarea name="0:{at}"></textarea>'
        for at, column in enumerate(COLUMNS)
    )
    return f'<form method="post"><table>{rows}</table><input type="submit" value="{button}"></form>'


def _grid(rows, by=""):
    links = (f'<a href="/?table=trees&action=row_view&by={"-" * (by == each)}{each}">{each}</a>' for each in COLUMNS)
    head = "".join(f'<td class="tdheader">{link}' for link in links)
    cells = ("".join(f"<td>{html.escape(row[key] or 'NULL')}" for key in COLUMNS) for row in rows)
    body = "".join(f"<tr><td>-<td>-{each}" for each in cells)
    return f'<table><tr><td class="tdheader" colspan="2">T{head}{body}</table>'


async def test_its_form_its_header_and_its_pager_are_read_and_an_error_in_plain_text_is_a_refusal(browser, serve):
    ledger = Ledger()
    experiments = CREATE, "pages_hold_each_row_once", "a_header_sorts_its_column", "long_values_survive_creating"
    lab = await Lab(browser, serve({"/": ledger.answer}).url, login={}).discover(*experiments)
    (things,) = (each for each in lab.model.collections if each.create and each.create.accepted)
    assert (things.listing.columns, things.listing.pager) == (("", "", *COLUMNS), True)
    assert [field.key for field in things.create.fields] == list(COLUMNS)
    assert (lab.summaries, lab.laws("held"), len(ledger.rows)) == ([], {"Create", "Paging", "Sort"}, 15)


async def test_a_search_on_a_page_of_its_own_filters_by_each_column(browser, serve):
    site = serve({"/": Ledger(searches_towns=False).answer})
    lab = await Lab(browser, site.url, login={}).discover("a_search_narrows_the_list", "a_filter_shows_what_it_names")
    assert [summary.partition(" › ")[2].partition(":")[0] for summary in lab.summaries] == ["town"]
    assert "A search shows what matches." in lab.reasons


async def test_what_stands_for_a_blank_is_not_searched_for(browser, serve):
    site = serve({"/": Ledger(towns=("Kiel", "", "")).answer})
    lab = await Lab(browser, site.url, login={}).discover("a_filter_shows_what_it_names")
    assert (lab.summaries, lab.laws("held")) == ([], {"Search and filter"})
