"""What a write did to records that were there before, so that a person can find them and put them back."""

from swarm.lexicon import says
from swarm.records.actions import Action
from swarm.records.content import Input
from swarm.records.events import Touch
from swarm.records.steps import Control, Page
from swarm.records.text import MARK, one_line
from swarm.records.urls import route_of, short_url

_SHOWN = 80


def touched(found: Page, sent: Page, action: Action, control: Control | None) -> tuple[Touch, ...]:
    """`found` is the page before anything was entered, and `sent` the page as it went with the write."""
    earlier = {field.key: field for field in found.inputs}
    changed = [
        (earlier[field.key], field)
        for field in sent.inputs
        if field.key in earlier and field.value != earlier[field.key].value and field.type != "password"
    ]
    row = control.row if control and not control.in_chrome else ""
    if action.ours in ("act", "delete") or _is_ours(found, sent, row, changed):
        # To choose a record for one of ours may take it from its own parent.
        return tuple(
            Touch(record=choice, change=f'Chosen in "{now.name}" on {route_of(sent.url)}')
            for was, now in changed
            for choice in now.value
            if now.multiple and choice not in was.value and not MARK.search(choice)
        )
    only_searches = bool(changed) and all(says("search", now.key, now.label) for _, now in changed)
    if (
        only_searches
        or says("create", short_url(found.url))
        or (not changed and control and found.fields(control.form))
    ):
        return ()
    in_row = f', row "{one_line(row, _SHOWN)}"' if row and control and not control.in_dialog else ""
    changes = [f'{now.name}: from "{_shown(was)}" to "{_shown(now)}"' for was, now in changed]
    return tuple(Touch(record=short_url(found.url) + in_row, change=each) for each in changes or [action.describe()])


def _is_ours(found: Page, sent: Page, row: str, changed: list[tuple[Input, Input]]) -> bool:
    """A name of ours stays on it, or goes into a blank field."""
    named = [(was, now) for was, now in changed if MARK.search(now.text)]
    holds_a_name = all(
        any(MARK.match(field.text) for field in page.inputs if not field.options) for page in (found, sent)
    )
    is_new = any(not was.text for was, _ in named)
    return is_new or holds_a_name or bool(MARK.search(row or f"{found.title} {found.subject}"))


def _shown(field: Input) -> str:
    return one_line(field.text, _SHOWN)
