"""Settings of which one wrong value may stop the app for everybody, or keep it from showing their form again."""

import re

from swarm.lexicon import says
from swarm.records.content import Input
from swarm.records.steps import Control

_PATH = re.compile(r"(?!https?:)\S*[^\W\d]\S*[/\\]\S*|\.*[/\\]\S*")
_PROSE = re.compile(r"^[^\W\d_]{2,}[,.]? [^\W\d_]{2,}|^[^\x00-\u2e7f]{2}")


def is_delicate(field: Control | Input) -> bool:
    """It is about access, switches something off, or tells the app where its own parts are."""
    code, text, is_typed = _parts_of(field)
    if not is_typed and takes_away(code, field.name):
        return True
    is_a_path = field.type != "url" and bool(_PATH.fullmatch(text))
    return is_a_path or says("access_setting", code, field.name, field.type) or says("installation", code)


def takes_away(*names: str) -> bool:
    """A box of that name may close what its form is about, and leave no form to undo that with."""
    return any(says(concept, *names) for concept in ("gone", "destroy", "delete"))


def is_a_guess(field: Control | Input, is_among_many: bool, is_called_a_setting: bool) -> bool:
    """No list of words knows every "Server name". A large form has such, as does a line that shows a default."""
    code, text, is_typed = _parts_of(field)
    shows_a_default = is_typed and field.type == "text" and bool(field.placeholder) and not text
    only_describes = is_typed and (bool(_PROSE.search(text)) or says("description", code))
    return (is_among_many or (shows_a_default and is_called_a_setting)) and not only_describes


def _parts_of(field: Control | Input) -> tuple[str, str, bool]:
    """Its name in code, its text, and whether that is typed."""
    if isinstance(field, Control):
        return field.field, field.value, field.is_text
    return field.key, field.text, field.widget == "text"
