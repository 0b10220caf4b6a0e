"""Filters that no column speaks for."""

import pytest

from swarm.appmodel.opposites import rules_out
from tests.support.laws_lab import Lab
from tests.support.markup import sent, table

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
