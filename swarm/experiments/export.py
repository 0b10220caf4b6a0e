"""A list's export as CSV holds the rows of the list, with their texts whole."""

from swarm.appmodel import relations
from swarm.appmodel.tracers import AWKWARD
from swarm.experiments.experiment import creatable_and_listed, experiment, listed
from swarm.lab.app import App
from swarm.lab.exports import download, words_of_each_row
from swarm.lab.notebook import quoted
from swarm.lab.stepper import NotChecked
from swarm.records.text import MARK

_FEWEST_FOUND, _MOST_MISSING = 4, 2


@experiment("Agreement", needs=listed, cost=0.9)
async def an_export_holds_the_rows(app: App) -> None:
    if not app.lists.model.has_an_export:
        return
    rows = words_of_each_row(await app.lists.open(_FEWEST_FOUND + 1))
    export = await download(app)
    text = relations.tidied(export.texts[0])
    missing = [words for words in rows if not any(relations.tidied(word) in text for word in words)]
    if len(missing) > _MOST_MISSING or len(rows) - len(missing) < _FEWEST_FOUND:
        raise NotChecked("its export does not name the rows as the list does")
    await app.expect(
        "Agreement",
        relations.shows,
        export,
        [words[0] for words in missing],
        about="export",
        otherwise=f"the export leaves out {quoted([words[0] for words in missing])}, which the list shows",
        expected="An export holds the rows of its list.",
    )


@experiment("Agreement", needs=creatable_and_listed, cost=1.1)
async def an_export_keeps_each_text_whole(app: App) -> None:
    if not app.lists.model.has_an_export:
        return
    ours, answer = await app.create("awkward")
    # What the form has lost is not the export's fault.
    form = await app.reach.form(ours) if app.things.edit else answer.held
    await app.listed(ours)
    export, row = await download(app), app.lists.row(ours.mark)
    typed = [f for f in form.values() if f.widget == "text" and MARK.match(f.text) and AWKWARD in f.text]
    # An export may show a text as short as the list does, and need not have every field.
    listed_short = [MARK.findall(cell)[0] for cell in (row.cells if row else ()) if _is_short(cell)]
    for field in typed:
        if (mark := MARK.findall(field.text)[0]) in export.texts[0] and mark not in listed_short:
            await app.expect(
                "Agreement",
                relations.holds_as_csv,
                export,
                # A sanitiser may rightly cut from what looks like a tag.
                [field.text.partition("<")[0].strip()],
                about=f"export {field.key}",
                subject=field.name,
                focus=field.key,
                otherwise=f"the export has {quoted([mark + export.texts[0].split(mark)[1]])} for {quoted(field.value)}",
                expected="An export holds each text whole, in quotes where it has a comma.",
            )


def _is_short(cell: str) -> bool:
    return bool(MARK.search(cell)) and cell.endswith(("…", "..."))
