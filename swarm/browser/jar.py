"""What a context is known by: its cookies and its storage."""

import contextlib
import json
from collections.abc import Callable
from typing import Any, cast

import playwright.async_api as pw

from swarm.browser.scripts import SEED_SESSION_STORAGE
from swarm.records.saved_login import State

_READ = "[{...localStorage}, {...sessionStorage}]"
_WRITE = "([local, session]) => void [Object.assign(localStorage, local), Object.assign(sessionStorage, session)]"


async def session_storage_of(tab: pw.Page) -> dict[str, dict[str, str]]:
    origin, items = await tab.evaluate("[location.origin, {...sessionStorage}]")
    return {origin: items}


def with_session_storage(state: State, by_origin: dict[str, dict[str, str]]) -> State:
    origins = {each["origin"]: each for each in state["origins"]}
    for origin, items in by_origin.items():
        if items:
            stored = origins.get(origin, {"origin": origin, "localStorage": []})
            origins[origin] = stored | {"sessionStorage": [{"name": n, "value": v} for n, v in items.items()]}
    return state | {"origins": list(origins.values())}


class Jar:
    def __init__(self, context: pw.BrowserContext, tab: Callable[[], pw.Page]) -> None:
        self._context, self._tab = context, tab
        self._cookies: Any = []
        self._storage: Any = [{}, {}]
        self._seeding = contextlib.AsyncExitStack()

    async def seed(self, state: State) -> None:
        origins = [each for each in state.get("origins", ()) if each.get("sessionStorage")]
        if origins:
            script = await self._context.add_init_script(f"({SEED_SESSION_STORAGE})({json.dumps(origins)})")
            await self._seeding.enter_async_context(script)

    async def load(self, state: State) -> None:
        await self._context.set_storage_state(cast(pw.StorageState, state))
        await self.seed(state)

    async def state(self) -> State:
        state = dict(await self._context.storage_state(indexed_db=True))
        return with_session_storage(state, await session_storage_of(self._tab()))

    async def empty(self) -> None:
        await self._seeding.aclose()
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
