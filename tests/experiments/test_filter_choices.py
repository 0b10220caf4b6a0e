"""Filters that no column speaks for."""

import pytest

from swarm.appmodel.opposites import rules_out
from tests.support.laws_lab import Lab
from tests.support.markup import sent, table
from tests.support.site import redirect

NAMES = ["Adler", "Amsel", "Dohle", "Elster", "Fink", "Gimpel", "Kauz", "Meise"]


@pytest.mark.parametrize(
    ("choice", "other", "expected"),
    [
        ("Paid", "Unpaid", True),
        ("Aktive Mitglieder", "Inaktive Mitglieder", True),
        ("Is staff", "Is not staff", True),
        ("Ja", "Nein", True),
        ("公開", "非公開", True),
        ("Unpaid", "Paid", False),
        ("Review", "In review", False),
        ("Open", "Reopened", False),
        ("Paid", "Overpaid", False),
    ],
)
def test_choices_that_rule_each_other_out(choice, other, expected):
    assert rules_out(choice, other) == expected


def chooser(name, options, chosen):
    listed = "".join(f"<option {'selected' * (each == chosen)}>{each}" for each in options)
    return f'<select name="{name}" aria-label="{name}">{listed}</select>'


@pytest.mark.parametrize("is_faulty", [False, True])
async def test_no_row_is_both_active_and_inactive(browser, serve, is_faulty):
    def members(handler):
        chosen = sent(handler).get("zeige", "Aktive")
        names = {"Aktive": NAMES[:5], "Inaktive": NAMES if is_faulty else NAMES[5:]}.get(chosen, NAMES)
        asking = f"<form>{chooser('zeige', ['Alle', 'Aktive', 'Inaktive'], chosen)}<button>Filtern</button></form>"
        return asking + table(["Name", "Ort"], [(name, "Wald") for name in names])

    lab = await Lab(browser, serve({"/": members}).url, login={}).discover("exclusive_choices_share_no_row")
    wrong = '5 rows are shown both for "Aktive" and for "Inaktive"'
    assert [wrong in summary for summary in lab.summaries] == [True] * is_faulty, lab.reasons
    assert ("Search and filter" in lab.laws("held")) != is_faulty
    for seen in lab.sightings:
        assert (await lab.prove(seen)).proof == "verified"


@pytest.mark.parametrize(("key", "is_reported"), [("merkmal_value", False), ("notiz", True)])
async def test_a_line_that_goes_with_a_choice_is_not_tried_alone(browser, serve, key, is_reported):
    fields = f'<input type="search" name="q">{chooser("merkmal_name", ["", "Farbe"], "")}<input name="{key}">'
    site = serve(
        {
            "/": f"<form>{fields}<button>Filtern</button></form>"
            + table(["Name", "Ort"], zip(NAMES, NAMES[::-1], strict=True))
        }
    )
    lab = await Lab(browser, site.url, login={}).discover("a_filter_is_heeded")
    assert ["the filter is ignored" in summary for summary in lab.summaries] == [True] * is_reported, lab.reasons


@pytest.mark.parametrize("is_faulty", [False, True])
async def test_both_values_of_a_filter_with_two_are_tried(browser, serve, is_faulty):
    def posts(handler):
        chosen = sent(handler).get("stand", "")
        wanted = "Fertig" if is_faulty and chosen else chosen
        rows = [(name, "Entwurf" if at < 3 else "Fertig") for at, name in enumerate(NAMES)]
        asking = f"<form>{chooser('stand', ['', 'Entwurf', 'Fertig'], chosen)}<button>Filtern</button></form>"
        return asking + table(["Name", "Stand"], [row for row in rows if wanted in row[1]])

    lab = await Lab(browser, serve({"/": posts}).url, login={}).discover("a_filter_shows_what_it_names")
    assert ['"Entwurf" shows the wrong rows' in summary for summary in lab.summaries] == [True] * is_faulty, lab.reasons


ROW_FILTER = """<input type="search" aria-label="Zeilen filtern"
oninput="for (const row of document.querySelector('tbody').rows)
row.hidden = !row.textContent.includes(this.value)">"""


async def test_a_box_that_only_hides_rows_need_not_outlast_the_page(browser, serve):
    def paged(handler):
        names = NAMES[4:] if sent(handler) else ["Adler grau", "Adler blau", "Dohle", "Elster"]
        return (
            ROW_FILTER
            + table(["Name", "Ort"], [(name, "Wald") for name in names])
            + '<a rel="next" href="?page=2">Weiter</a>'
        )

    lab = await Lab(browser, serve({"/": paged}).url, login={}).discover(
        "a_search_narrows_the_list", "a_search_goes_on_to_its_next_page"
    )
    assert ("A search shows what matches." in lab.reasons, [s for s in lab.summaries if "lost" in s]) == (True, [])


async def test_the_choices_of_a_form_of_settings_are_no_filters(browser, serve):
    def setting(name):
        radios = "".join(
            f'<label><input type="radio" name="{name}" value="{each}">{each}</label>' for each in ("An", "Aus")
        )
        return f'<div class="frage"><span>{name}</span><span>{radios}</span></div>'

    saving = "event.preventDefault(); fetch('/speichern', {method: 'POST'})"
    site = serve({"*": f'<form onsubmit="{saving}">{"".join(map(setting, NAMES))}<button>Weiter</button></form>'})
    lab = await Lab(browser, site.url, login={}).discover(
        "a_filter_shows_what_it_names", "exclusive_choices_share_no_row"
    )
    assert (lab.summaries, site.writes()) == ([], set())


