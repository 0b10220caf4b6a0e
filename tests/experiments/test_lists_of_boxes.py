"""Lists with no table: bare links, and rows of boxes below a bar of headers. And what only looks like a pager."""

import asyncio

from swarm.proof.export import export_test
from swarm.records.settings import Login
from tests.support.exported import RUNNERS, in_both_languages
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


VIRTUAL = """<div role="grid"><div role="row"><b role="columnheader">Name</b> <b role="columnheader">Ort</b></div>
<div role="rowgroup" style="height: 60vh; overflow: auto"><div id="zeilen" style="height: 1000px"></div></div></div>
<script>(onresize = () => zeilen.innerHTML = %s.slice(0, innerHeight / 150).map((name) =>
`<div role="row" style="height: 100px"><i role="gridcell">${name}</i> <i role="gridcell">Wald</i></div>`).join(""))()
</script>"""


async def test_a_grid_that_draws_only_the_rows_in_view_is_read_in_a_tall_window(browser, serve, tmp_path):
    def birds(second_page):
        def listed(handler):
            start = second_page * ("page" in sent(handler))
            return VIRTUAL % NAMES[start : start + 10] + '<a rel="next" href="/?page=2">Weiter</a>' * (not start)

        return serve({"/": listed}).url

    lab = await Lab(browser, birds(second_page=9), login={}).discover(PAGING)
    (seen,) = lab.sightings
    assert '"Domvogel Wald" is repeated on two pages' in seen.violation.summary
    test = export_test(seen, await lab.prove(seen), lab.url, Login())
    for language, folder in in_both_languages(tmp_path, [test]).items():
        results = [await asyncio.to_thread(RUNNERS[language], folder, url) for url in (lab.url, birds(second_page=10))]
        assert [[*each.values()] for each in results] == [["FAILED"], ["PASSED"]]


async def test_pages_that_overlap_are_not_also_reported_as_a_lost_sort(browser, serve):
    def listed(handler):
        order, start = sent(handler).get("o", ""), 7 * ("page" in sent(handler))
        names = sorted(NAMES, reverse=order == "-1") if order else NAMES
        header = f'<a href="/?o={"-1" if order == "1" else "1"}">Name</a>'
        pager = f'<a rel="next" href="/?o={order}&page=2">Weiter</a>' * (not start)
        return table((header, "Ort"), [(name, "Wald") for name in names[start : start + 10]]) + pager

    site = serve({"/": listed})
    lab = await Lab(browser, site.url, login={}).discover(SORT)
    assert (any(arrival.path.endswith("1&page=2") for arrival in site.arrivals), lab.summaries) == (True, [])
