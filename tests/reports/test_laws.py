"""How the laws, and a finding that breaks one, are shown."""

import re

from markdown_it import MarkdownIt

from swarm.cli.progress import Progress
from swarm.records.events import Tidied
from swarm.reports.folder import write_reports
from swarm.reports.journal import Journal
from tests.support.records import collection, law, law_sighting, modelled, record, replay

FILM = ("screenshots/saved.jpg", "screenshots/read.jpg")


def test_the_table_and_both_pictures_are_in_every_output(out, capsys):
    folder = record(
        out,
        modelled(collection(), collection("A|b", refusal="Due <b>date</b> is wrong")),
        seen := law_sighting(),
        replay(seen).model_copy(update={"film": FILM}),
        law("broken", of=seen),
        law("held", name="Create"),
        law("not checked", "the list has one page", name="Paging"),
        Tidied(collection="/books", removed=("swmaaaaaaaa",), left=("swmbbbbbbbb",), reason="a finding needs it"),
    )
    books, other = folder.summary["coverage"]["collections"]
    assert books["laws"]["Paging"] == {"outcome": "not checked", "reason": "the list has one page", "findings": []}
    assert (books["left"], other["formsRefused"]) == (["swmbbbbbbbb"], {"create": "Due <b>date</b> is wrong"})

    rendered = MarkdownIt().enable("table").render(folder.report)
    cells = [re.sub("<.*?>", "", cell) for cell in re.findall(r"<td.*?>(.*?)</td>", rendered)]
    row = cells[cells.index("Book") :]
    assert [*row[:6], row[12]] == ["Book", "held", "broken (finding 1)", "note 1", "note 1", "note 2", "A|b"]
    assert re.findall(r'<img src="(.*?)"', rendered) == list(FILM)
    assert "Due &lt;b&gt;date" in rendered
    assert "| Book | 1 | swmbbbbbbbb | a finding needs it |" in folder.report

    for name in FILM:
        (out / name).write_bytes(name.encode())
    summary = write_reports(out, ledger := Journal(out).read_ledger())
    figures = re.findall(r"(?s)<figure>.*?<samp>(.*?)</samp>.*?alt=\"(.*?)\"", (out / "report.html").read_text())
    assert figures == [("Round trip: Drama, Epic, Saga", "The page, as saved"), ("Drama", "The page, as read back")]

    (progress := Progress(watch=False))(ledger.started, ledger)
    progress.close(summary)
    printed = capsys.readouterr().out
    assert "Laws on 2 collections: 1 held, 1 broken, 20 not checked" in printed
    assert "Book   1 held,  9 not checked; broken: Round trip" in printed
    assert "its create form was never accepted" in printed
