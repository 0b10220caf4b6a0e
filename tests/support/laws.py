"""A small library, in German, that keeps every law until a switch breaks one. Its pages are in tests/pages/laws/.

A switch is any name that `self.on` or a page's `on` is asked for: a fault, or another way of being right.
"""

import contextlib
import datetime
import html
import itertools
import json
import re
import threading
from dataclasses import dataclass
from urllib.parse import parse_qs, urlencode

import jinja2

from tests.support.site import PAGES, Answer, Site, page, redirect

ENVIRON = {"ANN_PASSWORD": "ann-secret", "BOB_PASSWORD": "bob-secret"}
TEMPLATES = jinja2.Environment(loader=jinja2.FileSystemLoader(PAGES / "laws"), autoescape=True)
_PLAIN = {"Content-Type": "text/plain"}
_TITLES = [f"{a} {b}" for a in ("Winter", "Garten", "Reise", "Abend") for b in ("am Meer", "im Tal", "zu Fuss")]
_TITLES += [f"Morgen in {town}" for town in ("Ulm", "Bern", "Wien", "Kiel", "Graz", "Jena", "Linz", "Bonn", "Chur")]
_BLANK = {"titel": "", "seiten": "", "erschienen": "", "art": "Roman", "themen": [], "notiz": "", "signiert": ""}
_NO_STORE = {"Cache-Control": "no-store"}


@dataclass
class Request:
    user: str
    sent: dict

    def __getitem__(self, name):
        return self.sent.get(name, [""])[0]


