"""What a plainly worded claim asserts, in a form that a kept test can assert too."""

from typing import Any, Literal

from pydantic import model_validator

from swarm.records.actions import Action, Locator
from swarm.records.base import Record

Matcher = Literal[
    "to_be_visible", "to_be_enabled", "to_be_checked", "to_be_focused", "to_have_value", "to_have_url", "to_have_title",
    "to_have_text", "to_have_count",
]  # fmt: skip


def shown_text(text: str, **place: Any) -> Locator:
    """The first visible element that holds `text`."""
    return Locator(by="text", value=text, match="part", row_kind="record", shown=True, nth=0, **place)


class Assertion(Record):
    """One Playwright assertion, in no language: expect(LOCATOR or page).[not_]MATCHER(EXPECTED)."""

    matcher: Matcher
    negated: bool = False
    locator: Locator | None = None
    expected: str = ""
    # `expected` is a regular expression, as a locator's pattern is.
    is_pattern: bool = False
    # How long it may take, if not the usual time.
    seconds: float | None = None

    @model_validator(mode="before")
    @classmethod
    def _with_text_as_locator(cls, given: Any) -> Any:
        """As the first release's spec workspaces hold it."""
        if not (isinstance(given, dict) and given.get("text")):
            return given
        place = {key: given[key] for key in ("frames", "within", "row") if key in given}
        match = "pattern" if given.get("is_pattern") else "part"
        return given | {"locator": shown_text(given["text"], **place).but(match=match), "is_pattern": False}


class Move(Record):
    """An action that landed, or an assertion that was tried."""

    action: Action | None = None
    assertion: Assertion | None = None
    # What the page showed, if that is not what the spec says.
    instead: str = ""
