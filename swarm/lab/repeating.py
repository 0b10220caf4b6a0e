"""Holds back the request that an act would write with, and sends it later, as whoever is logged in then."""

from collections.abc import Awaitable, Callable
from importlib.resources import files
from typing import Any

import playwright.async_api as pw

from swarm.browser.visit import Visit
from swarm.gate.intent import intent_of
from swarm.lab.stepper import Stepper
from swarm.records.actions import Action

_SCRIPT = (files("swarm.browser") / "repeating.js").read_text("utf-8")
REPEAT = Action(kind="repeat_write")
# With its account's tokens, so it is kept in memory alone.
Write = dict[str, Any]


async def held_write(stepper: Stepper, mark: str, act: Callable[[], Awaitable[object]]) -> Write:
    """The last write of `act` that carries `mark`. Empty if there is none, or the gate would have refused it."""
    visit, write = stepper.visit, Write()

    async def hold(route: pw.Route) -> None:
        request, body = route.request, route.request.post_data_buffer or b""
        intent, text = intent_of(request.method, request.url, request.headers, body), body.decode(errors="replace")
        if intent.kind != "write" or visit.lane.refusal(intent, request.headers):
            await route.fallback()
            return
        if mark in request.url + text:
            write.update(method=request.method, url=request.url, headers=request.headers, body=text)
        await route.fulfill(status=204)

    stepper.plan.append(Action(kind="hold_write", value=mark))
    await visit.context.route("**/*", hold)
    stepper.walker.holds_writes = True
    try:
        await act()
        if write:
            write["tokens"] = await visit.tab.evaluate(f"() => {{ {_SCRIPT}; return tokens() }}")
    finally:
        # A page that is left open might send it again.
        with stepper.recorded_as(Action(kind="keep_write")):
            await stepper.do(Action(kind="reload"))
        await visit.context.unroute("**/*", hold)
        stepper.is_stale, stepper.walker.holds_writes = True, False
    return write


async def repeat(visit: Visit, write: Write, by_its_maker: bool) -> list[str]:
    """Returns the tokens that the request had, and that this account has nothing in place of."""
    authorization = (await visit.credentials_for(write["url"])).get("Authorization")
    if authorization == write["headers"].get("authorization") and not by_its_maker:
        authorization = None
    # The guard cleared it when it was made, for a record of ours.
    visit.lane.may_delete = True
    try:
        script = f"write => {{ {_SCRIPT}; return repeat(write) }}"
        lacking: list[str] = await visit.tab.evaluate(script, write | {"authorization": authorization})
    finally:
        visit.lane.may_delete = False
    return lacking
