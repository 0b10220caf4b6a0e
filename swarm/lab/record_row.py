"""Compares the row of one of our records with its form."""

from swarm.appmodel import listings, relations
from swarm.appmodel.recognise import Fields
from swarm.lab.app import App
from swarm.lab.notebook import Seen, quoted
from swarm.lab.stepper import Disturbed, NotChecked
from swarm.lexicon import is_word_for, says
from swarm.records.content import Input, Listing
from swarm.records.experiments import OwnRecord
from swarm.records.text import MARK

_ANSWERS = ("yes", "no")


async def expect_list_agrees(app: App, ours: OwnRecord, form: Fields) -> None:
    try:
        await app.listed(ours)
    except Disturbed:
        raise
    except NotChecked as why:
        # Its page can still be compared.
        app.notebook.not_checked("Agreement", str(why))
        return
    listing = app.lists.shown
    for field in form.values():
        column = listings.column_named(listing.headers, field.label, field.key)
        if column is not None and field.widget == "tick":
            await _expect_tick_agrees(app, field, await app.lists.cell(ours.mark, column))
        if column is None or not field.value or field.widget not in ("text", "select") or field.multiple:
            continue
        cell = await app.lists.cell(ours.mark, column)
        is_another_choice = field.widget == "select" and bool(set(cell.texts) & set(field.options))
        is_blank = _lacks_its_text(listing, column, field, cell)
        if field.widget == "text" or is_another_choice:
            app.notebook.learn(columns=app.things.columns | {field.key: column})
            await app.expect(
                "Agreement",
                relations.same_rows if is_another_choice else relations.shows if is_blank else relations.agrees,
                cell,
                [field.text[:3]] if is_blank else field.value,
                about=f"column {field.key}",
                subject=field.name,
                focus=field.key,
                otherwise=f"the list shows {quoted(cell.texts)}, and the form {quoted(field.value)}",
                expected="A record reads the same in its list and its form.",
            )


async def _expect_tick_agrees(app: App, box: Input, cell: Seen) -> None:
    shown = "".join(cell.texts)
    # A box that is called "Closed" may show as just that.
    if any(is_word_for(each, shown) for each in _ANSWERS) and not any(says(each, box.label) for each in _ANSWERS):
        await app.expect(
            "Agreement",
            relations.same_words if is_word_for("yes", shown) == bool(box.value) else relations.other_words,
            cell,
            cell.texts,
            about=f"column {box.key}",
            subject=box.name,
            focus=box.key,
            otherwise=f"the list shows {quoted(cell.texts)}, and the box is {'' if box.value else 'un'}ticked",
            expected="A record reads the same in its list and its form.",
        )


def _lacks_its_text(listing: Listing, column: int, field: Input, cell: Seen) -> bool:
    """A column that has words in no row may show an icon in their place."""
    is_prose = field.widget == "text" and MARK.match(field.text) and " " in field.text
    has_words = any(" " in each and listings.WORD.search(each) for each in listings.column_of(listing, column))
    return bool(is_prose and has_words and cell.texts and listings.BLANK.fullmatch("".join(cell.texts)))