class Library:
    def __init__(self, *switches):
        self._switches, self._lock, self._ids = set(switches), threading.Lock(), itertools.count(1)
        self._notices = {}
        self.settings = {"anrede": "Liebe Leserin", "ort": "Kassel"}
        if self.on("blank settings"):
            self.settings = dict.fromkeys(self.settings, "")
        self.books = [
            _BLANK
            | {"id": next(self._ids), "owner": owner, "titel": title + suffix, "seiten": str(7 + n * 389 % 1200)}
            | {"erschienen": f"{1990 + n * 8 % 21}-03-{n + 1:02}", "art": "Krimi" if n % 3 == 1 else "Roman"}
            for owner, suffix, count in (("ann", "", 21), ("bob", " II", 3))
            for n, title in enumerate(_TITLES[: min(count, 12) if self.on("few are novels") else count])
        ]
        self.routes = {"*": self._answer}
        self._handlers = {
            "GET /": lambda _: redirect("/buecher"),
            "GET /buecher": self._list,
            "GET /buecher/neu": lambda request: self._page(request, "form", book=_BLANK),
            "POST /buecher/neu": self._create,
            "POST /buecher/auswahl": self._delete_selected,
            r"GET /buecher/(\d+)": lambda request, book: self._page(request, "book", book=book),
            r"GET /buecher/(\d+)/bearbeiten": lambda request, book: self._page(request, "form", book=book),
            r"POST /buecher/(\d+)/bearbeiten": self._edit,
            r"POST /buecher/(\d+)/entfernen": self._delete,
            r"POST /buecher/(\d+)/hoch": self._move_up,
            r"POST /buecher/(\d+)/signieren": self._sign,
            r"POST /buecher/(\d+)/gelesen": self._tick,
            r"GET /buecher/(\d+)/(?:probe.txt|download)": lambda _, book: Answer(book["probe"][1], headers=_PLAIN),
            "GET /einstellungen": lambda request: self._page(request, "settings", settings=self.settings),
            "POST /einstellungen": self._save_settings,
        }

    def on(self, switch):
        return switch in self._switches

    def _answer(self, handler):
        path, _, query = handler.path.partition("?")
        user = (handler.headers["Cookie"] or "").partition("=")[2]
        request = Request(user, _fields(handler.arrival, query))
        if path == "/login":
            return self._log_in(request)
        if not user:
            return redirect("/login")
        with self._lock:
            for pattern, answer in self._handlers.items():
                if match := re.fullmatch(pattern, f"{handler.command} {path}"):
                    seen = self.books if self.on("open to others") else self._own(request)
                    books = [book for book in seen if str(book["id"]) in match.groups()]
                    if len(books) == len(match.groups()):
                        return answer(request, *books)
        return Answer(page("<h1>Nicht gefunden</h1>"), 404)

    def _page(self, request, name, status=200, **values):
        notice = self._notices.pop(request.user, "")
        body = TEMPLATES.get_template(f"{name}.html").render(values, on=self.on, asked=request, notice=notice)
        return Answer(body, status, _NO_STORE)

    def _done(self, request, notice, location="/buecher"):
        self._notices[request.user] = notice
        return redirect(location)

    def _own(self, request):
        return [book for book in self.books if book["owner"] == request.user]

    def _log_in(self, request):
        if ENVIRON.get(f"{request['user'].upper()}_PASSWORD") == request["password"]:
            return redirect("/buecher", **{"Set-Cookie": f"user={request['user']}"})
        return self._page(request, "login")

    def _list(self, request):
        on, own, sort = self.on, self._own(request), request["sort"]
        number, size = int(request["seite"] or 1), int(request["pro"] or 10)
        word = "" if on("search ignored") else request["q"].lower()
        kind = "" if on("filter ignored") else request["art"]
        books = [book for book in own if word in book["titel"].lower() and kind in ("", book["art"])]
        books = books[bool(kind and on("filter skips a row")) :]
        if not on("column filter ignored"):
            books = [book for book in books if request["titel"].lower() in book["titel"].lower()]
        if request["signiert"] and not on("signed filter ignored"):
            books = [book for book in books if bool(book["signiert"]) == (request["signiert"] == "Ja")]
        if column := sort.lstrip("-"):
            is_number = column == "seiten" and not on("numbers sorted as text")
            falling = sort[0] == "-" and not on("one direction")
            books.sort(key=lambda b: int(b[column] or 0) if is_number else b[column].lower(), reverse=falling)
        number += self.on("second page is the third") and number == 2
        start = (number - 1) * (size - on("pages overlap") + on("pages skip"))

        def link(**changes):
            lost = {
                "art": on("sort drops filter") and "sort" in changes,
                "sort": on("pager drops sort") and changes.get("seite"),
                "pro": on("pager drops size") and changes.get("seite"),
            }
            kept = {name: request[name] for name in ("q", "art", "signiert", "sort", "pro") if not lost.get(name)}
            return "/buecher?" + urlencode({name: value for name, value in (kept | changes).items() if value})

        count = len(own if on("count ignores search") else books) + on("count off by one")
        paging = {"number": number, "start": start, "pages": -(-len(books) // size), "count": count}
        return self._page(request, "list", books=books[start : start + size], link=link, **paging)

    def _typed(self, request):
        return {name: request[name] for name in _BLANK} | {"themen": request.sent.get("themen", [])}

    def _stored(self, request):
        book = self._typed(request)
        if file := request["probe"]:
            book["probe"] = file[0], file[1].replace(b"\r\n", b"\n") if self.on("file mangled") else file[1]
        if self.on("tidies"):
            book |= {"titel": book["titel"].strip().upper(), "notiz": " ".join(book["notiz"].split()).title()}
        if self.on("one choice of three"):
            book["themen"] = book["themen"][:1]
        if self.on("escaped on saving"):
            book["notiz"] = html.escape(book["notiz"])
        if self.on("name cut short"):
            book["titel"] = book["titel"][:6]
        if self.on("long text cut"):
            book["notiz"] = book["notiz"][:255]
        if self.on("a day off") and book["erschienen"]:
            book["erschienen"] = str(datetime.date.fromisoformat(book["erschienen"]) - datetime.timedelta(1))
        return book

    def _refusal(self, request):
        if self.on("text field wants a number") and not request["fach"].isdecimal():
            problem = "Die Eingabe ist ungültig."
        elif self.on("unstated length") and len(request["notiz"]) > 90:
            problem = "Klappentext: Es passen höchstens 90 Zeichen."
        elif not request["titel"].strip():
            problem = "Der Titel fehlt."
        else:
            return None
        if self.on("by script"):
            return _json({"gut": False, "text": problem})
        book = _BLANK if self.on("refusal forgets") else self._typed(request)
        if self.on("refuses in plain text"):
            return self._page(request, "form", book=book, remark=f"Fach: {problem}")
        return self._page(request, "form", 422, book=book, problem="" if self.on("silent refusal") else problem)

    def _create(self, request):
        refusal = self._refusal(request)
        copies = self.on("refused and stored") if refusal else 1 + self.on("created twice") - self.on("create lost")
        for _ in range(copies):
            own = {"id": next(self._ids), "owner": request.user, "fach": request["fach"]}
            self.books.insert(0, self._stored(request) | own)
        return refusal or self._saved(request)

    def _edit(self, request, book):
        if refusal := self._refusal(request):
            return refusal
        new = self._stored(request) | {"fach": request["fach"]}
        if self.on("edit drops a field") or (self.on("cannot be emptied") and not new["notiz"]):
            del new["notiz"]
        if self.on("field wiped") and new["notiz"] == book["notiz"]:
            new["notiz"] = ""
        book |= {} if self.on("edit lost") else new
        for other in self._own(request) if self.on("edit reaches all") else ():
            other["seiten"] = new["seiten"]
        return self._saved(request)

    def _saved(self, request):
        if self.on("by script"):
            return _json({"gut": True, "text": "Übernommen."})
        return self._done(request, "Übernommen.")

    def _delete(self, request, book):
        book = self._own(request)[-1] if self.on("delete takes the last") else book
        self.books.remove(self._own(request)[0] if self.on("wrong item removed") else book)
        return self._done(request, "Entfernt.")

    def _delete_selected(self, request):
        if self.on("bulk asks first") and not request["sicher"]:
            asked = [book for book in self.books if str(book["id"]) in request.sent["wahl"]]
            return self._page(request, "question", books=asked)
        chosen = request.sent.get("wahl", [])[self.on("bulk skips one") :]
        self.books = [book for book in self.books if str(book["id"]) not in chosen or book["owner"] != request.user]
        return self._done(request, "Entfernt.")

    def _move_up(self, request, book):
        at = self.books.index(book)
        if at and not self.on("move not kept"):
            self.books[at - 1 : at + 1] = book, self.books[at - 1]
        return _json({})

    def _sign(self, request, book):
        book["signiert"] = "" if book["signiert"] else "on"
        if self.on("quick action wipes"):
            book["notiz"] = ""
        return self._done(request, "Vermerkt.", f"/buecher/{book['id']}")

    def _tick(self, request, book):
        book["gelesen"] = request["gelesen"] == "true" and not self.on("tick not kept")
        return _json({})

    def _save_settings(self, request):
        self.settings |= {name: request[name] for name in self.settings if name != "ort" or not self.on("setting lost")}
        return self._done(request, "Übernommen.", "/einstellungen")


@contextlib.contextmanager
def served(library):
    site = Site(library.routes)
    try:
        yield site.url
    finally:
        site.stop()


def _fields(arrival, query):
    """A file is its name and its bytes."""
    kind = arrival.headers.get("content-type", "")
    if not kind.startswith("multipart"):
        return parse_qs(arrival.body.decode() or query)
    fields = {}
    for part in arrival.body.split(b"--" + kind.partition("boundary=")[2].encode())[1:-1]:
        head, _, content = part.removesuffix(b"\r\n").partition(b"\r\n\r\n")
        name, *file = re.findall(r'name="(.*?)"', head.decode())
        fields.setdefault(name, []).append((*file, content) if any(file) else content.decode())
    return fields


def _json(value):
    return Answer(json.dumps(value), headers={"Content-Type": "application/json"} | _NO_STORE)
