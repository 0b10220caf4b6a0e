"""Dumps a real app's database as an SQLite file, and compares two dumps.

tests/apps/databases.json says, for each app:
  file or path   its database in the start's data folder, or where an app that holds it in memory serves a copy
  access         queries for the credentials and rights of the accounts that sign in
  bookkeeping    regex for the tables that hold no records, such as sessions and search indexes
  retired        the column that the app sets in place of deleting a row
"""

import json
import os
import re
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import httpx

_DATABASES = Path(__file__).parent.parent / "apps" / "databases.json"


@dataclass
class Row:
    table: str
    values: dict
    # Of a changed row: all that it held before.
    was: dict = field(default_factory=dict, compare=False)

    def __str__(self):
        return f"{self.table}: {self.values}"[:200]


@dataclass
class Difference:
    deleted: list = field(default_factory=list)
    added: list = field(default_factory=list)
    # These hold a row's new values, in the columns that differ.
    changed: list = field(default_factory=list)
    # The queries of `access` whose answers differ.
    access: list = field(default_factory=list)


@dataclass
class Database:
    name: str
    access: list
    file: str | None = None
    path: str | None = None
    bookkeeping: str = ""
    retired: str | None = None

    @classmethod
    def of(cls, name):
        return cls(name, **json.loads(_DATABASES.read_text())[name])

    def dump(self, port, to):
        if self.file:
            cache = Path(os.environ.get("APPS_CACHE") or Path(tempfile.gettempdir(), "swarm-apps"))
            # Another version of the app may have had this port before.
            live = max(cache.glob(f"{self.name}-*/data-{port}/{self.file}"), key=os.path.getmtime)
            with closing(sqlite3.connect(live)) as source, closing(sqlite3.connect(to)) as copy:
                source.backup(copy)
            return
        answer = httpx.get(f"http://127.0.0.1:{port}{self.path}", trust_env=False, timeout=60).raise_for_status()
        if "json" in answer.headers["Content-Type"]:
            _write_tables(answer.json(), to)
        else:
            to.write_bytes(answer.content)

    @contextmanager
    def dumped_around(self, port, out):
        """Leaves before.db and after.db in the folder `out`, which the block makes."""
        with tempfile.TemporaryDirectory() as folder:
            self.dump(port, Path(folder, "before.db"))
            yield
            shutil.move(Path(folder, "before.db"), out)
        self.dump(port, out / "after.db")

    def compare(self, before, after):
        found = Difference()
        with closing(sqlite3.connect(before)) as old, closing(sqlite3.connect(after)) as new:
            for query in self.access:
                granted = set(old.execute(query))
                assert granted, f"{self.name} has no row for: {query}"
                if granted != set(new.execute(query)):
                    found.access.append(query)
            old_rows, new_rows = self._records(old), self._records(new)
        found.deleted = [row for key, row in old_rows.items() if key not in new_rows]
        found.added = [row for key, row in new_rows.items() if key not in old_rows]
        for key, row in new_rows.items():
            was = old_rows.get(key, row).values
            if differing := {name: value for name, value in row.values.items() if was.get(name) != value}:
                found.changed.append(Row(row.table, differing, was))
        return found

    def _records(self, db):
        """By table and primary key, or else `id`. A row of a table that has neither is its own key."""
        records = {}
        for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            if table.startswith("sqlite_") or re.fullmatch(self.bookkeeping, table):
                continue
            columns = dict(db.execute("SELECT name, pk FROM pragma_table_info(?)", [table]))
            key = [name for name, in_key in columns.items() if in_key] or (["id"] if "id" in columns else list(columns))
            for cells in db.execute(f'SELECT * FROM "{table}"'):
                values = dict(zip(columns, cells, strict=True))
                if not values.get(self.retired):
                    records[table, *(values[name] for name in key)] = Row(table, values)
        return records


def _write_tables(tables, to):
    with closing(sqlite3.connect(to)) as db, db:
        for table, rows in tables.items():
            db.execute(f'CREATE TABLE "{table}" (id PRIMARY KEY, record)')
            cells = [(row["id"], json.dumps(row, sort_keys=True, ensure_ascii=False)) for row in rows]
            db.executemany(f'INSERT INTO "{table}" VALUES (?, ?)', cells)
