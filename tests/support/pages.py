"""Serves the tiny pages of tests/pages/, and takes the steps that each one names in its first line.

A page is a Jinja template. With `faulty` it has its defect, and without it is the correct twin.
"""

import json
import re
from collections import Counter, defaultdict
from urllib.parse import parse_qsl

import jinja2
import yaml

from swarm.explore.frontier import Frontier
from swarm.explore.persona_driver import PersonaDriver
from swarm.explore.step_reporter import StepReporter
from swarm.explore.walker import Walker
from swarm.proof.attempt import KeptLogin, Replayer
from swarm.proof.replay import Prover
from swarm.records.actions import goto
from swarm.records.persona import Persona
from swarm.records.run import ExploreOrder
from swarm.records.text import new_mark
from tests.support.driving import Events, wired
from tests.support.members import FORM, TWO_ACCOUNTS
from tests.support.site import PAGES, Answer, page, redirect

ENVIRON = {"ANN_PASSWORD": "ann-secret", "BOB_PASSWORD": "bob-secret"}
SHARED = {
    "/fine": "fine",
    "/refused": Answer(status=422),
    "/paced": Answer(status=503, headers={"Retry-After": "0"}),
    "/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
    "/throws.js": "null.theirs",
    **{f"/crash/{n}": Answer(status=500) for n in (1, 7, 9)},
}
_ON_A_PHONE = ("touch_target_min", "no_horizontal_overflow")
_TEMPLATES = jinja2.Environment(loader=jinja2.FileSystemLoader(PAGES))


def cases(invariant):
    """Every page that has a defect of this invariant."""
    return sorted(f"{invariant}/{path.stem}" for path in (PAGES / invariant).iterdir() if path.stem != "decoy")


class Pages:
    """Each page is at /INVARIANT/NAME/, with a store and a list of items of its own below it."""

    def __init__(self, faulty, third_party=""):
        self._faulty, self._third_party = faulty, third_party
        self._items, self._stores, self._hits, self._sessions = defaultdict(list), {}, Counter(), {}
        self.routes = SHARED | {"/": "<a href='/fine'>Home</a>", "GET /login": FORM, "*": self._answer}
        self.routes |= {"POST /login": self._log_in, "POST /logout": self._log_out}

    def _answer(self, handler):
        path, _, query = handler.path.partition("?")
        case, _, leaf = path[1:].rpartition("/")
        if not (PAGES / f"{case}.html").exists():
            return Answer(status=404)
        if leaf in ("items", "orders", "store"):
            return self._data(handler, case, leaf, once=query == "once")
        user = self._sessions.get(handler.headers["Cookie"])
        if case.startswith("auth_") and not user:
            return redirect("/login")
        self._hits[path] += 1
        values = {"faulty": self._faulty, "user": user, "path": path, "query": query, "hits": self._hits[path]}
        markup = _TEMPLATES.get_template(f"{case}.html").render(values).replace("THIRD_PARTY", self._third_party)
        document = markup if markup.startswith("<!doctype") else page(markup)
        return Answer(document, headers={"Cache-Control": "private" if "may be cached" in markup else "no-store"})

    def _data(self, handler, case, leaf, once):
        body, items = handler.arrival.body.decode(), self._items[case]
        if leaf == "store":
            self._stores[case] = body or self._stores.get(case, "null")
            return _json(json.loads(self._stores[case]))
        if handler.command == "GET":
            return _json([json.loads(item) for item in items])
        if not (once and body in items):
            items.append(body)
        return redirect(f"/{case}/{len(items)}") if leaf == "orders" else _json({"id": len(items)})

    def _log_in(self, handler):
        self._sessions[cookie := f"sid={new_mark()}"] = dict(parse_qsl(handler.arrival.body.decode()))["user"]
        return redirect("/", **{"Set-Cookie": cookie})

    def _log_out(self, handler):
        if "cookie-only" not in handler.path:
            self._sessions.pop(handler.headers["Cookie"], None)
        return redirect("/login", **{"Set-Cookie": "sid=; Max-Age=0"})


def _json(value):
    return Answer(json.dumps(value), headers={"Content-Type": "application/json", "Cache-Control": "no-store"})


async def prove_page(browser, url, case):
    """Takes the page's steps with the checks' probes, and replays what they see. Returns (sighting, replay) pairs."""
    invariant = case.partition("/")[0]
    persona = Persona(name="tester", devices="375x667" if invariant in _ON_A_PHONE else "desktop", hunts=invariant)
    order = ExploreOrder(session="test", round=1, seconds=100, persona=persona)
    events, login = Events(), TWO_ACCOUNTS if invariant == "auth_isolation" else {}
    chromium = wired(browser, url, events, ENVIRON, login=login, max_actions=99, allow_actions="Remove")
    async with chromium.visit("test", persona.conditions(1), lambda: False) as visit:
        walker = Walker(visit, events)
        await walker.sign_in()
        driver = PersonaDriver(persona, walker, StepReporter(order, Frontier(), events))
        await driver.do(goto(f"{url}/{case}/"))
        for kind, name, value, fault in _steps(case):
            await driver.use(next(c for c in visit.page.controls if c.name == name), kind, value, fault or None)
        await driver.probe()
    assert not [event for event in events if getattr(event, "kind", "") == "check_failed"]
    seen = {e.fingerprint: e for e in reversed(events) if e.type == "sighting" and e.invariant == invariant}
    for sighting in seen.values():
        await Prover(Replayer(chromium, "replay", events, lambda: False, KeptLogin()), order).prove([sighting])
    return [(seen[event.fingerprint], event) for event in events if event.type == "replay"]


def _steps(case):
    named = re.match(r"{# steps: (.*) #}", (PAGES / f"{case}.html").read_text())
    text = named[1].replace("MARK", new_mark()).replace("TAG", new_mark("swt")) if named else "[]"
    return [[*step, "", ""][:4] for step in yaml.safe_load(text)]
