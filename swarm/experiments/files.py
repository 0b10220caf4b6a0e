"""A file comes back with the bytes that were sent."""

import contextlib

from swarm.appmodel import relations
from swarm.experiments.experiment import experiment, takes_new_records
from swarm.lab.app import App
from swarm.lab.downloads import fetch
from swarm.lab.notebook import Seen
from swarm.lab.stepper import NotChecked
from swarm.records.actions import sample_file
from swarm.records.appmodel import Collection
from swarm.records.experiments import OwnRecord

# A picture may rightly be encoded anew.
_KEPT_AS_IS = (".txt", ".pdf")
_A_DOWNLOAD = (
    "a[href]:is([download], [href*=download i], [href*=attachment i], [href*='/raw'], [href$='.txt'], [href$='.pdf'])"
    ":not([href*=token i])"
)
_HEAD = 20


def takes_a_file(things: Collection) -> bool:
    fields = things.create.fields if things.create else ()
    return takes_new_records(things) and any(field.widget == "file" for field in fields)


async def _downloaded(app: App, ours: OwnRecord, name: str) -> Seen:
    """An app may add to the name, so that it is free. An address with a query may act on the file."""
    stem, _, kind = name.rpartition(".")
    by_name = f'a[href*="{stem}"][href*=".{kind}"]:not([href*="?"]), a[href]:has-text("{stem}")'
    head = sample_file(name)["buffer"][:_HEAD].hex()
    for go in (app.listed, app.reach.page, app.reach.form):
        with contextlib.suppress(NotChecked):
            if not await go(ours):
                continue
            if (got := await fetch(app, "bytes", by_name)).texts:
                return got
            row = app.lists.css_of_row(ours.mark) if go == app.listed else ""
            got = await fetch(app, "bytes", f"{row} {_A_DOWNLOAD}".strip())
            # Such a link may also export the record.
            if got.texts and got.texts[0].startswith(head):
                return got
    raise NotChecked("no link to the uploaded file was found")


@experiment("Round trip", needs=takes_a_file, cost=0.9)
async def a_file_keeps_its_bytes(app: App) -> None:
    ours, answer = await app.create()
    for field in (each for each in answer.held.values() if each.widget == "file" and each.text.endswith(_KEPT_AS_IS)):
        got = await _downloaded(app, ours, field.text)
        await app.expect(
            "Round trip",
            relations.same_rows,
            got,
            [sample_file(field.text)["buffer"].hex()],
            about=f"file {field.key}",
            subject=field.name,
            focus=field.key,
            otherwise=f"the file comes back with other bytes ({len(got.texts[0]) // 2} of them)",
            expected="A file comes back with the bytes that were sent.",
        )
