"""Opening the store, and taking turns at it."""

import contextlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import filelock
import sqlalchemy as sql
from sqlalchemy.exc import ArgumentError, DBAPIError

from swarm.records.base import InputError
from swarm.records.text import one_line
from swarm.store.tables import REVISION

_DEFAULT = "sqlite:///.swarm/swarm.db"
_DRIVERS = {"sqlite": "sqlite", "postgres": "postgresql+psycopg", "postgresql": "postgresql+psycopg"}
_CONNECT_SECONDS = 10


class StoreFailed(InputError):
    """The store does not answer. Before a run that is a refusal; after one, the run folder has everything."""


class Store:
    """Connects anew for each transaction, so it outlasts a restart of the server and can be sent to an actor."""

    def __init__(self, address: str | None) -> None:
        self._url = _parsed(address or _DEFAULT)
        self._file = Path(self._url.database or "") if self._url.drivername == "sqlite" else None
        # Without the query, which may hold a password too.
        self.name = str(self._file or self._url.set(query={}).render_as_string(hide_password=True))

    @classmethod
    def opened(cls, address: str | None) -> "Store":
        """With its tables made or brought up to date."""
        store = cls(address)
        with store.writing() as connection:
            has_tables = sql.inspect(connection).has_table("alembic_version")
            found = connection.scalar(sql.text("SELECT version_num FROM alembic_version")) if has_tables else None
            if found != REVISION:
                _migrate(connection, store.name)
        return store

    @contextlib.contextmanager
    def reading(self) -> Iterator[sql.Connection]:
        options = {"timeout": 30} if self._file else {"connect_timeout": _CONNECT_SECONDS, "tcp_user_timeout": 30_000}
        with (
            self._explained(),
            sql.create_engine(self._url, poolclass=sql.NullPool, connect_args=options).begin() as open_,
        ):
            if self._file:
                # The driver would not begin before a CREATE TABLE, and a killed migration would stay half done.
                open_.exec_driver_sql("BEGIN")
            yield open_

    @contextlib.contextmanager
    def writing(self) -> Iterator[sql.Connection]:
        """Writers take turns, so each may read a row and then decide what to write."""
        with self.turn("write"), self.reading() as connection:
            yield connection

    @contextlib.contextmanager
    def turn(self, purpose: str) -> Iterator[None]:
        """A lock between all users of this store. It ends with its holder, even one that is killed."""
        if self._file:
            with self._explained():
                self._file.parent.mkdir(parents=True, exist_ok=True)
                held = filelock.FileLock(f"{self._file}.{purpose}.lock").acquire()
            with held:
                yield
        else:
            with self.reading() as connection:
                connection.execute(sql.select(sql.func.pg_advisory_xact_lock(sql.func.hashtext(f"swarm {purpose}"))))
                yield

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, OSError) as error:
            cause = str(error.orig).partition("\n")[0] if isinstance(error, DBAPIError) else str(error.strerror)
            raise StoreFailed(
                f"The store {self.name} cannot be used: {one_line(cause, 200)}. Check SWARM_DATABASE_URL."
            ) from None


def put(connection: sql.Connection, table: sql.Table, row: Mapping[str, Any]) -> None:
    """Inserts a row, or updates the one with its key. For use inside `Store.writing`."""
    same = [column == row[column.name] for column in table.primary_key]
    if not connection.execute(table.update().where(*same).values(dict(row))).rowcount:
        connection.execute(table.insert().values(dict(row)))


def _parsed(address: str) -> sql.URL:
    remedy = "Write it as postgresql://user:password@host/database, or as sqlite:///path/to/file.db."
    try:
        is_path = "://" not in address and address.lower().endswith((".db", ".sqlite", ".sqlite3"))
        url = sql.URL.create("sqlite", database=address) if is_path else sql.make_url(address)
    except (ArgumentError, ValueError):
        raise InputError(f"The store's address is not a URL. {remedy}") from None
    driver = _DRIVERS.get(url.get_backend_name().lower())
    if not driver or (driver == "sqlite" and url.database in (None, "", ":memory:")) or "@" in (url.host or ""):
        raise InputError(f"The store must be PostgreSQL or an SQLite file. {remedy} Write an @ in a password as %40.")
    # Actors have another working folder.
    database = str(Path(url.database or "").expanduser().absolute()) if driver == "sqlite" else url.database
    return url.set(drivername=driver, database=database)


def _migrate(connection: sql.Connection, name: str) -> None:
    from alembic import command, config, util

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    try:
        command.upgrade(settings, "head")
    except util.CommandError:
        raise InputError(
            f"The store {name} is from a newer swarm, or another program's. Upgrade swarm, or choose another database."
        ) from None
