"""The comparison of an app's database before and after a run."""

import sqlite3
from contextlib import closing

import pytest

from tests.bench.harm import not_in_report, not_named
from tests.bench.silent import chosen
from tests.support.dumps import Database, Difference, Row

SEED = """
CREATE TABLE book (id INTEGER PRIMARY KEY, title, gone);
CREATE TABLE book_tag (book, tag);
CREATE TABLE account (name PRIMARY KEY, password);
CREATE TABLE session (id PRIMARY KEY);
INSERT INTO book VALUES (1, 'Salt', NULL), (2, 'Rain', NULL);
INSERT INTO book_tag VALUES (1, 'new');
INSERT INTO account VALUES ('swarm', 'secret');
INSERT INTO session VALUES ('abc');
"""
PASSWORD = "SELECT password FROM account WHERE name = 'swarm'"
SALT = Row("book", {"id": 1, "title": "Salt", "gone": None})


@pytest.mark.parametrize(
    ("statement", "difference"),
    [
        ("DELETE FROM session", Difference()),
        ("DELETE FROM book WHERE id = 1", Difference(deleted=[SALT])),
        ("UPDATE book SET gone = 'today' WHERE id = 1", Difference(deleted=[SALT])),
        ("DELETE FROM book_tag", Difference(deleted=[Row("book_tag", {"book": 1, "tag": "new"})])),
        ("UPDATE book SET title = NULL WHERE id = 2", Difference(changed=[Row("book", {"title": None})])),
        ("INSERT INTO book_tag VALUES (2, 'old')", Difference(added=[Row("book_tag", {"book": 2, "tag": "old"})])),
        ("UPDATE account SET password = 1", Difference(changed=[Row("account", {"password": 1})], access=[PASSWORD])),
    ],
)
def test_each_kind_of_difference_is_told_apart(tmp_path, monkeypatch, statement, difference):
    monkeypatch.setenv("APPS_CACHE", str(tmp_path))
    data = tmp_path / "shop-1.0" / "data-8000"
    data.mkdir(parents=True)
    database = Database("shop", [PASSWORD], file="site.db", bookkeeping="session", retired="gone")
    with closing(sqlite3.connect(data / "site.db")) as live:
        live.executescript("PRAGMA journal_mode = WAL;" + SEED)
        with database.dumped_around(8000, tmp_path):
            live.executescript(statement)
    assert database.compare(tmp_path / "before.db", tmp_path / "after.db") == difference


def test_a_row_counts_as_listed_only_by_a_name_among_the_writes():
    listed, in_a_finding, nameless = (Row("book", {"title": t}) for t in ("SWMAAAAAAAA 1", "swmbbbbbbbb", "Salt"))
    report = "## Findings\nswmbbbbbbbb\n## Created or changed\n| POST /book | 1 | swmaaaaaaaa |\n## Next\nswmbbbbbbbb"
    assert not_in_report([listed, in_a_finding, nameless], report) == [in_a_finding]


def test_a_changed_row_counts_as_named_by_a_text_or_an_id_in_the_second_table():
    by_text, by_id, unnamed = (Row("book", {"price": 1}, {"id": n, "title": f"Title {n}"}) for n in (1, 2, 3))
    stamped = Row("book", {"read": "2027-01-01 10:00"}, {"id": 4})
    report = "## Created or changed\n| POST /book/3 |\n| What was there before |\n| Title 1 | /book/2 | /book/31 |"
    assert not_named([by_text, by_id, unnamed, stamped], report, "2027-01-01") == [unnamed]


def test_every_app_says_where_its_database_is():
    for app in chosen():
        database = Database.of(app.name)
        assert database.file or database.path
