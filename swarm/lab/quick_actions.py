"""The controls that change one of our records with a single press, in its row or on its page."""

from collections.abc import AsyncIterator, Container, Iterable

from swarm.lab.app import App
from swarm.lexicon import says
from swarm.records.experiments import OwnRecord
from swarm.records.steps import Control
from swarm.records.urls import record_path, short_url

_NOT_QUICK = ("delete", "edit", "view", "create", "cancel", "another", "menu")


async def quick_actions(app: App, record: OwnRecord, most: int) -> AsyncIterator[str]:
    """Presses each in turn, and yields its name if the app was asked to change something."""
    tried: set[str] = set()
    for on_page in (False, True):
        while len(tried) < most * (1 + on_page):
            row = await app.lists.find(record.mark) if app.things.listing and not on_page else None
            is_at_hand = row or (on_page and await app.reach.page(record))
            if not (is_at_hand and app.reach.owns(record, row)):
                break
            if not (control := (button_in_row if row else _button_on_page)(app, record, tried)):
                break
            tried.add(_label(control))
            step = await (app.rows.press(row, record.mark, control, "act") if row else app.steps.press(control, "act"))
            app.steps.is_stale = True
            if step.wrote or (step.loaded and step.loaded.asked_url != step.loaded.url):
                yield f'"{_label(control)}"'


def button_in_row(app: App, record: OwnRecord, tried: Container[str] = ()) -> Control | None:
    offered = app.steps.page.controls_in(row) if (row := app.lists.row(record.mark)) else []
    return _first_quick(app, record, (c for c in offered if c.tag == "button" or "?" in c.href), tried)


def _button_on_page(app: App, record: OwnRecord, tried: Container[str]) -> Control | None:
    page, own = app.steps.page, record_path(app.steps.page.url)
    offered = (
        c
        for c in page.controls
        if (own and c.href.startswith(own) and c.href.partition("#")[0] != page.url) or (c.submits and not c.row)
    )
    return _first_quick(app, record, offered, tried)


def _first_quick(app: App, record: OwnRecord, offered: Iterable[Control], tried: Container[str]) -> Control | None:
    def is_quick(control: Control) -> bool:
        is_new = _label(control) not in tried and not (control.is_field or control.covered or control.in_chrome)
        has_fields = control.submits and app.steps.page.fields(control.form)
        worded = any(says(concept, control.name, short_url(control.href)) for concept in _NOT_QUICK)
        return is_new and not (
            has_fields or worded or record.mark in control.name or app.steps.walker.verdict(control).reason
        )

    return next(filter(is_quick, offered), None)


def _label(control: Control) -> str:
    return control.name or control.href.rstrip("/").rpartition("/")[2] or control.component
