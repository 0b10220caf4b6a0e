"""What a plainly worded claim asserts, in a form that a kept test can assert too."""

from typing import Literal

from swarm.records.actions import Action, Locator
from swarm.records.base import Record

Matcher = Literal[
    "to_be_visible", "to_be_enabled", "to_be_checked", "to_be_focused", "to_have_value", "to_have_url", "to_have_title",
    "to_have_text", "to_have_count",
]  # fmt: skip


class Assertion(Record):
    """One Playwright assertion, in no language: expect(SUBJECT).[not_]MATCHER(ARGUMENT).

    With `locator`, SUBJECT is that. With `text`, it is the page, then each of `frames`, then `within`, then, if there
    is a `row`, the RECORD_ROWS that hold it, then the first visible get_by_text(text). Otherwise it is the page.
    ARGUMENT is `expected`, for the to_have_ matchers.
    """

    matcher: Matcher
    negated: bool = False
    locator: Locator | None = None
    text: str = ""
    frames: tuple[str, ...] = ()
    within: str = ""
    row: str = ""
    expected: str = ""
    # `text` or `expected` is a regular expression that ignores case, and reads the same in Python and JavaScript.
    is_pattern: bool = False
    # How long it may take, if not the usual time.
    seconds: float | None = None


class Move(Record):
    """An action that landed, or an assertion that was tried."""

    action: Action | None = None
    assertion: Assertion | None = None
    # What the page showed, if that is not what the spec says.
    instead: str = ""
