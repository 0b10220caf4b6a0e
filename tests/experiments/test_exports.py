"""A list's export as CSV."""

import csv
import html
import io

import pytest

from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent, table
from tests.support.site import Answer, redirect

EXPORTS = (CREATE, "an_export_holds_the_rows", "an_export_keeps_each_text_whole")
TOWNS = ("Aachen", "Bremen", "Coburg", "Dessau (Sitz)", "Erfurt", "Fulda")


def as_csv(rows, **dialect):
    csv.writer(out := io.StringIO(), **dialect).writerows(rows)
    return out.getvalue()


def towns(export, encoding="utf-8"):
    rows = [[name, "alt"] for name in TOWNS]
    links = '<a href="/neu">Neu</a> <a href="/import.csv">Vorlage</a> <a href="orte/export?format=csv">Als Datei</a>'
    return {
        "/": lambda _: links + table(["Name", "Notiz"], [map(html.escape, row) for row in rows]),
        "GET /neu": form(line("name"), line("notiz")),
        "POST /neu": lambda handler: rows.append([sent(handler)[key] for key in ("name", "notiz")]) or redirect("/"),
        "/orte/export": lambda _: Answer(
            body=export([[name.removesuffix(" (Sitz)"), note] for name, note in rows]).encode(encoding, "replace"),
            headers={"Content-Type": "text/csv"},
        ),
    }


async def test_no_other_link_to_a_csv_is_fetched(browser, serve):
    routes = towns(as_csv)
    listed = routes["/"]
    site = serve(routes | {"/": lambda handler: listed(handler) + '<a href="?alt=csv&do=delete">Löschen</a>'})
    lab = await Lab(browser, site.url, login={}).discover(*EXPORTS)
    assert (lab.summaries, [path for path in site.asked() if "delete" in path or "import" in path]) == ([], [])
    assert "GET /orte/export?format=csv" in site.asked()


@pytest.mark.parametrize(
    ("export", "told"),
    [
        (lambda rows: as_csv(rows[1:]), ['leaves out "Aachen"']),
        (lambda rows: "\n".join(map(",".join, rows)), ["Name: the export has", "Notiz: the export has"]),
        (lambda rows: as_csv([name, html.escape(note)] for name, note in rows), ["Notiz: the export has"]),
    ],
)
async def test_a_lost_row_and_a_broken_text_are_proved(browser, serve, export, told):
    lab = await Lab(browser, serve(towns(export)).url, login={}).discover(*EXPORTS)
    assert len(lab.summaries) == len(told)
    assert all(each in summary for each, summary in zip(told, lab.summaries, strict=True))
    proved = await lab.prove(lab.sightings[0])
    assert proved.proof == "verified", proved.reason


@pytest.mark.parametrize(
    ("export", "encoding", "is_checked"),
    [
        (lambda rows: as_csv(rows, delimiter=";", quoting=csv.QUOTE_ALL), "utf-8-sig", True),
        (lambda rows: as_csv([f"{name} ({note})"] for name, note in rows), "utf-8", True),
        (as_csv, "utf-16", False),
    ],
)
async def test_another_dialect_is_no_fault(browser, serve, export, encoding, is_checked):
    lab = await Lab(browser, serve(towns(export, encoding)).url, login={}).discover(*EXPORTS)
    assert (lab.summaries, "Agreement" in lab.laws("held")) == ([], is_checked)
