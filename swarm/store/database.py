"""Opening the store, and taking turns at it."""

import contextlib
import logging
import threading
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
_SILENT_SECONDS = 1.0
LOCK_SECONDS = 60.0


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
        if not store._is_up_to_date():
            with store.writing() as connection:
                _migrate(connection, store.name)
        return store

    def _is_up_to_date(self) -> bool:
        if self._file and not self._file.exists():
            return False
        with self.reading() as connection:
            has_tables = sql.inspect(connection).has_table("alembic_version")
            return has_tables and connection.scalar(sql.text("SELECT version_num FROM alembic_version")) == REVISION

    @contextlib.contextmanager
    def reading(self) -> Iterator[sql.Connection]:
        with self._transaction("DEFERRED") as connection:
            yield connection

    @contextlib.contextmanager
    def writing(self) -> Iterator[sql.Connection]:
        """Writers take turns, so each may read a row and then decide what to write."""
        if self._file:
            with self._locked_file("write", LOCK_SECONDS), self._transaction("EXCLUSIVE") as connection:
                yield connection
        else:
            with self._locked_server("write") as connection:
                yield connection

    @contextlib.contextmanager
    def turn(self, purpose: str) -> Iterator[None]:
        """A lock between all users of this store. It ends with its holder, even one that is killed."""
        with self._locked_file(purpose, -1) if self._file else self._locked_server(purpose):
            yield

    @contextlib.contextmanager
    def _transaction(self, sqlite_kind: str = "") -> Iterator[sql.Connection]:
        # A pooler such as PgBouncer hands each transaction another session, which lacks or has the prepared names.
        on_a_server = {"connect_timeout": _CONNECT_SECONDS, "tcp_user_timeout": 30_000, "prepare_threshold": None}
        options = {"timeout": LOCK_SECONDS} if self._file else on_a_server
        with (
            self._explained(),
            sql.create_engine(self._url, poolclass=sql.NullPool, connect_args=options).begin() as connection,
        ):
            if self._file:
                with self._saying_that_it_waits():
                    # The driver would not begin before a CREATE TABLE, and a killed migration would stay half done.
                    connection.exec_driver_sql(f"BEGIN {sqlite_kind}")
                    # A reader takes its lock with its first read.
                    connection.exec_driver_sql("PRAGMA schema_version").all()
            yield connection

    @contextlib.contextmanager
    def _locked_file(self, purpose: str, seconds: float) -> Iterator[None]:
        with self._explained(), self._saying_that_it_waits():
            Path(self.name).parent.mkdir(parents=True, exist_ok=True)
            held = filelock.FileLock(f"{self.name}.{purpose}.lock").acquire(seconds)
        with held:
            yield

    @contextlib.contextmanager
    def _locked_server(self, purpose: str) -> Iterator[sql.Connection]:
        with self._transaction() as connection:
            with self._saying_that_it_waits():
                connection.execute(sql.select(sql.func.pg_advisory_xact_lock(sql.func.hashtext(f"swarm {purpose}"))))
            yield connection

    @contextlib.contextmanager
    def _saying_that_it_waits(self) -> Iterator[None]:
        message = f"Waiting for the store {self.name}, which another process has locked."
        timer = threading.Timer(_SILENT_SECONDS, logging.getLogger("swarm").warning, ["%s", message])
        timer.start()
        try:
            yield
        finally:
            timer.cancel()

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, OSError) as error:
            cause = str(error.orig).partition("\n")[0] if isinstance(error, DBAPIError) else str(error.strerror)
            remedy = "Check SWARM_DATABASE_URL."
            if isinstance(error, filelock.Timeout) or cause == "database is locked":
                cause = f"another process has kept it locked for {LOCK_SECONDS:.0f} s"
                remedy = "Let that finish or end it, and try again."
            raise StoreFailed(f"The store {self.name} cannot be used: {one_line(cause, 200)}. {remedy}") from None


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
