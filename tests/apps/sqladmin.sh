#!/usr/bin/env bash
# SQLAdmin: server-rendered (Starlette) admin for a small bookshop. Start at /admin/.
# Login at /admin/login as swarm / swarm-pass-1 or other / swarm-pass-2. Fixed version: 0.20.1.
# Usage: sqladmin.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 0.10.1).
# Installs on first use, seeds fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare sqladmin 0.10.1 "${1:-}"

install() {
  from_pypi "sqladmin==$VERSION" "starlette==0.27.0" "sqlalchemy==2.0.36" "wtforms==3.1.2" "jinja2==3.1.4" \
    "uvicorn==0.30.6" "anyio==4.6.2.post1" "itsdangerous==2.2.0" "python-multipart==0.0.9"
  # The theme imports a web font from outside; drop that one rule.
  sed -i 's|@import url(https://fonts[^)]*);||' "$APP"/env/lib/python*/site-packages/sqladmin/statics/css/tabler.min.css
}
once install

cat > shop.py <<'PY'
import datetime as dt
import secrets

from sqladmin import Admin, ModelView
from sqladmin.authentication import AuthenticationBackend
from sqlalchemy import (Boolean, Column, Date, Enum, ForeignKey, Integer, Numeric, String, Table, Text,
                        create_engine)
from sqlalchemy.orm import Session, declarative_base, relationship
from starlette.applications import Starlette
from starlette.responses import RedirectResponse
from starlette.routing import Route

Base = declarative_base()
engine = create_engine("sqlite:///shop.db", connect_args={"check_same_thread": False})
book_genres = Table("book_genres", Base.metadata,
                    Column("book_id", ForeignKey("books.id"), primary_key=True),
                    Column("genre_id", ForeignKey("genres.id"), primary_key=True))


class Author(Base):
    __tablename__ = "authors"
    id = Column(Integer, primary_key=True)
    name = Column(String(80), nullable=False)
    country = Column(String(40))
    books = relationship("Book", back_populates="author")

    def __str__(self):
        return self.name


class Genre(Base):
    __tablename__ = "genres"
    id = Column(Integer, primary_key=True)
    name = Column(String(40), nullable=False)

    def __str__(self):
        return self.name


class Book(Base):
    __tablename__ = "books"
    id = Column(Integer, primary_key=True)
    title = Column(String(120), nullable=False)
    price = Column(Numeric(8, 2), nullable=False)
    stock = Column(Integer)
    published = Column(Date)
    in_print = Column(Boolean, nullable=False, default=True)
    summary = Column(Text)
    author_id = Column(ForeignKey("authors.id"))
    author = relationship(Author, back_populates="books")
    genres = relationship(Genre, secondary=book_genres)

    def __str__(self):
        return self.title


class Customer(Base):
    __tablename__ = "customers"
    id = Column(Integer, primary_key=True)
    name = Column(String(80), nullable=False)
    email = Column(String(120))
    tier = Column(Enum("standard", "member", "trade", name="tier"), nullable=False)

    def __str__(self):
        return self.name


Base.metadata.create_all(engine)
FIRST = "Ada Bo Chen Dina Emil Farah Goran Hana Ivo Júlia Kofi Lena".split()
LAST = "Berg Costa Diaz Eze Fox Gill Haas Ito".split()
with Session(engine) as db:
    genres = [Genre(name=n) for n in "Fiction History Travel Cooking Science Poetry".split()]
    authors = [Author(name=f"{f} {LAST[i % 8]}", country=["Norway", "Peru", "India"][i % 3])
               for i, f in enumerate(FIRST)]
    shapes = ["The {} Road", "A Year of {}", "{} & Stone", "Notes on {}", "{} for Beginners", "After the {}"]
    for i in range(54):
        word = "Salt River Winter Garden Copper Harbour Night Bread Rain".split()[i % 9]
        db.add(Book(title=shapes[i // 9].format(word), price=8.5 + i % 17, stock=i * 7 % 23,
                    published=dt.date(2000 + i % 23, i % 12 + 1, i % 27 + 1), in_print=i % 5 != 0,
                    summary=f"A book about {word.lower()}.", author=authors[i % 12],
                    genres=[genres[(i + k) % 6] for k in range(1 + i % 3)]))
    for i in range(32):
        name = f"{FIRST[i % 12]} {LAST[(i * 3 + i // 12) % 8]}"
        db.add(Customer(name=name, email=f"customer{i + 1}@example.com",
                        tier=["standard", "member", "trade"][i % 3]))
    db.commit()


class Auth(AuthenticationBackend):
    async def login(self, request):
        form = await request.form()
        users = {"swarm": "swarm-pass-1", "other": "swarm-pass-2"}
        if form.get("username") not in users or users[form["username"]] != form.get("password"):
            return False
        request.session["user"] = form["username"]
        return True

    async def logout(self, request):
        request.session.clear()
        return True

    async def authenticate(self, request):
        return "user" in request.session or RedirectResponse("/admin/login", status_code=302)


class BookAdmin(ModelView, model=Book):
    column_list = [Book.id, Book.title, Book.author, Book.price, Book.stock, Book.in_print]
    column_searchable_list = [Book.title]
    column_sortable_list = [Book.id, Book.title, Book.price, Book.stock]


class AuthorAdmin(ModelView, model=Author):
    column_list = [Author.id, Author.name, Author.country]
    column_searchable_list = [Author.name]
    column_sortable_list = [Author.id, Author.name]


class GenreAdmin(ModelView, model=Genre):
    column_list = [Genre.id, Genre.name]


class CustomerAdmin(ModelView, model=Customer):
    column_list = [Customer.id, Customer.name, Customer.email, Customer.tier]
    column_searchable_list = [Customer.name, Customer.email]
    column_sortable_list = [Customer.id, Customer.name]


app = Starlette(routes=[Route("/", lambda request: RedirectResponse("/admin/"))])
admin = Admin(app, engine, title="Bookshop", authentication_backend=Auth(secrets.token_hex()))
for view in (BookAdmin, AuthorAdmin, GenreAdmin, CustomerAdmin):
    admin.add_view(view)
PY
exec "$BIN/python" -m uvicorn shop:app --host 127.0.0.1 --port "$PORT"
