"""Sets a field by real input, one adapter for each kind of widget. `inputs.js` finds them, `reading.js` reads them.

An adapter returns the plain actions that it took, so a replay or an exported test needs no adapter.
"""

import asyncio
import contextlib
import json
from collections.abc import Awaitable, Callable

import playwright.async_api as pw

from swarm.browser.act import perform
from swarm.browser.scripts import HELPERS
from swarm.lexicon import says
from swarm.records.actions import Action, ActionKind, Locator
from swarm.records.content import Input
from swarm.records.text import MARK

# For a combobox, whose options are not known before it opens, a blank stands for any of them.
Entry = tuple[Input, tuple[str, ...]]
_OPTION = (
    "[role=option],[role=listbox] li,[id*=-option-],[class*=select-item-option][title],"
    ":is([class*=menu],[class*=dropdown]) li"
)
_OPTION_POLLS = 12
# Editors copy their text to the form a moment after the last key.
_EDITOR_SECONDS = "0.4"


class _Widget:
    def __init__(self, tab: pw.Page, field: Input) -> None:
        self.tab, self.field = tab, field
        self.taken: list[Action] = []

    async def do(
        self, kind: ActionKind, css: str = "", nth: int | None = None, told: bool = True, **more: object
    ) -> None:
        target = Locator(by="css", value=css, nth=nth) if css else None
        label = f'"{self.field.name}"' if told else ""
        action = Action.model_validate({"kind": kind, "target": target, "label": label} | more)
        await perform(self.tab, action)
        self.taken.append(action)

    async def value(self) -> list[str]:
        found = self.tab.locator(f"css={self.field.css}")
        return list(await found.evaluate_all(f"all => {HELPERS}.read(all, ['field'])"))

    async def options(self, polls: int, is_shut: bool = False) -> list[dict[str, str]]:
        for _ in range(polls):
            found: list[dict[str, str]] = await self.tab.evaluate(
                f"how => {HELPERS}.openOptions(how)", [_OPTION, is_shut]
            )
            if found or polls == 1:
                return found
            await asyncio.sleep(0.08)
        return []


async def _text(widget: _Widget, value: tuple[str, ...]) -> None:
    text = "".join(value)
    await widget.do("fill", widget.field.css, value=text)
    if widget.field.type == "text" and text[:1].isdigit():
        # Pickers and masks take a value when the focus leaves.
        await widget.do("press", told=False, value="Tab")


async def _tick(widget: _Widget, value: tuple[str, ...]) -> None:
    if bool(value) != bool(widget.field.value):
        await _toggle(widget, "check" if value else "uncheck", widget.field.css)


async def _radio(widget: _Widget, value: tuple[str, ...]) -> None:
    group = f"input[type=radio][name={json.dumps(widget.field.key)}]"
    await _toggle(widget, "check", f"{group} >> nth={widget.field.options.index(value[0])}")


async def _toggle(widget: _Widget, kind: ActionKind, css: str) -> None:
    try:
        # By the keyboard, since a picker that is still open may cover it.
        await widget.do(kind, css, via="keyboard")
    except pw.Error:
        await widget.do("click", f"{css} >> xpath=..")


async def _select(widget: _Widget, value: tuple[str, ...]) -> None:
    if widget.field.type != "dual":
        await widget.do("select", widget.field.css, choices=value)
        return
    for choice in (each for each in value if each in widget.field.options):
        await widget.do("double_click", f"{widget.field.css} option:text-is({json.dumps(choice, ensure_ascii=False)})")


async def _combobox(widget: _Widget, value: tuple[str, ...]) -> None:
    field, had = widget.field, list(widget.field.value)
    await widget.options(1, is_shut=True)
    for turn in range(len(value)):
        if not (turn and (offered := await widget.options(1))):
            # The key first: the input itself may be a few pixels wide, or covered by its placeholder.
            if not field.surface:
                await widget.do("press", field.css, told=False, value="ArrowDown")
            if field.surface or not (offered := await widget.options(_OPTION_POLLS // 3)):
                await widget.do("click", field.surface or field.css, told=False)
                offered = await widget.options(_OPTION_POLLS)
        texts = [o["text"] for o in offered if not o["chosen"] and o["text"] not in had and o["text"].strip("-– ")]
        # A fresh app has none of our records to offer.
        texts = sorted((text for text in texts if not says("create", text)), key=lambda text: bool(MARK.search(text)))
        texts = [text for text in texts if text.casefold() == value[turn].casefold()] if value[turn] else texts
        if not texts:
            break
        text = texts[min(1, len(texts) - 1)] if not MARK.search("".join(texts[:2])) else texts[0]
        css = f":is({_OPTION}):visible:has-text({json.dumps(text[:60], ensure_ascii=False)})"
        await widget.do("click", css, nth=-1, label=f'"{text}" in "{field.name}"')
        await asyncio.sleep(0.1)
        before, had = had, await widget.value()
        if (turn or before) and len(had) <= len(before):
            break
    if await widget.options(1):
        await asyncio.sleep(0.3)
        if await widget.options(1):
            await widget.do("press", told=False, value="Escape")


async def _picker(widget: _Widget, value: tuple[str, ...]) -> None:
    await widget.do("click", widget.field.css, told=False)
    day = f':is([role=gridcell],td,button,a,span,div):visible:text-is("{value[0]}")'
    await widget.do("click", day, nth=-1, label=f'day {value[0]} in "{widget.field.name}"')
    await widget.do("press", told=False, value="Tab")


async def _editor(widget: _Widget, value: tuple[str, ...]) -> None:
    await widget.do("click", widget.field.css, told=False)
    await widget.do("press", told=False, value="ControlOrMeta+a")
    await widget.do("press", told=False, value="Delete")
    if value:
        await widget.do("type", value=value[0])
    await widget.do("wait", told=False, value=_EDITOR_SECONDS)


async def _file(widget: _Widget, value: tuple[str, ...]) -> None:
    await widget.do("upload", widget.field.css, value=value[0])


_ADAPTERS: dict[str, Callable[[_Widget, tuple[str, ...]], Awaitable[None]]] = {
    "text": _text,
    "tick": _tick,
    "radio": _radio,
    "select": _select,
    "combobox": _combobox,
    "picker": _picker,
    "editor": _editor,
    "file": _file,
}


async def set_value(tab: pw.Page, field: Input, value: tuple[str, ...]) -> list[Action]:
    """A widget that will not be set keeps its value, and the caller goes by what it holds afterwards."""
    widget = _Widget(tab, field)
    with contextlib.suppress(pw.Error):
        # An earlier answer may have taken it away.
        if field.widget in ("text", "editor") and not await tab.locator(f"css={field.css}").first.is_visible():
            return []
        await _ADAPTERS[field.widget](widget, value)
    return widget.taken
