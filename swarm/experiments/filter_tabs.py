"""The tabs that follow "All" above a list narrow it."""

import re
from itertools import takewhile

from swarm.appmodel import relations
from swarm.appmodel.routes import query_of
from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
from swarm.lab.notebook import Seen
from swarm.lexicon import is_word_for
from swarm.records.steps import Control

_MAX_TABS = 3


@experiment("Search and filter", needs=listed, cost=1.02)
async def tabs_narrow_the_list(app: App) -> None:
    if not app.lists.model.has_tabs:
        return
    await app.lists.open(rows=4)
    views: dict[str, Seen] = {}
    asked: list[set[tuple[str, str]]] = []
    everything = await app.lists.rows()
    for name in [tab.name for tab in _tabs(app)][:_MAX_TABS]:
        tab = next((each for each in _tabs(app) if each.name == name), None)
        if not tab or not ((step := await app.steps.press(tab, "read")).loaded or step.page.url != step.url_before):
            break
        await app.steps.until(lambda _: tuple(row.text for row in app.lists.shown.rows) != everything.texts, 1)
        views[name] = await app.lists.rows()
        asked.append(set(query_of(step.page.url)))
        if relations.differs(views[name].texts, everything.texts):
            break
    # Every row may be both mine and open, but none is both true and false, and hardly all are three things.
    are_opposite = len(asked) == 2 and {value.lower() for _, value in asked[0] ^ asked[1]} == {"true", "false"}
    last = next(reversed(views.values()), None)
    if last and (are_opposite or len(views) == _MAX_TABS or relations.differs(last.texts, everything.texts)):
        tried = ", ".join(f'"{name}"' for name in views)
        await app.expect(
            "Search and filter",
            relations.differs,
            last,
            everything,
            about="tabs",
            otherwise=f"the filter is ignored: {tried} each show the same {len(last.texts)} rows as no filter",
            expected="A filter shows the rows that it names, and no others.",
        )
    # An app may remember the tab.
    if views and (first := next((c for c in app.steps.page.controls if _is_for_all(c)), None)):
        await app.steps.press(first, "read")


def _is_for_all(control: Control) -> bool:
    return not (control.is_field or control.in_chrome or control.covered) and is_word_for("all", control.name)


def _tabs(app: App) -> list[Control]:
    """Ranges, such as "the last 7 days", may take in every row."""
    in_rows = app.lists.shown.controls
    controls = [control for control in app.steps.page.controls if control.ref not in in_rows]
    if (at := next((at for at, control in enumerate(controls) if _is_for_all(control)), None)) is None:
        return []
    run = takewhile(lambda c: c.component == controls[at].component and not _is_for_all(c), controls[at + 1 :])
    return [tab for tab in run if tab.name and not re.search(r"\d", tab.name)]
