"""What a context is known by: its cookies and its storage."""

import contextlib
from collections.abc import Callable
from typing import Any

import playwright.async_api as pw

_READ = "[{...localStorage}, {...sessionStorage}]"
_WRITE = "([local, session]) => void [Object.assign(localStorage, local), Object.assign(sessionStorage, session)]"


class Jar:
    def __init__(self, context: pw.BrowserContext, tab: Callable[[], pw.Page]) -> None:
        self._context, self._tab = context, tab
        self._cookies: Any = []
        self._storage: Any = [{}, {}]

    async def empty(self) -> None:
        await self._context.clear_cookies()
        # An error page has no storage.
        with contextlib.suppress(pw.Error):
            await self._tab().evaluate("localStorage.clear(), sessionStorage.clear()")

    async def keep_copy(self) -> None:
        self._cookies, self._storage = await self._context.cookies(), await self._tab().evaluate(_READ)

    async def restore_copy(self) -> None:
        await self.empty()
        await self._context.add_cookies(self._cookies)
        with contextlib.suppress(pw.Error):
            await self._tab().evaluate(_WRITE, self._storage)
