"""Fields whose choices show only once they are open: in a list, after a search, or in a dialog."""

import json
from functools import partial
from typing import NamedTuple

from swarm.browser.widgets.dates import ANY_DAY, click_day
from swarm.browser.widgets.handle import Value, Widget
from swarm.lexicon import says
from swarm.records.text import MARK, MARK_START, new_mark
from swarm.records.urls import route_of

_OPTION = (
    "[role=option],[role=listbox] li,[role=listbox] [role=listitem],[id*=-option-],[class*=select-item-option][title],"
    "[class*=-suggestion]:not([class*=-suggestions]),[data-selectable],"
    ":is([class*=menu],[class*=dropdown],[class*=suggest]) li,.menu > .item[data-value]"
)
_BOX_IN_FOCUS = ":is(input,textarea):focus"
# Common letters, and the start of the names that we give to records.
_SEARCHES = ("a", MARK_START, "e")
_KEY_SECONDS, _OPENING_SECONDS, _SEARCH_SECONDS = 0.3, 1.0, 0.9


class _Offer(NamedTuple):
    """What has come into view since the field was shut."""

    # Each has a `text`. An option says whether it is `chosen`, and a dialog's row has the `css` that chooses it.
    options: list[dict[str, str]]
    rows: list[dict[str, str]]
    has_calendar: bool
    has_dialog: bool
    is_expanded: bool
    takes_text: bool


async def choose(widget: Widget, value: Value) -> None:
    field = widget.field
    if field.type == "lookup" and not widget.may_choose(field.text):
        return
    if field.type == "tags":
        await _add_tags(widget, value)
        return
    await widget.ask("noteShut", _OPTION)
    # What the field holds may read otherwise than the option that was clicked.
    held, clicked = field.value, list[str]()
    for turn, wanted in enumerate(value):
        offer = await _open(widget)
        if offer.has_calendar:
            await click_day(widget, ANY_DAY if ANY_DAY not in field.text else "18")
            return
        if offer.rows and not offer.options:
            await _choose_in_dialog(widget, offer, wanted)
            return
        text = _best(widget, offer.options, wanted, (*held, *clicked))
        if not (text or (turn and not wanted)) and offer.takes_text and wanted not in held:
            text = await _search(widget, wanted, held)
        if not text:
            if not turn and wanted not in held:
                is_the_only = held and offer.options and not wanted
                widget.give_up("it offered no other choice" if is_the_only else "it offered nothing to choose")
            break
        clicked.append(text)
        before, held = held, await _click_option(widget, text, held)
        if (turn or before) and len(held) <= len(before):
            break
    await _shut(widget)


async def offered_by(widget: Widget) -> list[str]:
    await widget.ask("noteShut", _OPTION)
    offer = await _open(widget)
    await _shut(widget)
    return [each["text"] for each in offer.options]


async def _add_tags(widget: Widget, value: Value) -> None:
    await widget.ask("noteShut", _OPTION)
    for tag in (each or new_mark() for each in value if each not in widget.field.value):
        await widget.do("fill", widget.field.css, value=tag)
        await widget.press("Enter")
        # One that asks the server first takes the tag only from its suggestions.
        is_left_there = tag in await widget.locator.evaluate_all("all => all.map(each => each.value)")
        if is_left_there and await widget.until(partial(_offers, widget, tag), _SEARCH_SECONDS):
            await widget.press("Enter")
    await _shut(widget)


async def _offers(widget: Widget, text: str) -> bool:
    return any(text in option["text"] for option in (await _look(widget)).options)


async def _look(widget: Widget) -> _Offer:
    return _Offer(**await widget.ask("offerOf", _OPTION))


async def _open(widget: Widget) -> _Offer:
    # A list that fades in is there, gone and there again, so the look that saw it counts.
    async def opened() -> _Offer | None:
        offer = await _look(widget)
        return offer if offer.options or offer.rows or offer.has_calendar else None

    field = widget.field
    # A list that takes several choices may stay open after one.
    if widget.taken and await opened() and not await widget.until(lambda: _is_shut(widget), 0.4):
        return await _look(widget)
    if not field.surface and field.type != "lookup":
        # The key first: the input itself may be a few pixels wide, or covered by its placeholder.
        await widget.do("press", field.css, told=False, value="ArrowDown")
        if seen := await widget.until(opened, _KEY_SECONDS):
            return seen
    offer = await _look(widget)
    if not (offer.is_expanded or offer.has_dialog):
        await widget.do("click", field.surface or await widget.ask("clickableOf"), told=False)
    return await widget.until(opened, _OPENING_SECONDS) or await _look(widget)


