"""Part of no_console_errors: whether an error has taken the page with it."""

import re

from swarm import lexicon
from swarm.records.steps import Page, Step

# Chromium's words for what a policy has blocked. A page without these is only slow.
_ONLY_OF_LOOKS = re.compile(r"Loading the (font|image|stylesheet) |Applying inline style")
# An error boundary has a few words, perhaps a stack, and a way to try again.
_LINES_OF_A_BOUNDARY, _CONTROLS_OF_A_BOUNDARY = 12, 4


def is_blank(page: Page) -> bool:
    """The site's header and menu may still stand."""
    return not (page.lines or page.inputs or page.spinners or any(not c.in_chrome for c in page.controls))


def is_error_screen(page: Page, error: str = "") -> bool:
    controls = [control for control in page.controls if not control.in_chrome]
    is_bare = len(page.lines) <= _LINES_OF_A_BOUNDARY and len(controls) <= _CONTROLS_OF_A_BOUNDARY
    if not is_bare or any(field.shown and not field.in_chrome for field in page.inputs):
        return False
    quotes_the_error = any(len(line) > 15 and line in error for line in page.lines)
    return quotes_the_error or any(m.tone == "bad" for m in page.messages) or lexicon.says("trouble", *page.lines)


def what_is_left(step: Step, error: str) -> str:
    """Words for a page that has crashed; empty for one that has not."""
    page, before = step.page, step.before
    if not (page.is_html and page.status == 200 and step.settled) or step.action.fault:
        return ""
    if _ONLY_OF_LOOKS.match(error):
        return ""
    arrived = bool(step.loaded) or page.url != step.url_before
    # A complaint that joins a small page is no boundary: a boundary takes the page's place.
    if not arrived and 2 * len(set(before.lines) & set(page.lines)) >= len(set(before.lines)):
        return ""
    if step.loaded and not (page.came_empty or is_blank(page) or lexicon.says("trouble", *page.lines)):
        # The server may have sent it so: a notice is often laid out as an error page is.
        return ""
    return "goes blank" if is_blank(page) else "crashes to an error screen" if is_error_screen(page, error) else ""
