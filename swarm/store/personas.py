"""The registry of personas, and their sessions."""

import sqlalchemy as sql

from swarm.findings.pairs import PairDiff
from swarm.findings.verdict import cap, worst
from swarm.records.base import InputError, Record
from swarm.records.persona_session import SessionReport, VerdictCap
from swarm.store.database import Store, put
from swarm.store.tables import persona_pairs, persona_sessions, personas

_HISTORY_LENGTH = 200


class Registered(Record):
    name: str
    app_url: str
    description: str
    app_name: str | None = None
    notes: str | None = None
    repo_name: str | None = None
    test_count: int = 0
    last_tested_at: int | None = None
    last_verdict: str | None = None
    last_focus: str | None = None


def register(store: Store, persona: Registered) -> bool:
    """False when it was there already. It then keeps its history, and whatever is not given anew."""
    known = find(store, persona.name, persona.app_url)
    row = persona.model_dump(exclude_defaults=True) | {"name": (known or persona).name}
    with store.writing() as connection:
        put(connection, personas, row)
    return not known


def roster(store: Store, url: str | None) -> list[Registered]:
    """Those never tested first, then the longest ago."""
    query = personas.select().where(personas.c.app_url == url) if url else personas.select()
    with store.reading() as connection:
        found = [Registered(**row) for row in connection.execute(query).mappings()]
    return sorted(found, key=lambda persona: (persona.last_tested_at or 0, persona.name, persona.app_url))


def find(store: Store, name: str, url: str) -> Registered | None:
    return next((persona for persona in roster(store, url) if persona.name.casefold() == name.casefold()), None)


def save_session(store: Store, report: SessionReport, repo: str | None) -> VerdictCap | None:
    """A verdict that the record does not bear out is lowered, and the cap is returned."""
    capped = cap(report.verdict, report.model_dump(mode="json"))
    if capped:
        report = report.model_copy(update={"verdict": capped.stored, "reason": capped.label})
    name, url = report.brief.name, report.url
    row = {"id": report.id, "persona": name, "app_url": url, "repo_name": repo, "at_ms": report.at_ms}
    its_sessions = (persona_sessions.c.persona == name, persona_sessions.c.app_url == url)
    with store.writing() as connection:
        put(connection, persona_sessions, row | {"verdict": report.verdict, "report": report.model_dump(mode="json")})
        connection.execute(
            personas.update()
            .where(personas.c.name == name, personas.c.app_url == url)
            .values(
                test_count=sql.select(sql.func.count()).where(*its_sessions).scalar_subquery(),
                last_tested_at=report.at_ms,
                last_verdict=report.verdict,
                last_focus=report.brief.focus,
            )
        )
    return capped


def save_pair(store: Store, a: SessionReport, b: SessionReport, pair: PairDiff) -> None:
    row = {"session_a": a.id, "session_b": b.id, "rate": pair.rate, "verdict": worst([a.verdict, b.verdict])}
    with store.writing() as connection:
        put(connection, persona_pairs, row | {name: len(positions) for name, positions in pair})


def sessions_at(store: Store, url: str) -> list[SessionReport]:
    """The latest, newest first."""
    columns = persona_sessions.c
    query = sql.select(columns.report).where(columns.app_url == url).order_by(columns.at_ms.desc(), columns.id.desc())
    with store.reading() as connection:
        return list(map(SessionReport.model_validate, connection.scalars(query.limit(_HISTORY_LENGTH))))


def one_session(store: Store, session_id: str) -> tuple[SessionReport, str | None]:
    """With the repository that it was about."""
    with store.reading() as connection:
        row = connection.execute(persona_sessions.select().where(persona_sessions.c.id == session_id)).first()
    if not row:
        raise InputError(f"{store.name} has no session {session_id!r}. Find its id with: swarm persona history URL")
    return SessionReport.model_validate(row.report), row.repo_name
