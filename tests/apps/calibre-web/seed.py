"""Makes a library of invented books, two accounts and their shelves, in the current folder."""

import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from uuid import uuid4

import calibreweb.__main__  # noqa: F401  It puts cps on the path.
from cps import config_sql, constants, db, ub
from sqlalchemy import REAL, create_engine
from werkzeug.security import generate_password_hash

FIRST = ["Copper", "Winter", "Hollow", "Borrowed", "Quiet", "Salted", "Narrow", "Distant", "Paper", "Eleventh"]
SECOND = ["Harbour", "Orchard", "Lantern", "Stair", "Ferry", "Meadow", "Almanac"]
AUTHORS = ["Ines Varrow", "Tomas Keld", "Mira Oskel", "Jun Halloway", "Petra Lunde", "Abel Corrin", "Sana Whitlow"]
TAGS = ["Travel", "Mystery", "Cookery", "History", "Poetry", "Gardening"]
SERIES = ["River Tales", "Island Years", "Night Post"]
PUBLISHERS = ["Tern Press", "Alder House", "Millrace Books", "Gable Editions"]
# Calibre makes a library, and Calibre-Web counts on its triggers.
TRIGGERS = """
CREATE TRIGGER book_added AFTER INSERT ON books WHEN new.uuid IS NULL BEGIN
  UPDATE books SET sort = title_sort(new.title), uuid = uuid4() WHERE id = new.id;
END;
CREATE TRIGGER book_renamed AFTER UPDATE OF title ON books WHEN old.title <> new.title BEGIN
  UPDATE books SET sort = title_sort(new.title) WHERE id = new.id;
END;
"""

library = Path("library").resolve()
library.mkdir()
engine = create_engine(f"sqlite:///{library}/metadata.db").execution_options(schema_translate_map={"calibre": None})
# As in Calibre, the place in a series is a number, and the id of a deleted book is not given out again.
db.Books.__table__.c.series_index.type = REAL()
db.Books.__table__.dialect_options["sqlite"]["autoincrement"] = True
db.Base.metadata.create_all(engine)

with closing(sqlite3.connect(library / "metadata.db")) as books, books:

    def add(table, **values):
        marks = ", ".join("?" * len(values))
        return books.execute(
            f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks})", [*values.values()]
        ).lastrowid

    def surname_first(name):
        return ", ".join(name.split()[::-1])

    add("library_id", uuid=str(uuid4()))
    for name in AUTHORS:
        add("authors", name=name, sort=surname_first(name), link="")
    for name in TAGS:
        add("tags", name=name)
    for table, names in (("series", SERIES), ("publishers", PUBLISHERS)):
        for name in names:
            add(table, name=name, sort=name)
    for code in ("eng", "deu"):
        add("languages", lang_code=code)
    for stars in range(1, 6):
        add("ratings", rating=2 * stars)

    for n in range(70):
        title, author = f"{FIRST[n * 3 % 10]} {SECOND[n % 7]}", AUTHORS[n // 3 % 7]
        path, text = f"{author}/{title} ({n + 1})", f"{title}\n\nA short book by {author}.\n"
        added = str(datetime(2025, 1, 6, 12) + timedelta(days=n))
        book = add(
            "books",
            title=title,
            sort=title,
            author_sort=surname_first(author),
            timestamp=added,
            last_modified=added,
            pubdate=str(datetime(1981, 3, 12) + timedelta(days=n * 37 % 70 * 211)),
            series_index=n // 6 + 1.0 if n % 2 else 1.0,
            path=path,
            has_cover=0,
            uuid=str(uuid4()),
        )
        (library / path).mkdir(parents=True)
        (library / path / f"{title} - {author}.txt").write_text(text)
        add("data", book=book, format="TXT", uncompressed_size=len(text), name=f"{title} - {author}")
        add("comments", book=book, text=f"<p>Notes on {TAGS[n % 6].lower()}, in {n + 3} chapters.</p>")
        add("books_authors_link", book=book, author=AUTHORS.index(author) + 1)
        add("books_tags_link", book=book, tag=n % 6 + 1)
        add("books_publishers_link", book=book, publisher=n % 4 + 1)
        add("books_languages_link", book=book, lang_code=2 if n % 9 == 0 else 1)
        add("books_ratings_link", book=book, rating=n % 5 + 1)
        if n % 2:
            add("books_series_link", book=book, series=n // 2 % 3 + 1)
    books.executescript(TRIGGERS)

ub.init_db("app.db")
config_sql.load_configuration(ub.session, config_sql.get_encryption_key(".")[0])
settings = {"config_calibre_dir": str(library), "config_books_per_page": 20, "config_uploading": 1}
settings |= {"config_ratelimiter": False, "config_random_books": 0, "config_embed_metadata": False}
ub.session.query(config_sql._Settings).update(settings)
ub.session.query(ub.User).filter_by(name="admin").update({"password": generate_password_hash(uuid4().hex)})

SHELVES = {"swarm": ["Holiday", "To lend", "Book club"], "other": ["Bedside", "Gifts", "Staff picks"]}
for number, (name, shelves) in enumerate(SHELVES.items(), 1):
    user = ub.User(
        name=name,
        email=f"{name}@example.test",
        password=generate_password_hash(f"swarm-pass-{number}"),
        role=constants.ADMIN_USER_ROLES & ~constants.ROLE_ADMIN,
        sidebar_view=constants.ADMIN_USER_SIDEBAR & ~constants.DETAIL_RANDOM,
    )
    ub.session.add(user)
    ub.session.flush()
    for place, title in enumerate(shelves):
        shelf = ub.Shelf(name=title, user_id=user.id, is_public=int(place == 2))
        ub.session.add(shelf)
        for order in range(1, 6):
            shelf.books.append(ub.BookShelf(book_id=order * 11 + place * 3 + number, order=order))
ub.session.commit()
