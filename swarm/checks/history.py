"""Reading a step together with those before it. Shared by the checks that compare."""

import re
from itertools import takewhile

from swarm import lexicon
from swarm.records.steps import Page, Step
from swarm.records.text import MADE_UP, MARK, words
from swarm.records.urls import route_of

ENTRY_KINDS = ("fill", "select", "check", "uncheck", "upload", "fill_form")
_PART_OF_MORE = re.compile(
    r"\b\d+ ?(/| (of|von|de|sur|di|van|z|av|dari|из|з) ) ?\d+\b|\d+ ?[件条]中|\btop \d+", re.IGNORECASE
)


def general(text: str) -> str:
    """`text` without what differs between runs."""
    return re.sub(rf"{MADE_UP.pattern}|\d+", "#", text)


def place_of(step: Step) -> tuple[str, str]:
    """The route and name of the step's control. One control in every row, or on every page, has one place."""
    control = step.control
    assert control
    name = words(control.name).partition(" ")[0] if control.row and not control.in_dialog else general(control.name)
    return "" if control.in_chrome else route_of(step.url_before), name or control.component


def new_notices(step: Step) -> list[str]:
    return [notice for notice in step.page.notices if step.loaded or notice not in step.before.notices]


def _tones(step: Step) -> set[str]:
    return {message.tone for message in step.page.messages if step.loaded or message not in step.before.messages}


def _form_stays(step: Step) -> bool:
    """The form that was sent is there still, with all that it held."""
    sent = step.before.fields(step.control.form) if step.control and step.control.submits else []
    held = {(field.identity, field.value) for field in step.page.controls}
    return bool(sent) and all((field.identity, field.value) in held for field in sent if field.type != "password")


def complains(step: Step) -> bool:
    marked = any(control.invalid for control in step.page.controls if control.value or not step.wrote)
    refused = any(reply.wrote and (reply.complaint or reply.status >= 400) for reply in step.replies)
    if marked or refused or step.page.status >= 400 or "bad" in _tones(step):
        return True
    # A message of no colour beside a form that was not sent, or that came straight back.
    was_taken = any(reply.wrote and not (reply.top_level and reply.status == 200) for reply in step.replies)
    stopped = _form_stays(step) and not was_taken and step.page.listings == step.before.listings
    notices = [] if "good" in _tones(step) else new_notices(step)
    return bool(notices) and (stopped or lexicon.says("trouble", *notices))


def says_done(step: Step) -> bool:
    """A message in the colour of success, or any message once the form has gone."""
    return not complains(step) and ("good" in _tones(step) or (bool(new_notices(step)) and not _form_stays(step)))


def was_accepted(step: Step) -> bool:
    """It wrote, and neither the answer nor the page says that this failed."""
    writes = [reply for reply in step.replies if reply.wrote]
    answered = [reply for reply in writes if "ABORTED" not in reply.error]
    # A form that the app refuses usually comes back, as a page with status 200.
    came_back = any(reply.top_level and reply.status == 200 for reply in writes) and not says_done(step)
    return bool(answered) and all(200 <= r.status < 400 for r in answered) and not (came_back or complains(step))


def entries_of(step: Step) -> list[Step]:
    """The steps that filled in a form just before this one, oldest first."""
    return list(takewhile(lambda earlier: earlier.action.kind in ENTRY_KINDS, reversed(step.earlier)))[::-1]


def marks_in(steps: list[Step]) -> list[str]:
    return list(dict.fromkeys(MARK.findall(" ".join(text for s in steps for text in s.action.typed))))


def text_of(page: Page) -> str:
    return "\n".join((*page.lines, *(control.value for control in page.controls)))


def shows_part(page: Page) -> bool:
    """The page's lists may go on elsewhere."""
    names = [control.name for control in page.controls if not control.is_field and len(words(control.name).split()) < 3]
    paged = any(map(_turns_the_page, names)) or any(listing.cut for listing in page.listings)
    return paged or any(map(_PART_OF_MORE.search, page.lines)) or lexicon.says("excerpt", *page.lines)


def _turns_the_page(name: str) -> bool:
    is_number = name.strip().isdecimal() and len(name.strip()) < 3
    return (
        is_number or name in tuple("»›>→") or any(lexicon.begins_with(way, name) for way in ("next_page", "previous"))
    )
