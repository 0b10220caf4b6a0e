"""What lies behind links that no session would open is compared too."""

import itertools
import random
import uuid

from hypothesis import given
from hypothesis import strategies as st

from swarm.compare.noise import Noise
from swarm.compare.skim import Crawl, Suspicions, unlike
from swarm.records.content import Served
from swarm.rounds.audit import Audit
from swarm.rounds.prepare import prepare_comparison
from tests.support.audit import PLAIN, carry_out
from tests.support.markup import sent, table
from tests.support.members import FORM, TWO_ACCOUNTS
from tests.support.site import Answer, redirect

ENVIRON = {"ANN_PASSWORD": "ann-s3cret", "BOB_PASSWORD": "bob-s3cret"}
NOISE = Noise(("http://base.test/", "http://head.test/"))
KEYS = [str(uuid.UUID(int=random.Random(n).getrandbits(128))) for n in range(40)]


class Archive:
    """Both copies hold one dump, with random keys. Each page counts the visits and gives a tip by chance."""

    def __init__(self, is_changed, elsewhere):
        self._is_changed, self._elsewhere, self._visits = is_changed, elsewhere, itertools.count(99 * is_changed)
        self._rng, self.shelved = random.Random(is_changed), set()
        self.routes = {"GET /login": FORM, "POST /login": self._log_in, "*": self._answer}

    def _log_in(self, handler):
        return redirect("/", **{"Set-Cookie": f"user={sent(handler)['user']}"})

    def _answer(self, handler):
        if not (user := handler.headers.get("Cookie", "").removeprefix("user=")):
            return redirect("/login")
        shown = self._page(user, sent(handler), *handler.path.partition("?")[0].strip("/").split("/"))
        frame = f"<footer>Besuch {next(self._visits)}<p>Tipp {self._rng.choice('ABCDEFGHIJKL')}</footer>"
        return shown + frame if isinstance(shown, str) else shown

    def _page(self, user, query, place, key="", order=""):
        if place == "akten" and order:
            self.shelved.add(key)
            return redirect("/")
        if place == "akten" and key:
            return f"<h1>Akte</h1><p>Blätter: {KEYS.index(key) + (self._is_changed and key == KEYS[17])}"
        if place == "akten":
            return self._list(int(query.get("seite", 1)), query.get("jahr", "alle"))
        if place == "privat":
            is_open = user == "ann" or (self._is_changed and key)
            return '<h1>Privat</h1><a href="/privat/1">Brief</a>' if is_open else Answer("<h1>Nichts</h1>", 404)
        if place == "partner":
            return redirect(self._elsewhere)
        places = ["akten", "partner", *["privat"] * (user == "ann")]
        return "<h1>Archiv</h1>" + " ".join(f'<a href="/{each}">{each.title()}</a>' for each in places)

    def _list(self, page, year):
        numbers = range(10 * page - 10 + (self._is_changed and page == 4), 10 * page)
        numbers = numbers[:: 2 if year == "gerade" and not self._is_changed else 1]
        rows = [(f'<a href="/akten/{KEYS[n]}">Akte {n}</a>', f'<a href="/akten/{n}/weg">Weg</a>') for n in numbers]
        years = '<form><select name="jahr" aria-label="Jahr"><option>alle<option>gerade</select></form>' * (page == 1)
        onward = f'<a href="/akten?seite={page + 1}">Weiter</a>' * (page < 4)
        return f"<h1>Akten</h1>{years}{table(['Name', 'Tun'], rows)}{onward}"


async def test_a_late_page_a_filter_one_record_and_a_right_differ_and_orders_are_not_repeated(serve, tmp_path):
    partner = serve({"*": "Partner"})
    builds = [Archive(is_changed, partner.url) for is_changed in (False, True)]
    base, head = (serve(each.routes).url for each in builds)
    (config := tmp_path / "swarm.yaml").write_text(str({"login": TWO_ACCOUNTS}))
    flags = {"rps_cap": 1000, "rounds": 1, "seed": 1, "max_actions": 2, "persona": PLAIN, "max_seconds": 3000}
    run = await carry_out(Audit(prepare_comparison(base, head, config, flags | {"out": tmp_path / "out"}, ENVIRON)))
    blamed = sorted((f["change"], f["summary"]) for f in run.verified() if f["invariant_violated"] == "same_as_base")
    assert [(change, summary.partition(": ")[0]) for change, summary in blamed] == [
        ("difference", "/akten/" + KEYS[17]),
        ("difference", "/akten?jahr=gerade"),
        ("difference", "/akten?seite=4"),
        ("regression", "/privat/1 as bob opens on the head, and answers 404 on the base"),
    ]
    # One for each account, and one for each kind of session that draws pages.
    assert len(builds[1].shelved) <= 4
    assert not partner.arrivals
    assert "and the text behind " in (run.path / "comment.md").read_text()


def served(*lines, status=200):
    return Served(url="http://base.test/", status=status, lines=lines)


@given(st.permutations("ABCD"), st.uuids(), st.uuids())
def test_answers_are_unlike_by_their_order_and_not_by_their_tokens(order, one, other):
    found = unlike(served(*"ABCD", f"Key {one}"), served(*order, f"Key {other}"), NOISE)
    assert bool(found) == (order != list("ABCD"))


@given(st.permutations([*(f"/tools/{n}" for n in range(20)), "/vans", "/about", "/vans?page=2"]))
def test_each_kind_of_address_has_its_turn_before_one_has_its_third(addresses):
    crawl = Crawl()
    for address in addresses:
        crawl.add(address, address, "/")
    taken = list(iter(crawl.take, None))
    assert sorted(taken) == sorted(addresses)
    assert {"/vans", "/about", "/vans?page=2"} <= set(taken[:5])


def test_the_same_link_of_one_record_after_another_waits_for_the_other_links():
    crawl = Crawl()
    for club, page in itertools.product(("choir", "band", "chess"), ("members", "history", "settings")):
        crawl.add(f"/clubs/{club}/{page}", page, "/")
    crawl.add("/clubs/choir/members/owners", "Owners", "/clubs/choir/members")
    crawl.add("/clubs/choir/members/owners/former", "Former", "/clubs/choir/members/owners")
    assert "/clubs/choir/members/owners/former" in list(iter(crawl.take, None))[:5]


def test_the_switches_of_one_page_do_not_keep_the_menu_waiting():
    crawl = Crawl()
    crawl.add("/?page=log", "Log", "/")
    views = [f"/?page=log&{one}=1&{other}=1" for one, other in itertools.combinations("abcdefghij", 2)]
    for view in views:
        crawl.add(view, view, "/?page=log")
    crawl.favour(views)
    crawl.add("/?page=news", "News", "/")
    assert "/?page=news" in list(iter(crawl.take, None))[:20]


def test_one_cause_gets_one_look():
    suspicions = Suspicions()
    suspicions.note("/vans?page=2", {"Red van", "Version 7"}, has_differed=True)
    assert suspicions.news("/vans?page=3&sort=name", {"Old van"}) == set()
    assert suspicions.news("/vans?sort=name", {"Old van", "Version 7"}) == {"Old van"}
    for club in ("choir", "band", "chess"):
        assert bool(suspicions.news(f"/{club}/history", {club})) == (club != "chess")
        suspicions.note(f"/{club}/history", {club}, has_differed=True)
