"""Compares the page of one of our records with its form."""

import re
from collections.abc import Sequence
from itertools import pairwise

from swarm.appmodel import relations
from swarm.appmodel.listings import BLANK
from swarm.appmodel.recognise import Fields
from swarm.lab.app import App
from swarm.lab.notebook import quoted
from swarm.records.content import Input
from swarm.records.steps import Page
from swarm.records.text import MARK

_EXPECTED = "A record reads the same on its page and in its form."


async def expect_page_agrees(app: App, form: Fields) -> None:
    text, lines = await app.text(), app.steps.page.lines
    sound = [field for field in form.values() if field.widget == "text" and not relations.is_garbled(field.text)]
    garbled = next((f for f in sound if not relations.shows_intact(text.texts, MARK.findall(f.text))), None)
    await app.expect(
        "Agreement",
        relations.shows_intact,
        text,
        [mark for field in sound for mark in MARK.findall(field.text)],
        about="page",
        subject=garbled.name if garbled else "",
        focus=garbled.key if garbled else "",
        otherwise="its page shows the text escaped twice or in the wrong encoding",
        expected=_EXPECTED,
    )
    # Beside the label of a field, a page shows that field's unit or its help.
    asked = {each.label for each in app.steps.page.inputs}
    stated = [field for field in form.values() if field.value and field.label not in asked]
    unseen = (field for field in stated if field in sound and not relations.shows(text.texts, _parts_of(field)))
    typed = [(f, shown_beside(f.label, lines)) for f in unseen]
    chosen = [(f, _choice_beside(f, app.steps.page)) for f in stated if f.widget == "select" and not f.multiple]
    for field in (f for f in stated if f in sound and _is_shown_as_blank(f, lines)):
        await app.expect(
            "Agreement",
            relations.shows,
            text,
            MARK.findall(field.text)[:1],
            about=f"page {field.key}",
            subject=field.name,
            focus=field.key,
            otherwise=f"its page shows no value, and the form {quoted(field.value)}",
            expected=_EXPECTED,
        )
    for field, shown in (each for each in (*typed, *chosen) if each[1]):
        await app.expect(
            "Agreement",
            relations.shows_beside if field.options else relations.agrees_beside,
            text,
            [field.label],
            field.value,
            about=f"page {field.key}",
            subject=field.name,
            focus=field.key,
            otherwise=f"its page shows {quoted([shown])}, and the form {quoted(field.value)}",
            expected=_EXPECTED,
        )


def _parts_of(field: Input) -> list[str]:
    """A line of tags is shown as so many badges."""
    return re.split(rf"[,;] ?(?={MARK.pattern})", field.text)


def _is_shown_as_blank(field: Input, lines: Sequence[str]) -> bool:
    """A dash or "None" follows its label."""
    following = [after for line, after in pairwise(lines) if line.rstrip(":： ") == field.label != ""]
    return bool(MARK.match(field.text)) and len(following) == 1 and bool(BLANK.fullmatch(following[0]))


def _choice_beside(field: Input, page: Page) -> str:
    """Only one of its choices can contradict it."""
    spelled = {f"{field.label}{colon} {option}": option for option in field.options for colon in (":", "：", "")}
    paired = (" ".join(pair) for pair in pairwise(page.lines) if pair[0].rstrip(":： ") == field.label)
    stated = [spelled[line] for line in (*page.lines, *paired) if line in spelled]
    return stated[0] if len(stated) == 1 else ""


def shown_beside(label: str, lines: Sequence[str]) -> str:
    """What follows the label, if one line alone is that label or begins with it and has a value and no more."""
    labelled = re.compile(
        rf"{re.escape(label)}\s*[:：]?\s*(|{MARK.pattern}.*|\W{{0,2}}\d\S*(?: \S+){{0,2}})", re.IGNORECASE
    )
    found = [match[1] or after for line, after in pairwise([*lines, ""]) if (match := labelled.fullmatch(line))]
    # A number of minutes may be shown as a time.
    return found[0] if label and len(found) == 1 and not re.match(r"\d+:\d", found[0]) else ""