def _best(widget: Widget, offered: list[dict[str, str]], wanted: str, held: Value) -> str:
    texts = [each["text"] for each in offered if not each.get("chosen") and each["text"].strip("-– ")]
    texts = [text for text in texts if text not in held and widget.may_choose(text)]
    if wanted:
        return next((text for text in texts if text.casefold() == wanted.casefold()), "")
    texts = [text for text in texts if not says("create", text) and text not in _SEARCHES]
    # A fresh app has none of our records to offer, and the first choice often stands for none.
    lasting = [text for text in texts if not MARK.search(text)]
    return lasting[:2][-1] if lasting else "".join(texts[:1])


async def _search(widget: Widget, wanted: str, held: Value) -> str:
    async def found() -> str:
        return _best(widget, (await _look(widget)).options, wanted, held)

    place = f"{route_of(widget.tab.url)} {widget.field.key}"
    # Since then, only a record of ours is likely to have been added.
    searches = (MARK_START,) if place in widget.searched_in_vain else _SEARCHES
    for turn, letters in enumerate([wanted] if wanted else searches):
        # A library may hand its box the focus by a timer, which a replay's keys would overtake.
        await widget.do("press", "" if turn else _BOX_IN_FOCUS, told=False, value="ControlOrMeta+a")
        if wanted:
            await widget.do("type", told=False, value=wanted)
        else:
            for letter in letters:
                await widget.press(letter)
        if text := await widget.until(found, _SEARCH_SECONDS):
            return text
    if not (wanted or held):
        widget.searched_in_vain.add(place)
    await _shut(widget)
    await widget.press("Tab")
    if await widget.value() == (letters,):
        # Left there, it would be read as the field's value.
        await widget.do("fill", widget.field.css, told=False, value="".join(held[:1]))
    return ""


async def _click_option(widget: Widget, text: str, held: Value) -> Value:
    """Returns what the field then holds."""
    css = f":is({_OPTION}):visible:has-text({json.dumps(text[:60], ensure_ascii=False)})"
    if (place := await widget.place_among(css, "optionAmong", text)) is None:
        widget.give_up("its options went away")
        return held
    await widget.do("click", css, nth=place, label=f'"{text}" in "{widget.field.name}"')
    return await _changed_from(widget, held)


async def _changed_from(widget: Widget, held: Value) -> Value:
    async def has_changed() -> bool:
        return await widget.value() not in (held, ())

    await widget.until(has_changed, 0.5)
    return await widget.value()


async def _choose_in_dialog(widget: Widget, offer: _Offer, wanted: str) -> None:
    held = widget.field.value
    rows = [row for row in offer.rows if not set(held) & set(row["cells"]) and widget.may_choose(row["control"])]
    text = _best(widget, [row for row in rows if not wanted or wanted in row["cells"]], "", held)
    if text:
        enabled = {button["css"] for button in await widget.ask("buttonsOfDialog")}
        css = next(row["css"] for row in rows if row["text"] == text)
        await widget.do("click", css, label=f'"{text[:60]}" in "{widget.field.name}"')
        if not await widget.until(lambda: _is_shut(widget), 0.5):
            await _confirm(widget, enabled)
    await _shut(widget)
    if await _changed_from(widget, held) == held:
        widget.give_up("nothing could be chosen in its dialog")


async def _confirm(widget: Widget, enabled_before: set[str]) -> None:
    def likelihood(button: dict[str, str]) -> int:
        name = button["name"] or button["hints"]
        if says("cancel", name) or says("create", name) or not widget.may_choose(name):
            return 0
        is_named = any(says(concept, name) for concept in ("save", "confirm", "choose"))
        return 2 * is_named + (button["css"] not in enabled_before)

    best = max(await widget.ask("buttonsOfDialog"), key=likelihood, default=None)
    if best and likelihood(best):
        await widget.do("click", best["css"], told=False)


async def _is_shut(widget: Widget) -> bool:
    offer = await _look(widget)
    # What is chosen may stay in view as options.
    return not (any(not each["chosen"] for each in offer.options) or offer.has_dialog or offer.is_expanded)


async def _shut(widget: Widget) -> None:
    async def has_faded() -> bool:
        offer = await _look(widget)
        return not (offer.options or offer.has_dialog or offer.is_expanded)

    # Escape with nothing open would close the dialog that the form is in.
    if not await widget.until(lambda: _is_shut(widget), 0.5):
        await widget.press("Escape")
        await widget.until(has_faded, 0.5)
