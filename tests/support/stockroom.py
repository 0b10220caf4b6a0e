"""A stockroom with a clerk and a viewer, whose forms carry a token for each login. A switch breaks it."""

import html
import itertools
import re
import secrets
from pathlib import Path
from urllib.parse import parse_qsl

from tests.support.members import FORM
from tests.support.site import Answer, page, redirect

ENVIRON = {"CLERK_PASSWORD": "clerk-secret-1", "VIEWER_PASSWORD": "viewer-secret-2"}
LOGIN = {
    "url": "/login",
    "accounts": [
        {"username": "carla", "password_env": "CLERK_PASSWORD", "role": "clerk"},
        {"username": "victor", "password_env": "VIEWER_PASSWORD", "role": "viewer"},
    ],
}
ROLES = {"viewer": {"may_not": ["write", "^/admin"]}}
FAULTS = ("sale keeps stock", "viewer may write", "admin is open", "total is off", "bare price")
SALE = """Scenario: A sale lowers the stock
  Given I am logged in as "clerk"
  And I am on "/stock"
  And I remember the "Stock" of the "Lamp" row as "before"
  When I click "Sell" in the "Lamp" row
  Then the "Stock" of the "Lamp" row is "before" minus 1
"""
RULES = '''import re

from swarm.rules import check, experiment


@check(".price")
def prices_have_a_currency(texts):
    """Every price is in euros."""
    return all(re.fullmatch(r"\\d+ €", text) for text in texts)


def adds_up(parts, total):
    return sum(map(int, parts)) == int(total[0])


@experiment
async def the_total_is_the_sum_of_the_stock(app):
    await app.do('go to "/stock"')
    await app.expect(adds_up, await app.read('the ".stock" element'), await app.read('the test id "total"'))
'''
_PASSWORDS = {"carla": ENVIRON["CLERK_PASSWORD"], "victor": ENVIRON["VIEWER_PASSWORD"]}
_FORBIDDEN = Answer(page("<h1>Forbidden</h1>"), 403)


def saved(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


class Stockroom:
    def __init__(self, *switches):
        self.on, self._ids, self._sessions = set(switches).__contains__, itertools.count(4), {}
        self.items = {1: ["Lamp shade", 7], 2: ["Lamp", 40], 3: ["Desk", 5]}
        self.routes = {"*": self._answer}

    def _answer(self, handler):
        path, sent = handler.path.partition("?")[0], dict(parse_qsl(handler.arrival.body.decode()))
        if path == "/login":
            if not sent or _PASSWORDS.get(sent.get("user")) != sent.get("password"):
                return FORM
            self._sessions[cookie := f"sid={secrets.token_hex(8)}"] = sent["user"], secrets.token_hex(12)
            return redirect("/", **{"Set-Cookie": f"{cookie}; HttpOnly"})
        if handler.headers["Cookie"] not in self._sessions:
            return redirect("/login")
        user, token = self._sessions[handler.headers["Cookie"]]
        if handler.command == "POST":
            is_allowed = user == "carla" or self.on("viewer may write")
            return self._write(path, sent) if is_allowed and sent.get("csrf") == token else _FORBIDDEN
        body = self._read(path, user == "carla", f'<input type="hidden" name="csrf" value="{token}">')
        if isinstance(body, Answer):
            return body
        links = '<a href="/stock">Stock</a>' + ' <a href="/admin">Admin</a>' * (user == "carla")
        document = page(f'<meta name="csrf-token" content="{token}"><nav>{links}</nav><main>{body}</main>')
        return Answer(document, headers={"Cache-Control": "no-store"})

    def _read(self, path, is_clerk, token):
        if path == "/":
            return "<h1>Stockroom</h1><p>Welcome back.</p>"
        if path == "/stock":
            return self._list(is_clerk or self.on("viewer is offered it"), token)
        if path == "/admin":
            if is_clerk or self.on("admin is open"):
                return "<h1>Admin</h1><p>Wages are paid on Friday.</p><p>The safe is in the cellar.</p>"
            return "<h1>Admin</h1><p>Not for you.</p>" if self.on("refuses with 200") else _FORBIDDEN
        number = re.fullmatch(r"/stock/(?:new|(\d+)/edit)", path)
        if not number or (number[1] and int(number[1]) not in self.items):
            return Answer(page("<h1>Not found</h1>"), 404)
        if not (is_clerk or self.on("viewer is offered it")):
            return _FORBIDDEN
        name, stock = self.items[int(number[1])] if number[1] else ("", "")
        return (
            f'<h1>Item</h1><form method="post">{token}<label>Name <input name="name" required '
            f'value="{html.escape(name)}"></label><label>Stock <input name="stock" type="number" step="1" min="0" '
            f'required value="{stock}"></label><button>Save</button></form>'
        )

    def _list(self, may_write, token):
        def acts(number):
            forms = (
                f'<form method="post" action="/stock/{number}/{act.lower()}">{token}<button>{act}</button></form>'
                for act in (["Delete"] if self.on("no way to sell") else ["Sell", "Delete"])
            )
            return f'<a href="/stock/{number}/edit">Edit</a>{"".join(forms)}' * may_write

        rows = "".join(
            f'<tr><td>{html.escape(name)}<td class="stock">{stock}<td class="price">'
            f"12{'' if self.on('bare price') else ' €'}<td>{acts(number)}"
            for number, (name, stock) in self.items.items()
        )
        total = sum(stock for _, stock in self.items.values()) + self.on("total is off")
        return (
            "<h1>Stock</h1>"
            + '<a href="/stock/new">New item</a>' * may_write
            + f"<table><thead><tr><th>Name<th>Stock<th>Price<th>Acts<tbody>{rows}</table>"
            + f'<p>In all: <b data-testid="total">{total}</b></p>'
        )

    def _write(self, path, sent):
        number, _, act = path.removeprefix("/stock/").partition("/")
        if number != "new" and int(number) not in self.items:
            return Answer(page("<h1>Not found</h1>"), 404)
        if act == "sell":
            self.items[int(number)][1] -= not self.on("sale keeps stock")
        elif act == "delete":
            del self.items[int(number)]
        elif sent.get("name", "").strip() and sent.get("stock", "").isdecimal():
            self.items[int(number) if act else next(self._ids)] = [sent["name"], int(sent["stock"])]
        else:
            return Answer(page('<p role="alert">Give a name and a number.</p><a href="/stock">Back</a>'), 422)
        return redirect("/stock")
