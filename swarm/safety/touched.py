"""What a write did to records that were there before, so that a person can find them and put them back."""

import re
import zlib
from collections.abc import Callable, Iterator

from swarm.lexicon import is_word_for, says
from swarm.records.actions import Action
from swarm.records.content import Input
from swarm.records.events import Touch
from swarm.records.secrets import Masker
from swarm.records.steps import Control, Page
from swarm.records.text import MARK, one_line, well_formed
from swarm.records.urls import last_part_of, record_in, route_of, short_url

_SHOWN = 80
_WORD = re.compile(r"[^\W\d]{2}")
# What a page posts as it loads changes a counter at most.
_ONLY_MOVES = ("goto", "back", "reload", "wait", "log_out", "log_in", "switch_account")


class Touches:
    """Those of one session."""

    def __init__(self, masker: Masker) -> None:
        self._masker = masker
        self._last_edits: dict[tuple[str, str], Touch] = {}

    def by(self, found: Page, sent: Page, action: Action, control: Control | None) -> tuple[Touch, ...]:
        """`found` is the page before anything was entered, and `sent` the page as it went with the write."""
        fresh = _touched(found, sent, action, control, self._shown)
        touches = (*fresh, *(each for each in self._edited_again(found, sent, control) if each not in fresh))
        self._last_edits |= {(each.record, each.field): each for each in touches if each.field}
        return touches

    def _edited_again(self, found: Page, sent: Page, control: Control | None) -> list[Touch]:
        """A record that an earlier edit has given a name of ours is still not ours."""
        record = _address_of(found, control)
        was, now = ({field.key: field.text for field in page.inputs} for page in (found, sent))
        edits = [last for (of, key), last in self._last_edits.items() if of == record and key in was and key in now]
        if not any(MARK.search(last.now) and self._shown(was[last.field]) == last.now for last in edits):
            return []
        return [
            last.model_copy(update={"was": self._shown(was[last.field]), "now": self._shown(now[last.field])})
            for last in edits
        ]

    def _shown(self, text: str) -> str:
        """Texts that differ read differently, also past the end of what is shown."""
        # A secret that was cut short would not be recognised.
        whole = well_formed(self._masker.text(text)).strip()
        line = one_line(whole, _SHOWN)
        return line if line == whole else f"{line} ({len(whole)} characters, {zlib.crc32(whole.encode()):08x})"


def _touched(
    found: Page, sent: Page, action: Action, control: Control | None, shown: Callable[[str], str]
) -> tuple[Touch, ...]:
    earlier = {field.key: field for field in found.inputs}
    changed = [
        (earlier[field.key], field)
        for field in sent.inputs
        if field.key in earlier and field.value != earlier[field.key].value and field.type != "password"
    ]
    row = control.row if control and not control.in_chrome else ""
    # A button that was pressed for its form may have added something at once.
    only_looks = action.ours == "read" and not (control and says("create", control.name))
    if only_looks or action.ours in ("act", "delete") or action.kind in _ONLY_MOVES:
        return ()
    is_new = _makes_a_record(found, changed)
    if is_new or _is_ours(found, sent, changed, row):
        return tuple(_by_our_record(found, changed, is_new))
    only_searches = bool(changed) and all(says("search", now.key, now.label) for _, now in changed)
    # A row's link may stand within the form of the list's bulk actions.
    is_in_a_form = control and not (row and control.href) and found.fields(control.form)
    sends_a_blank_form = not changed and is_in_a_form and not record_in(found.url)
    if only_searches or sends_a_blank_form or says("create", short_url(found.url)):
        return ()
    in_row = f', row "{shown(row)}"' if row and control and not control.in_dialog else ""
    record = _address_of(found, control) + in_row
    edits = (Touch(record=record, change=b.name, field=b.key, was=shown(a.text), now=shown(b.text)) for a, b in changed)
    return tuple(edits) or (Touch(record=record, change=action.describe()),)


def _address_of(page: Page, control: Control | None) -> str:
    """A dialog's form may name its record where the page below does not."""
    form = page.form(control.form) if control and control.in_dialog else None
    return short_url(form.action if form and form.action else page.url)


def _lines_beside(page: Page, changed: list[tuple[Input, Input]]) -> list[str]:
    """The texts in the form that was changed. Another form on the page may be about another record."""
    keys = {now.key for _, now in changed}
    forms = {field.form for field in page.inputs if field.key in keys}
    return [f.text for f in page.inputs if f.widget in ("text", "editor") and (f.form in forms or not forms)]


def _makes_a_record(found: Page, changed: list[tuple[Input, Input]]) -> bool:
    """A name of ours may also go into a blank field of someone's record."""
    is_its_form = is_word_for("edit", last_part_of(found.url))
    only_comments = all(says("one_time", now.key, now.label) for _, now in changed if MARK.search(now.text))
    has_its_texts = any(map(_WORD.search, _lines_beside(found, changed)))
    holds_one = only_comments or (record_in(found.url) and (is_its_form or has_its_texts))
    return not holds_one and any(MARK.search(now.text) and not was.text for was, now in changed)


def _is_ours(found: Page, sent: Page, changed: list[tuple[Input, Input]], row: str) -> bool:
    """A setting holds a name of ours only for a while."""
    keeps_a_name = all(any(map(MARK.match, _lines_beside(page, changed))) for page in (found, sent))
    # With no id in the address, a tracer in the title may be the site's name.
    title = found.title if record_in(found.url) else ""
    return keeps_a_name or bool(MARK.search(row or f"{title} {found.subject} {found.url}"))


def _by_our_record(found: Page, changed: list[tuple[Input, Input]], is_new: bool) -> Iterator[Touch]:
    """To choose a record for ours may take it from its parent, and a box on a reply may lock its topic."""
    is_below_a_record = is_new and record_in(found.url) and not MARK.search(found.url + found.heading)
    for was, now in changed:
        for choice in (each for each in now.value if now.multiple and not (each in was.value or MARK.search(each))):
            yield Touch(record=choice, change=f'Chosen in "{now.name}" on {route_of(found.url)}')
        if is_below_a_record and now.widget == "tick":
            change = f'"{now.name}" was {"ticked" if now.value else "unticked"} on a record made below it'
            yield Touch(record=short_url(found.url), change=change)
