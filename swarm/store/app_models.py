"""Looking up what was learned of an app."""

from contextlib import suppress

from swarm.records.appmodel import AppModel
from swarm.records.base import InputError, Record
from swarm.records.text import one_line
from swarm.records.urls import host_of, typed_url
from swarm.store import tables
from swarm.store.database import Store


class KeptModel(Record):
    target: str
    url: str
    as_of_ms: int
    app: AppModel


def one_model(store: Store, wanted: str) -> KeptModel:
    """`wanted` is a target's name or its address. It may be empty when the store has one model."""
    with store.reading() as connection:
        rows = connection.execute(tables.app_models.select().order_by(tables.app_models.c.target)).all()
    if not rows:
        raise InputError(f"{store.name} has no app model yet. A run learns one: swarm run URL")
    url = ""
    with suppress(ValueError):
        url = typed_url(wanted)
    found = (
        [row for row in rows if wanted in ("", row.target)]
        or [row for row in rows if row.url.rstrip("/") == url.rstrip("/")]
        or [row for row in rows if host_of(row.url) == host_of(url)]
    )
    if len(found) != 1:
        problem = "several app models that fit" if found else "no app model of that target"
        names = one_line(", ".join(row.target for row in found or rows), 500)
        raise InputError(f"{store.name} has {problem}. Give one of these names: {names}")
    return KeptModel(**found[0]._asdict())