@pytest.mark.parametrize(("fault", "wrong"), [("", ""), ("ignored", "is ignored"), ("inverted", "the wrong rows")])
async def test_a_tag_in_the_rows_narrows_their_list(browser, serve, fault, wrong):
    tags = dict(zip(NAMES, ["Singvogel", "Greifvogel", "Singvogel", "Rabenvogel"] * 2, strict=True))

    def birds(handler):
        asked = "" if fault == "ignored" else sent(handler).get("tag", "")
        shown = [name for name in NAMES if not asked or (tags[name] == asked) != (fault == "inverted")]
        return table(["Name", "Art"], [(name, f'<a href="/?tag={tags[name]}">{tags[name]}</a>') for name in shown])

    lab = await Lab(browser, serve({"/": birds}).url, login={}).discover("a_rows_tag_shows_rows_that_have_it")
    assert [wrong in summary for summary in lab.summaries] == [True] * bool(fault), lab.reasons
    assert ("Search and filter" in lab.laws("held")) != bool(fault)
    for seen in lab.sightings:
        assert (await lab.prove(seen)).proof == "verified"


@pytest.mark.parametrize("letters", [1, 3, 99])
async def test_a_search_goes_by_more_than_its_first_letters(browser, serve, letters):
    def birds(handler):
        asked = sent(handler).get("q", "")
        shown = [(name, "Wald") for name in NAMES if name.startswith(asked[:letters])]
        return f'<form><input type="search" name="q" aria-label="Suche"></form>{table(["Name", "Ort"], shown)}'

    lab = Lab(browser, serve({"/": birds}).url, login={})
    await lab.discover("a_search_narrows_the_list", "a_search_heeds_its_whole_text")
    assert ["as one for" in summary for summary in lab.summaries] == [True] * (letters < 99), lab.reasons
    for seen in lab.sightings:
        assert (await lab.prove(seen)).proof == "verified"


@pytest.mark.parametrize(("key", "is_reported"), [("ort_op", False), ("ort_filter", True)])
async def test_a_choice_of_how_to_match_is_no_filter(browser, serve, key, is_reported):
    fields = f'<input type="search" name="q">{chooser(key, ["", *NAMES[:3]], "")}'
    listed = table(["Name", "Zahl"], [(f"{name} singt", len(name)) for name in NAMES])
    site = serve({"/": f"<form>{fields}<button>Filtern</button></form>{listed}"})
    lab = await Lab(browser, site.url, login={}).discover("a_filter_is_heeded")
    assert ["the filter is ignored" in summary for summary in lab.summaries] == [True] * is_reported, lab.reasons


async def test_a_line_that_opens_the_record_of_that_name_is_no_filter(browser, serve):
    def birds(handler):
        if name := sent(handler).get("name"):
            return redirect(f"/vogel/{NAMES.index(name) + 1}")
        asking = '<form><input name="name" aria-label="Name"><button>Los</button></form>'
        return asking + table(["Name", "Ort"], zip(NAMES, NAMES[::-1], strict=True))

    site = serve({"/": birds, "*": "<h1>Ein Vogel</h1>"})
    lab = await Lab(browser, site.url, login={}).discover("a_filter_shows_what_it_names")
    assert (lab.summaries, any(each.startswith("GET /vogel/") for each in site.asked())) == ([], True)


@pytest.mark.parametrize("is_faulty", [False, True])
async def test_a_column_filter_may_wait_for_more_keys(browser, serve, is_faulty):
    def rows(handler):
        wanted = "" if is_faulty else sent(handler).get("ort", "")
        birds = [(name, ("Kassel", "Fulda")[n % 2]) for n, name in enumerate(NAMES)]
        return table(["Name", "Ort"], [bird for bird in birds if wanted in bird[1]])

    def page(handler):
        asks = "async () => liste.innerHTML = await (await fetch('/rows?ort=' + this.value)).text()"
        line = f'<label>Ort <input name="ort" oninput="clearTimeout(this.t); this.t = setTimeout({asks}, 500)"></label>'
        return f'{line}<div id="liste">{rows(handler)}</div>'

    lab = await Lab(browser, serve({"/": page, "/rows": rows}).url, login={}).discover("a_filter_shows_what_it_names")
    assert lab.laws("broken" if is_faulty else "held") == {"Search and filter"}, lab.reasons
    assert len(lab.sightings) == is_faulty


@pytest.mark.parametrize("versions", [["1.0", "2.0"], ["1.0", "2.0", "1.0"]])
async def test_a_filter_leaves_out_no_row_unless_that_belongs_to_a_namesake(browser, serve, versions):
    builds = [(name, 1 if n < 3 else 2 * (name == "Meise")) for n, name in enumerate(NAMES)]

    def listed(handler):
        chosen = sent(handler).get("version", "")
        options = (f'<option value="{n}" {"selected" * (str(n) == chosen)}>{each}' for n, each in enumerate(versions))
        choice = f'<label>Version <select name="version"><option value="">Alle{"".join(options)}</select></label>'
        rows = [(name, "2.0" if n == 1 else "1.0") for name, n in builds if chosen in ("", str(n))]
        return f"<form>{choice}<button>Filtern</button></form>{table(['Name', 'Version'], rows)}"

    lab = await Lab(browser, serve({"/": listed}).url, login={}).discover("a_filter_shows_what_it_names")
    assert ['leaves out "Meise"' in each for each in lab.summaries] == [True] * (len(versions) == 2), lab.reasons
