"""A field that narrows a list does something, even where no column shows what it goes by."""

from swarm.appmodel import relations
from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
from swarm.lab.counting import timeless
from swarm.lab.notebook import Seen
from swarm.lab.probing import probes_of, rows_with
from swarm.records.text import NO_MATCH

_MAX_FIELDS = 4


@experiment("Search and filter", needs=listed, cost=1.22)
async def a_filter_is_heeded(app: App) -> None:
    if not app.lists.model.asks:
        return
    await app.lists.open(rows=4)
    probes, views = await probes_of(app), dict[str, tuple[Seen, Seen]]()
    for name in [each for each in probes if app.focus in ("", each)][:_MAX_FIELDS]:
        # A field may exclude what it is given, and every row may have one of its values, but hardly each.
        for probe in probes[name]:
            await app.lists.open()
            before = await app.lists.rows()
            if not (rows := await rows_with(app, probe)) or timeless(rows) != timeless(before):
                break
        if rows and (timeless(rows) == timeless(before) or relations.differs(rows.texts, before.texts)):
            views[name] = rows, before
    idle_lines = [n for n, seen in views.items() if probes[n][0].value == NO_MATCH and seen[0].texts == seen[1].texts]
    if idle_lines[1:]:
        app.notebook.not_checked("Search and filter", f"{' and '.join(idle_lines)} may work only together")
    for name in (each for each in views if not (each in idle_lines and idle_lines[1:])):
        tried = ", ".join(f'"{probe.label}"' for probe in probes[name])
        rows, before = views[name]
        await app.expect(
            "Search and filter",
            relations.differs,
            rows,
            before,
            about=f"filter {name}",
            subject=name,
            focus=name,
            otherwise=f"the filter is ignored: {tried} each show the same {len(rows.texts)} rows as no filter",
            expected="A filter shows the rows that it names, and no others.",
        )
    await app.lists.open()
