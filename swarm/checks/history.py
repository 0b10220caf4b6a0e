"""Reading a step together with those before it. Shared by the checks that compare."""

import re
from itertools import takewhile

from swarm.records.content import Listing, Row
from swarm.records.steps import Control, Page, Step
from swarm.records.text import MADE_UP, MARK, words
from swarm.records.urls import route_of

ENTRY_KINDS = ("fill", "select", "check", "uncheck", "upload", "fill_form")
_DONE = re.compile(
    r"\b(saved|updated|created|added|deleted|removed|restored|archived|changed|booked|placed|sent|submitted|posted"
    r"|confirmed|scheduled|logged|success\w*|thanks?)\b"
)
_TROUBLE = re.compile(
    r"\b(error|fail\w*|invalid|not|cannot|couldn|can t|unable|must|required|wrong|try again|already|too|offline"
    r"|unsaved|locally|queued|pending|will|once|denied|please|should|sorry|conflict|no)\b"
)
_PAGER = re.compile(r"^(next|older|newer|prev\w*|last|page \d+|\d{1,2}|(load|show|see|view) (more|all).*)( page)?$")
_PART_OF_MORE = re.compile(r"\b\d+ ?(of|/) ?\d+\b|\b(recent|latest|top \d+|first \d+|last \d+)\b", re.IGNORECASE)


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


def complains(step: Step) -> bool:
    marked = any(control.invalid for control in step.page.controls if control.value or not step.wrote)
    return marked or step.page.status >= 400 or any(_TROUBLE.search(words(text)) for text in new_notices(step))


def says_done(step: Step) -> bool:
    return not complains(step) and any(_DONE.search(words(text)) for text in new_notices(step))


def reads_as_message(text: str) -> bool:
    """Some apps show what they have to say as the items of a list."""
    return bool(_DONE.search(words(text)) and re.search(r"\b(was|were|been|is|success\w*)\b", text))


def was_accepted(step: Step) -> bool:
    """It wrote, and neither the answer nor the page says that this failed."""
    writes = [reply for reply in step.replies if reply.wrote and reply.resource != "ping"]
    answered = [reply for reply in writes if "ABORTED" not in reply.error]
    # A form that the app refuses usually comes back, as a page with status 200.
    came_back = any(reply.top_level and reply.status == 200 for reply in writes) and not says_done(step)
    return bool(answered) and all(200 <= r.status < 400 for r in answered) and not (came_back or complains(step))


def entries_of(step: Step) -> list[Step]:
    """The steps that filled in a form just before this one, oldest first."""
    return list(takewhile(lambda earlier: earlier.action.kind in ENTRY_KINDS, reversed(step.earlier)))[::-1]


def marks_in(steps: list[Step]) -> list[str]:
    return list(dict.fromkeys(MARK.findall(" ".join(text for s in steps for text in s.action.typed))))


def back_to(step: Step, earlier: Step) -> Step:
    """One of the step's earlier steps, with its own history."""
    return earlier.model_copy(update={"earlier": tuple(s for s in step.earlier if s.number < earlier.number)})


def text_of(page: Page) -> str:
    return "\n".join((*page.lines, *(control.value for control in page.controls)))


def rows_of(page: Page, component: str) -> list[Row]:
    return [row for listing in page.listings if listing.component == component for row in listing.rows]


def row_holding(page: Page, control: Control) -> tuple[Listing, Row] | None:
    squeezed = "".join(control.row.lower().split())

    def share(row: Row) -> int:
        cells = ["".join(cell.lower().split()) for cell in row.cells]
        return sum(len(cell) if cell in squeezed else -len(cell) for cell in cells)

    rows = [(listing, row) for listing in page.listings for row in listing.rows if share(row) > 0]
    return max(rows, key=lambda found: share(found[1]), default=None)


def name_of(row: Row) -> str:
    """The text by which a reader would find the row."""
    mark = MARK.search(row.text)
    return mark[0] if mark else next((cell for cell in row.cells if re.search(r"[^\W\d]{3}", cell)), row.text)[:80]


def shows_part(page: Page) -> bool:
    """The page's lists may go on elsewhere."""
    paged = any(not c.is_field and (_PAGER.match(words(c.name)) or c.name in tuple("»›>→")) for c in page.controls)
    return paged or any(listing.cut for listing in page.listings) or any(map(_PART_OF_MORE.search, page.lines))
