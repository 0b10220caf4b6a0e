"""How near a control is to what a session was told to look at, by words alone."""

from swarm.findings.pairs import content_words
from swarm.records.steps import Control, Page
from swarm.records.text import words
from swarm.records.urls import short_url

# Enough of a word to match its other forms: "orders" and "ordering" are about an order.
_STEM = 5


def shared_words(focus: str, *texts: str) -> int:
    return len(_stems(focus) & _stems(*texts))


def nearness(focus: str, page: Page, control: Control) -> int:
    """A form counts by its fields and by the page that it is on, as its button may only say Save."""
    own = shared_words(focus, control.name, short_url(control.href))
    fields = page.fields(control.form) if control.submits and not control.in_chrome else []
    around = shared_words(focus, short_url(page.url), page.heading, *(field.name for field in fields)) if fields else 0
    return 2 * max(own, around) + bool(around)


def _stems(*texts: str) -> set[str]:
    return {word.removesuffix("s")[:_STEM] for word in content_words(words(*texts)) if len(word) > 2}
