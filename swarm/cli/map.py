"""`swarm map`."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from rich.text import Text

from swarm.cli.options import Config, argument, switch
from swarm.cli.store import open_store
from swarm.cli.terminal import out, plain
from swarm.records.text import counted, day_of

if TYPE_CHECKING:
    from swarm.records.appmodel import Collection, FormModel, ListModel


def map_(
    target: Annotated[str, argument("TARGET", "The app's name or URL. Default: the only one in the store")] = "",
    as_json: Annotated[bool, switch("--json", "Print JSON.")] = False,
    journeys: Annotated[bool, switch("--journeys", "Print what a model taught, as a file of journeys.")] = False,
    config: Config = None,
) -> None:
    """Show what runs have learned of an app: its collections, their lists and forms, and its routes."""
    from swarm.store.app_models import one_model

    kept = one_model(open_store(config), target.strip())
    if as_json:
        print(json.dumps(kept.model_dump(mode="json"), indent=2))
        return
    app, taught = kept.app, [each for each in kept.app.taught if each.is_kept]
    if journeys:
        print("\n\n".join("\n".join([f"# {each.name}", *each.steps]) for each in taught))
        return
    size = f"{counted(len(app.collections), 'collection')}, {counted(len(app.routes), 'route')}"
    out.print(plain(f"{kept.target} at {kept.url}: {size}, as of {day_of(kept.as_of_ms)}", "bold"))
    names = {collection.key: collection.name for collection in app.collections}
    for collection in app.collections:
        parent = f" (in {names.get(collection.parent, collection.parent)})" if collection.parent else ""
        out.print(Text("\n") + plain(collection.name + parent, "bold"))
        for label, text in _facts(collection):
            if text:
                out.print(Text(f"  {label:<9}", "dim") + plain(text, limit=1000))
    for each in taught:
        out.print(Text("\n") + plain(f"{'Rule' if each.is_rule else 'Journey'} from a model: {each.name}", "bold"))
        for step in each.steps:
            out.print(Text("  ") + plain(step, limit=1000))
    if app.routes:
        out.print(Text("\nRoutes", "bold"))
    for route in sorted(app.routes):
        out.print(Text("  ") + plain(route))


def _facts(collection: "Collection") -> Iterator[tuple[str, str]]:
    if listing := collection.listing:
        yield "List", f"{listing.route}: {', '.join(filter(None, _abilities(listing)))}"
        yield "", ", ".join(filter(None, listing.columns))
    yield "Detail", collection.detail
    for label, form in (("Create", collection.create), ("Edit", collection.edit)):
        if form:
            yield label, f"{form.route}: {_standing(form)}"
            yield "", ", ".join(_fields(form))
    yield "Delete", ", ".join(collection.delete_controls)
    yield "Bulk", ", ".join(collection.bulk_controls)


def _abilities(listing: "ListModel") -> Iterator[str]:
    yield counted(listing.rows, "row")
    yield "pager" * listing.pager
    yield "search" * listing.search
    for verb, names in (("sorts", listing.sorts), ("filters", listing.filters)):
        yield f"{verb} by {' / '.join(names)}" * bool(names)


def _standing(form: "FormModel") -> str:
    if form.accepted:
        return f'saved with "{form.submit}"' if form.submit else "saved"
    return f"never accepted: {form.refusal}" if form.refusal else "not saved yet"


def _fields(form: "FormModel") -> Iterator[str]:
    for field in form.fields:
        kind = form.shapes.get(field.key) or field.type or field.widget
        yield f"{field.name} ({kind}{', several' * field.multiple}{', required' * field.required})"
