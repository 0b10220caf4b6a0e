"""Lets a person sign in, in a window of their own, and takes the state that results."""

import asyncio
import contextlib
from collections.abc import Callable

import playwright.async_api as pw

from swarm.browser.jar import session_storage_of, with_session_storage
from swarm.records.base import CouldNotAudit
from swarm.records.saved_login import State
from swarm.records.text import first_line

_POLL_SECONDS = 0.25


async def sign_in_by_hand(context: pw.BrowserContext, url: str, is_done: Callable[[], bool]) -> State:
    """Ends when `is_done`, or when the last tab is closed."""
    tab = await context.new_page()
    try:
        await tab.goto(url, wait_until="commit")
    except pw.Error as error:
        reason = first_line(error.message, 200)
        raise CouldNotAudit(f"{url} did not load ({reason}). Check that the app is running.") from None
    # It goes with its tab, so it is copied while that is open.
    session_storage: dict[str, dict[str, str]] = {}
    while context.pages:
        is_last_look = is_done()
        for each in context.pages:
            with contextlib.suppress(pw.Error):
                session_storage |= await session_storage_of(each)
        if is_last_look:
            break
        await asyncio.sleep(_POLL_SECONDS)
    try:
        return with_session_storage(dict(await context.storage_state(indexed_db=True)), session_storage)
    except pw.Error:
        raise CouldNotAudit("The browser ended before the login was read. Leave it open, and press Enter.") from None
