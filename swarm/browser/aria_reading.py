"""Reading a page's accessibility tree, for every mode. `aria.py` says it in words."""

import contextlib
from collections.abc import Callable, Iterable
from typing import Any

import playwright.async_api as pw

from swarm.browser.aria import Node, flattened
from swarm.browser.plain_find import frames_of
from swarm.browser.scripts import HELPERS
from swarm.browser.visit import Visit
from swarm.records.secrets import MASK

_TREE_MS = 10_000
_PASSWORDS = f"{HELPERS}?.elements().filter(e => e.type === 'password' && e.value).map(e => e.value) ?? []"


async def tree_of(visit: Visit) -> list[Any]:
    """It shows what a password field holds."""
    return list(await visit.tab.aria_snapshot_json(mode="ai", timeout=_TREE_MS))


async def passwords_on(visit: Visit) -> list[str]:
    typed: list[str] = []
    for frame in frames_of(visit):
        with contextlib.suppress(pw.Error):
            typed += await frame.evaluate(_PASSWORDS)
    return typed


async def nodes_of(visit: Visit, masked: Callable[[str], str], passwords: Iterable[str]) -> list[Node]:
    hidden = {" ".join(password.split()) for password in passwords} - {""}
    return list(flattened(await tree_of(visit), lambda text: MASK if text in hidden else masked(text)))
