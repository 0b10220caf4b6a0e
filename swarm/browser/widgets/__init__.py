"""Sets a field by real input, one adapter for each kind of widget. `inputs.js` finds them, `reading.js` reads them.

An adapter records the plain actions that it took, so a replay or an exported test needs no adapter.
Start at `set_value`.
"""

import json
from collections.abc import Awaitable, Callable

import playwright.async_api as pw

from swarm.browser.widgets.choices import choose
from swarm.browser.widgets.dates import pick_date, type_date
from swarm.browser.widgets.handle import Value, Widget
from swarm.records.actions import ActionKind
from swarm.records.content import ANY_CHOICE, Input

Entry = tuple[Input, Value]
# Editors copy their text to the form a moment after the last key.
_EDITOR_SECONDS = "0.4"


async def _text(widget: Widget, value: Value) -> None:
    if value == ANY_CHOICE:
        await choose(widget, value)
        return
    text = "".join(value)
    if widget.field.has_calendar:
        await type_date(widget, text)
        return
    await widget.do("fill", widget.field.css, value=text)
    if widget.field.type == "text" and await widget.is_under_a_dialog():
        # It only looks like a line to type in.
        await choose(widget, ANY_CHOICE)
    elif widget.field.type == "text" and text[:1].isdigit():
        # Masks take a value when the focus leaves.
        await widget.press("Tab")


async def _tick(widget: Widget, value: Value) -> None:
    if bool(value) != bool(widget.field.value):
        await _toggle(widget, "check" if value else "uncheck", widget.field.css)


async def _radio(widget: Widget, value: Value) -> None:
    if not value or value[0] not in widget.field.options:
        widget.give_up("it has no such choice")
        return
    await _toggle(widget, "check", f"{widget.field.surface} >> nth={widget.field.options.index(value[0])}")


async def _toggle(widget: Widget, kind: ActionKind, css: str) -> None:
    try:
        # By the keyboard, since a picker that is still open may cover it.
        await widget.do(kind, css, via="keyboard")
    except pw.Error:
        await widget.do("click", f"{css} >> xpath=..")


async def _select(widget: Widget, value: Value) -> None:
    if widget.field.type != "dual":
        # With no option selected, not even the blank one, a form leaves the field out, and the app keeps its value.
        await widget.do("select", widget.field.css, choices=value if value or widget.field.multiple else None)
        return
    for choice in (each for each in value if each in widget.field.options):
        await widget.do("double_click", f"{widget.field.css} option:text-is({json.dumps(choice, ensure_ascii=False)})")


async def _editor(widget: Widget, value: Value) -> None:
    await widget.do("click", widget.field.css, told=False)
    if await widget.value():
        await widget.press("ControlOrMeta+a")
        # Some editors hear of a new selection only after the key that made it.
        await widget.do("wait", told=False, value="0.1")
        await widget.press("Delete")
    if value:
        await widget.do("type", value=value[0])
    await widget.do("wait", told=False, value=_EDITOR_SECONDS)


async def _file(widget: Widget, value: Value) -> None:
    await widget.do("upload", widget.field.css, value=value[0])


_ADAPTERS: dict[str, Callable[[Widget, Value], Awaitable[None]]] = {
    "text": _text,
    "tick": _tick,
    "radio": _radio,
    "select": _select,
    "combobox": choose,
    "picker": pick_date,
    "editor": _editor,
    "file": _file,
}


async def set_value(widget: Widget, value: Value) -> None:
    """A widget that will not be set keeps its value, and the caller goes by what it holds afterwards."""
    field = widget.field
    try:
        # An earlier answer may have taken it away.
        if field.widget in ("text", "editor") and not await widget.is_shown():
            return
        if field.widget in ("combobox", "picker", "radio") and not await widget.can_be_worked():
            return
        await _ADAPTERS[field.widget](widget, value)
    except pw.Error:
        widget.give_up("it did not take the input")
