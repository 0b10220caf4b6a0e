"""Mutes by rule, which also cover findings that are yet to come."""

import sqlalchemy as sql

from swarm.records.triage import Mute
from swarm.store import tables
from swarm.store.database import Store, put


def stored_mutes(connection: sql.Connection, target: str) -> tuple[Mute, ...]:
    query = sql.select(tables.mutes.c.mute).filter_by(target=target).order_by(tables.mutes.c.selector)
    return tuple(map(Mute.model_validate, connection.scalars(query)))


def add_mute(store: Store, target: str, mute: Mute) -> None:
    with store.writing() as connection:
        put(
            connection,
            tables.mutes,
            {"target": target, "selector": mute.selector, "mute": mute.model_dump(mode="json")},
        )


def remove_mute(store: Store, target: str, selector: str) -> bool:
    """False if there was none."""
    with store.writing() as connection:
        return bool(connection.execute(tables.mutes.delete().filter_by(target=target, selector=selector)).rowcount)


def targets_in(store: Store) -> list[str]:
    with store.reading() as connection:
        query = sql.union(*(sql.select(table.c.target) for table in (tables.runs, tables.findings, tables.mutes)))
        return sorted(connection.scalars(query))
