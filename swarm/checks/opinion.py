"""The part of a model's finding that code can check: the words that it cites, and its assertion."""

import re
from collections.abc import Mapping

from swarm.checks.check import Snippet
from swarm.records.findings import Opinion, Violation
from swarm.records.text import MADE_UP
from swarm.records.urls import route_of

# With what the fields hold, which a person reads as part of the page.
PAGE_TEXT = (
    "() => [document.body?.innerText ?? '', ...[...document.querySelectorAll('textarea, input:not([type=password], "
    "[type=checkbox], [type=radio])')].filter(e => e.checkVisibility()).map(e => e.value)].join(' ')"
)
_SHORTEST_QUOTE = 2
_VARYING = re.compile(rf"\d+|{MADE_UP.pattern}")


def cause(url: str, quote: str) -> tuple[str, ...]:
    """From the page's words alone, so that a model's wording does not make a new finding."""
    return "opinion", route_of(url), _VARYING.sub("#", _plain(quote))


def is_in(words: str, text: str) -> bool:
    return len(_plain(words)) >= _SHORTEST_QUOTE and _plain(words) in _plain(text)


def holds(opinion: Opinion, page_text: str) -> bool:
    assertion = opinion.assertion
    return not assertion or (_plain(assertion.text) in _plain(page_text)) == assertion.shows


def is_borne_out(opinion: Opinion, page_text: str) -> bool:
    return is_in(opinion.quote, page_text) and not holds(opinion, page_text)


def renamed(violation: Violation, names: Mapping[str, str]) -> Violation:
    """For a replay, which makes up other names than the finder did."""
    return Violation.model_validate_json(MADE_UP.sub(lambda m: names.get(m[0], m[0]), violation.model_dump_json()))


def snippet(violation: Violation) -> Snippet:
    assertion = violation.opinion and violation.opinion.assertion
    assert assertion
    return Snippet(
        f"shown = ' '.join(page.evaluate({PAGE_TEXT!r}).lower().split())\n"
        f"assert {_plain(assertion.text)!r} {'in' if assertion.shows else 'not in'} shown"
    )


def _plain(text: str) -> str:
    return " ".join(text.lower().split())
