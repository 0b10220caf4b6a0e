"""Lists that seem to ignore a search, a filter or a sort, and do not."""

from tests.support.laws_lab import Lab
from tests.support.markup import line, sent, table

NAMES = [f"{kind} {place}" for kind in ("Winter", "Garten", "Reise", "Abend") for place in ("Nord", "West", "Mitte")]
PAGER = '<p class="pager"><a rel="next" href="/?page=2">Weiter</a></p>'


def rows_of(names):
    return table(["Name", "Ort"], [(name, "Ulm") for name in names])


async def test_two_lines_that_narrow_a_list_only_together_are_not_ignored(browser, serve):
    def listed(handler):
        asked = sent(handler)
        names = [name for name in NAMES if not (asked.get("feld") and asked.get("wert")) or asked["wert"] in name]
        return f'<form method="get">{line("feld")}{line("wert")}<button>Filtern</button></form>{rows_of(names)}'

    lab = await Lab(browser, serve({"*": listed}).url, login={}).discover("a_filter_is_heeded")
    assert (lab.summaries, lab.reasons) == ([], {"Feld and Wert may work only together"})


async def test_a_search_that_narrows_the_list_beside_it_is_not_ignored(browser, serve):
    def dashboard(handler):
        word = sent(handler).get("q", "")
        side = "".join(f"<li>{name}" for name in ("Apfel", "Birne", "Feige", "Mango", "Quitte") if word in name)
        search = '<form method="get"><input type="search" name="q" aria-label="Suche"></form>'
        return f"{rows_of(NAMES)}{PAGER * ('page' not in handler.path)}{search}<ul>{side}</ul>"

    lab = await Lab(browser, serve({"*": dashboard}).url, login={}).discover("a_search_narrows_the_list")
    assert (lab.summaries, lab.reasons) == ([], {"its search has an answer of its own, beside the list"})


async def test_columns_that_change_places_when_sorted_are_not_read_as_one(browser, serve):
    def listed(handler):
        by = sent(handler).get("sort", "")
        keys = ["Tage", "Name"] if by == "Name" else ["Name", "Tage"]
        plants = [{"Name": name, "Tage": 7 * at % 12} for at, name in enumerate(NAMES)]
        plants.sort(key=lambda plant: plant.get(by.lstrip("-"), 0), reverse=by.startswith("-"))
        headers = [f'<a href="/?sort={"-" * (by == key)}{key}">{key}</a>' for key in keys]
        return table(headers, [[plant[key] for key in keys] for plant in plants])

    lab = await Lab(browser, serve({"*": listed}).url, login={}).discover("a_header_sorts_its_column")
    assert (lab.summaries, lab.laws("held")) == ([], {"Sort"})


async def test_a_table_whose_rows_stand_below_their_parents_is_not_called_unsorted(browser, serve):
    def listed(handler):
        by = sent(handler).get("sort", "")
        parents = sorted(NAMES[:6], reverse=by == "-name") if by else NAMES[:6]
        child = '<tr><td style="padding-left: 28px">{}<td>Ulm'
        rows = "".join(f"<tr><td>{name}<td>Ulm" + child.format(NAMES[-1 - NAMES.index(name)]) for name in parents)
        return f'<table><thead><tr><th><a href="/?sort={"-" * (by == "name")}name">Name</a><th>Ort<tbody>{rows}</table>'

    lab = await Lab(browser, serve({"*": listed}).url, login={}).discover("a_header_sorts_its_column")
    assert ([each.listing.rows for each in lab.model.collections], lab.summaries) == ([12], [])
