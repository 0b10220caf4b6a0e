"""Lists with no table: bare links, and rows of boxes below a bar of headers. And what only looks like a pager."""

from tests.support.laws_lab import Lab
from tests.support.markup import sent, table

PAGING, SORT = "pages_hold_each_row_once", "a_header_sorts_its_column"
NAMES = [f"{first}{second}vogel" for first in "BDFK" for second in ("al", "er", "in", "ur", "om")]
GRID = """<style>.k, .z { display: flex } .k > *, .z > * { width: 150px } .k { cursor: pointer }</style>
<div><div class="k">%s</div><div class="r">%s</div></div>
<div><button onclick="location.search = ''">⬅</button><button onclick="location.search = 'ab=8'" %s>⮕</button></div>"""


async def test_bare_links_to_records_are_a_list(browser, serve):
    def listed(handler):
        start = 9 * ("page" in sent(handler))
        links = (f'<a class="e" href="/vogel/{n}/der-{NAMES[n]}">{NAMES[n]}</a>' for n in range(start, start + 10))
        return f"<div>{''.join(links)}</div>" + '<a rel="next" href="/?page=2">Weiter</a>' * (not start)

    lab = await Lab(browser, serve({"/": listed, "*": "Vogel"}).url, login={}).discover(PAGING)
    assert [summary.partition(": ")[2] for summary in lab.summaries] == ['the row "Domvogel" is repeated on two pages']


async def test_rows_of_boxes_are_sorted_by_the_bar_above_and_paged_by_bare_arrows(browser, serve):
    def listed(handler):
        start = int(sent(handler).get("ab", 0))
        heads = (f"""<div onclick="location.search = 'nach={each}'">{each}</div>""" for each in ("Name", "Ort", "Zahl"))
        cells = ((name, "Wald", 7 * at % 20) for at, name in enumerate(NAMES))
        rows = [f'<div class="z">{"".join(f"<span>{cell}</span>" for cell in row)}</div>' for row in cells]
        return GRID % ("".join(heads), "".join(rows[start : start + 10]), "disabled" * bool(start))

    lab = await Lab(browser, serve({"/": listed}).url, login={}).discover(PAGING, SORT)
    assert any("Zahl: sorting does not sort" in summary for summary in lab.summaries), lab.reasons
    assert any("repeated on two pages" in summary for summary in lab.summaries), lab.reasons


async def test_a_filter_for_the_next_days_is_no_pager(browser, serve):
    def listed(handler):
        rows = [(name, "Wald") for name in NAMES[: 5 if sent(handler) else None]]
        return table(("Name", "Ort"), rows) + '<a href="/?bis=7">Nächste 7 Tage</a>'

    lab = await Lab(browser, serve({"/": listed}).url, login={}).discover(PAGING)
    assert (lab.summaries, "its list has one page and states no count" in lab.reasons) == ([], True)


async def test_a_column_that_names_few_parents_may_have_their_own_order(browser, serve):
    def listed(handler):
        order = sent(handler).get("o", "")
        kinds = [kind for kind in ("Ernten", "Abpacken", "Jäten", "Bauen") for _ in range(3)]
        kinds = kinds[::-1] if order == "-1" else kinds if order else kinds[::3] * 3
        header = f'<a href="/?o={"-1" if order == "1" else "1"}">Art</a>'
        return table((header, "Zahl"), [(kind, 7) for kind in kinds])

    site = serve({"/": listed})
    lab = await Lab(browser, site.url, login={}).discover(SORT)
    assert ("/?o=-1" in [arrival.path for arrival in site.arrivals], lab.summaries) == (True, [])
