"""Part of no_leaked_internals: a page's heading spells a name as the link to it did."""

import contextlib
import html
import string
from collections.abc import Callable, Iterator
from urllib.parse import unquote

from swarm.checks.check import Snippet
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Step
from swarm.records.urls import route_of

GARBLED = "garbled heading"


def _without_mojibake(text: str) -> str:
    for encoding in ("cp1252", "latin-1"):
        with contextlib.suppress(UnicodeError):
            return text.encode(encoding).decode()
    return text


_REPAIRS: dict[str, Callable[[str], str]] = {
    "percent-encoded": unquote,
    "escaped twice": html.unescape,
    "in the wrong encoding": _without_mojibake,
}


def judge(step: Step) -> Iterator[Violation]:
    link, page = step.control, step.page
    if not (link and link.name and page.url != step.url_before and page.status == 200) or step.wrote:
        return
    for heading in (*page.headings, page.title):
        if found := _garbled(heading, link.name):
            word, how = found
            yield Violation(
                cause=(GARBLED, f"{how} on {route_of(page.url)}"),
                severity=Severity.IMPORTANT,
                summary=f'The heading "{heading}" is {how}',
                observed=f'The link reads "{link.name}", and the page that it opens is headed "{heading}".',
                expected="The heading spells the name as the link does.",
                needs_action=True,
                facts={"word": word},
            )
            return


def _garbled(heading: str, name: str) -> tuple[str, str] | None:
    # An address is rightly shown encoded.
    for word in (word for word in heading.split() if word not in name and "://" not in word):
        for how, repair in _REPAIRS.items():
            mended = repair(word)
            # The word may be a path that ends in the name.
            is_the_name = (mended.strip(string.punctuation + "“”„«»") or mended) in name or name in mended
            if mended != word and mended.strip() and is_the_name and name not in heading:
                return word, how
    return None


def snippet(violation: Violation) -> Snippet:
    return Snippet(
        "headings = [page.title(), *page.locator('h1, h2').all_text_contents()]\n"
        f"assert not [heading for heading in headings if {violation.facts['word']!r} in heading]"
    )
