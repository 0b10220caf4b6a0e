"""Carrying out one action with real input events. Nothing is retried, and no other element is tried."""

import asyncio
import contextlib
import functools
import re
from collections.abc import Awaitable, Callable
from typing import cast

import playwright.async_api as pw

from swarm.browser.observe import resolve
from swarm.browser.scripts import HELPERS
from swarm.records.actions import FORGET_VIEWS, SCROLL, SCROLL_ON, Action, Locator, sample_file

_TIMEOUT_MS = 4000
_HUMAN_GAP_SECONDS = 0.12
TYPED_TYPES = ("text", "search", "email", "tel", "url", "password", "textarea")
_MAY_BE_WHOLE_ONLY = re.compile(r"#\w+|[\d.:eTW+-]*\d")


async def perform(tab: pw.Page, action: Action) -> None:
    """Returns once the input is delivered. The caller waits for what follows from it."""
    if action.kind == "fill" and action.value[1:] and await _selects_its_text(tab, action.target):
        await _replace_text(tab, tab.keyboard.insert_text, action.value, is_typed=True)
    elif action.target:
        await _operate(resolve(tab, action.target), action)
    elif action.kind == "fill_form":
        for part in action.parts:
            await perform(tab, part)
    elif action.kind == "type":
        await tab.keyboard.insert_text(action.value)
    elif action.kind == "goto":
        if action.fresh:
            await tab.evaluate(FORGET_VIEWS)
        if action.fresh and "#" in action.value:
            # Or the app would draw the page twice: once for the new hash, and once when it is loaded.
            await tab.goto("about:blank")
        await tab.goto(action.value, wait_until="commit", timeout=0)
    elif action.kind == "reload":
        await tab.reload(wait_until="commit", timeout=0)
    elif action.kind == "back":
        await tab.evaluate("void setTimeout(() => history.back())")
    elif action.kind == "press":
        await tab.keyboard.press(action.value)
    elif action.kind == "wait":
        await asyncio.sleep(float(action.value))
    elif action.kind == "tab_through":
        await tab.evaluate(f"{HELPERS}.tabStops.length = 0")
        for key in (*["Tab"] * int(action.value), "Escape", "Tab"):
            await tab.keyboard.press(key)
    elif action.kind == "rotate" and (size := tab.viewport_size):
        await tab.set_viewport_size({"width": size["height"], "height": size["width"]})
    elif action.kind == "heighten" and (size := tab.viewport_size):
        await tab.set_viewport_size({"width": size["width"], "height": int(action.value)})


async def _operate(target: pw.Locator, action: Action) -> None:
    match action.kind:
        case "fill":
            fill = functools.partial(target.fill, timeout=_TIMEOUT_MS)
            await _replace_text(target.page, fill, action.value, await _takes_a_part(target, action.value))
        case "select" if action.choices is None and not action.value:
            await target.select_option(value="", force=True, timeout=_TIMEOUT_MS)
        case "select" if action.choices is not None:
            # A library may have hidden the native list, and still listens to it.
            await target.select_option(label=list(action.choices), force=True, timeout=_TIMEOUT_MS)
        case "hover":
            await target.hover(timeout=_TIMEOUT_MS)
        case "scroll":
            await target.evaluate(SCROLL, float(action.value), timeout=_TIMEOUT_MS)
        case "drag" if action.onto:
            await target.drag_to(
                resolve(target.page, action.onto), steps=8, target_position={"x": 20, "y": 2}, timeout=_TIMEOUT_MS
            )
        case "follow":
            # It may lie in a menu that is shut, and its page's script may open it in a dialog.
            await target.dispatch_event("click", timeout=_TIMEOUT_MS)
        case "turn_page" if action.label == SCROLL_ON:
            await target.last.evaluate("row => row.scrollIntoView({behavior: 'instant'})", timeout=_TIMEOUT_MS)
        case "turn_page":
            found = await target.last.evaluate_handle(
                f"{HELPERS}.pagerControl", [action.value, action.label], timeout=_TIMEOUT_MS
            )
            if not (control := found.as_element()):
                raise pw.Error(f"the list has no {action.value} page")
            await control.click(timeout=_TIMEOUT_MS, no_wait_after=True)
        case "select":
            await target.select_option(label=action.value, timeout=_TIMEOUT_MS)
        case "upload":
            await target.set_input_files(cast(pw.FilePayload, sample_file(action.value)), timeout=_TIMEOUT_MS)
        case "press":
            await target.focus(timeout=_TIMEOUT_MS)
            await target.page.keyboard.press(action.value)
        case "double_click":
            await _click_twice(target)
        case "check" | "uncheck" if await target.is_checked(timeout=_TIMEOUT_MS) == (action.kind == "check"):
            pass
        case _:
            await _click(target, action)


async def _click(target: pw.Locator, action: Action) -> None:
    if action.via == "keyboard":
        await target.focus(timeout=_TIMEOUT_MS)
        # Were the control unable to take focus, the key would go to some other control.
        if not await target.evaluate("e => (e.control ?? e).matches(':focus')", timeout=_TIMEOUT_MS):
            raise pw.Error("the control does not take keyboard focus")
        await target.page.keyboard.press("Space" if action.kind in ("check", "uncheck") else "Enter")
    elif action.via == "touch":
        await target.tap(timeout=_TIMEOUT_MS)
    else:
        await target.click(timeout=_TIMEOUT_MS, no_wait_after=True)


async def _click_twice(target: pw.Locator) -> None:
    await target.hover(timeout=_TIMEOUT_MS)
    await target.evaluate(f"{HELPERS}.onlyClicksOn", timeout=_TIMEOUT_MS)
    # By the mouse alone: calls into the page would wait for the navigation that the first click starts.
    for count in (1, 2):
        await target.page.mouse.down(click_count=count)
        await target.page.mouse.up(click_count=count)
        await asyncio.sleep(_HUMAN_GAP_SECONDS)


async def _selects_its_text(tab: pw.Page, target: Locator | None) -> bool:
    """Readies a plain line as Playwright's `fill` would, in a third of the calls. False for any other field."""
    if target and target == Locator(by="css", value=target.value):
        # The document may be replaced meanwhile, and `fill` waits for the next.
        with contextlib.suppress(pw.Error):
            return bool(await tab.evaluate(f"{HELPERS}.selectLine", [target.value, TYPED_TYPES]))
    return False


async def _replace_text(tab: pw.Page, insert: Callable[[str], Awaitable[None]], text: str, is_typed: bool) -> None:
    # The last character is a real keystroke, for apps that listen to keys and not to input.
    if is_typed and text[-1:].isalnum() and text[-1].isascii():
        await insert(text[:-1])
        await tab.keyboard.press(text[-1])
    else:
        await insert(text)


async def _takes_a_part(target: pw.Locator, text: str) -> bool:
    """A date, a number or a colour is refused unless it is whole. To ask the field costs as much as to fill it."""
    return (
        not _MAY_BE_WHOLE_ONLY.fullmatch(text)
        or await target.evaluate("e => e.type", timeout=_TIMEOUT_MS) in TYPED_TYPES
    )
