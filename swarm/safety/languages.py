"""An app keeps its language for the account, so a switch would change every label under the other sessions."""

from swarm.lexicon import begins_with
from swarm.records.steps import Control, Page

LANGUAGE = "would change the app's language"
_WORDS_OF_A_NAME = 3


def switches_the_language(page: Page, control: Control) -> bool:
    """It bears a language's own name, among others that do. One alone may name a course or a book."""
    if control.is_field or not _names_a_language(control.name):
        return False
    names = {each.name for each in page.controls} | {link.name for link in page.links}
    return any(map(_names_a_language, names - {control.name}))


def _names_a_language(name: str) -> bool:
    return len(name.split()) <= _WORDS_OF_A_NAME and begins_with("language_name", name)
