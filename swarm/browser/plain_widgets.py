"""Typing into, or choosing in, a field that takes neither directly. The widget's adapter does it."""

from swarm.browser.observe import resolve
from swarm.browser.scripts import HELPERS
from swarm.browser.visit import Visit
from swarm.records.actions import Action, Locator
from swarm.records.content import Input

OFFER_CHOICES = ("combobox", "radio")
ADAPTED = (*OFFER_CHOICES, "picker", "editor")
# A library may give the role to a box around its field.
_REFS = f"all => all.map(e => [e, ...e.querySelectorAll(':scope[role=combobox] input')].map({HELPERS}.refFor))"


async def field_at(visit: Visit, locator: Locator) -> Input | None:
    found = await resolve(visit.tab, locator).evaluate_all(_REFS)
    return next((field for field in visit.page.inputs if len(found) == 1 and field.ref in found[0]), None)


async def takes_typing(visit: Visit, locator: Locator) -> bool:
    return bool(await resolve(visit.tab, locator).evaluate_all("all => all.some(e => e.matches(':read-write'))"))


async def widget_for(visit: Visit, action: Action) -> Input | None:
    """None if the action can be performed as it is."""
    if not action.target or action.kind not in ("fill", "select"):
        return None
    field = await field_at(visit, action.target)
    if not field or field.widget not in ADAPTED:
        return None
    return None if action.kind == "fill" and await takes_typing(visit, action.target) else field
