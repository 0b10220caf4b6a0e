"""Whether a page has arrived. Until then everything is absent from it, so absence proves nothing."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from swarm.browser.visit import Visit

# Kept tests ask the same, with the same selectors. The last match of CONTENT is the innermost.
CONTENT = "body, main:not([hidden]), [role=main]:not([hidden])"
BUSY = "[aria-busy=true]:visible, [role=progressbar]:not([aria-valuenow]):visible"
# No text, or only the few words of a page that is loading, in any language.
NOTHING_YET = r"^\s*(.{0,30}(…|\.\.\.))?\s*$"


async def why_not_arrived(visit: "Visit") -> str:
    texts = await visit.tab.locator(CONTENT).last.all_inner_texts()
    if re.search(NOTHING_YET, "".join(texts)):
        return "the page is still blank"
    is_busy = visit.page.spinners or await visit.tab.locator(BUSY).count()
    return "the page is still loading" if is_busy else ""


def awaits_answers(visit: "Visit") -> bool:
    return bool(set(visit.lane.carrying) - dict(visit.lane.answered).keys())
