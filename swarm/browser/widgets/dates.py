"""Date fields: typed beside a calendar, chosen from one, or made of a segment for each part."""

import datetime
import json

from swarm.browser.widgets.handle import Value, Widget

ANY_DAY = "17"
_OPENING_SECONDS = 1.0


async def type_date(widget: Widget, text: str) -> None:
    """While its calendar is open, such a field shows even text that it has not understood."""
    await widget.do("fill", widget.field.css, value=text)
    await widget.press("Tab")
    await widget.do("wait", told=False, value="0.2")
    await _close_calendar(widget)
    if text and (held := await widget.value()) != (text,) and held in ((), widget.field.value):
        await pick_date(widget, (ANY_DAY if ANY_DAY not in widget.field.text else "18",))


async def pick_date(widget: Widget, value: Value) -> None:
    """`value` is a day of whatever month the calendar opens at. Of a whole date, too, only the day counts."""
    field = widget.field
    if field.type == "segments" and not field.surface:
        await _step_segments(widget)
        return
    await widget.do("click", field.surface or field.css, told=False)
    if await widget.until(lambda: widget.ask("hasCalendar"), _OPENING_SECONDS):
        await click_day(widget, "".join(value).rpartition("-")[2].lstrip("0"))
    else:
        widget.give_up("no calendar opened")


async def click_day(widget: Widget, wanted: str) -> None:
    # A calendar that allows no past, or no future, still allows today.
    for day in (wanted, str(datetime.date.today().day)):
        css = f":visible:text-is({json.dumps(day)})"
        if (place := await widget.place_among(css, "dayAmong")) is not None:
            await widget.do("click", css, nth=place, label=f'day {day} in "{widget.field.name}"')
            break
    else:
        widget.give_up("its calendar offered no day")
    await _close_calendar(widget)


async def _close_calendar(widget: Widget) -> None:
    async def is_closed() -> bool:
        return not await widget.ask("hasCalendar")

    if await widget.until(is_closed, 0.5):
        return
    # Escape might close the dialog that the form is in.
    if heading := await widget.ask("headingOfDialog"):
        await widget.do("click", heading, told=False)
    else:
        await widget.press("Escape")
    await widget.until(is_closed, 0.5)


async def _step_segments(widget: Widget) -> None:
    segments = f"{widget.field.css} [role=spinbutton]"
    for place in range(await widget.find(segments).count()):
        await widget.do("press", segments, nth=place, value="ArrowUp")
