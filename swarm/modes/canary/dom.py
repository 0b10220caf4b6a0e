"""Reads a page's claims, and which of the manifest's surfaces are on it."""

from collections.abc import Sequence
from importlib.resources import files
from typing import Any

import playwright.async_api as pw

from swarm.browser.observe import resolve
from swarm.browser.scripts import HELPERS
from swarm.modes.canary.files import composed
from swarm.modes.canary.ledger import DomClaim
from swarm.modes.canary.manifest import Surface

MAX_CLAIMS = 2000
_LOCATED = f"({HELPERS}.located ??= [])"
_LOCATE = f"(elements, surface) => ({_LOCATED}[surface] = new Set(elements)).size"
_SCRIPT = (files(__package__) / "claims.js").read_text("utf-8")
_READ = f"claimants => ({_SCRIPT})(claimants, {HELPERS}, {MAX_CLAIMS}, {_LOCATED})"


async def read_page(tab: pw.Page, surfaces: Sequence[Surface]) -> tuple[list[DomClaim], list[bool]]:
    """Up to one claim more than the limit, and whether each surface's locator matches anything."""
    present = [bool(await resolve(tab, each.locator).evaluate_all(_LOCATE, n)) for n, each in enumerate(surfaces)]
    found = await tab.locator("[data-engine-claim]").evaluate_all(_READ)
    return [_claim(each) for each in found], present


def _claim(found: dict[str, Any]) -> DomClaim:
    tidy = {name: composed(value) if isinstance(value, str) else value for name, value in found.items()}
    freshness = found["freshness"] if found["freshness"] in ("current", "stale") else "absent"
    return DomClaim.model_validate(tidy | {"freshness": freshness, "scope": tidy["scope"] or None})
