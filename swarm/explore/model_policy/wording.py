"""What a model did, in the wording of journeys, so that it can be done again without the model."""

import re

from swarm.explore.model_policy.snapshot import OUR_MARKS
from swarm.records.actions import Action
from swarm.records.steps import Control, Page
from swarm.records.text import MARK, one_line
from swarm.records.urls import short_url

_SENTENCES = {
    "goto": "go to {address}",
    "back": "go back",
    "reload": "reload",
    "click": "click {target}",
    "double_click": "double-click {target}",
    "hover": "hover over {target}",
    "fill": "fill {target} with {value}",
    "select": "select {value} from {target}",
    "check": "check {target}",
    "uncheck": "uncheck {target}",
    "press": "press the {value} key in {target}",
}
_NOUNS = {"button": " button", "link": " link", "text": " text"}


def sentence_for(action: Action, control: Control | None, page: Page) -> str:
    """`page` is as it was before. Empty for what has no wording; a trial then shows whether it was needed."""
    sentence = _SENTENCES.get(action.kind, "")
    return sentence.format(
        address=_quoted(short_url(action.value)) if action.kind == "goto" else "",
        value=_quoted(action.value),
        target=_target(control, page) if control else "",
    ).removesuffix(" in ")


def claim_for(proof: str) -> str:
    """One piece of it, without its numbers, which are others on another day."""
    pieces = [piece.strip(" #:.,") for piece in re.split(rf"\S*\d\S*|{OUR_MARKS}", proof)]
    return f"{_quoted(max(pieces, key=lambda piece: (bool(MARK.search(piece)), len(piece))))} is visible"


def _target(control: Control, page: Page) -> str:
    named = _quoted(control.name or control.placeholder or control.field) + _NOUNS.get(control.role, "")
    rows = (row for listing in page.listings for row in listing.rows if control.ref in row.controls)
    title = next((cell for row in rows for cell in row.cells if re.search(r"[^\W\d]", cell)), "")
    if ours := MARK.search(control.row):
        title = ours[0]
    if title and title not in control.name:
        return f"the {named} in the {_quoted(title)} row"
    has_twins = control.name and sum((c.role, c.name) == (control.role, control.name) for c in page.controls) > 1
    return f"the first {named}" if has_twins else "the " * (control.role in _NOUNS) + named


def _quoted(text: str) -> str:
    line = MARK.sub("${unique}", one_line(text, 1000))
    # A curly quote would end a straight one.
    return f"«{line}»" if re.search("[“”]", line) else '"' + line.replace('"', '\\"') + '"'
