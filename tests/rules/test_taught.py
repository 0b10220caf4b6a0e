"""A model teaches once, and later nights repeat it. The model is scripted, so this tests the plumbing alone."""

from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from swarm.explore.model_policy.wording import claim_for
from swarm.journeys import walk
from swarm.journeys.english import read_english
from swarm.journeys.taught import statements_by_step, why_refused
from swarm.llm.gateway import LiteGateway
from swarm.records.appmodel import Taught
from swarm.records.claims import Rule
from swarm.records.events import Sighted
from swarm.records.run import RuleOrder
from swarm.rounds.audit import Audit
from swarm.rounds.rule_session import RuleSession
from tests.support.audit import PLAIN, carry_out, prepared
from tests.support.command import swarm
from tests.support.driving import Events, wired
from tests.support.model import ScriptedGateway, ScriptedModel
from tests.support.scripted_persona import Player, on, reached, step
from tests.support.site import redirect
from tests.support.widgets import DRAWN_LIST

SUM, FLOW = "The balance is the sum of the entries", "The flow from / can be finished"
IS_THE_SUM = '"Balance" is the sum of the "Amount" column'


class Ledger:
    """An entry takes two pages, and the first asks what no explorer can guess."""

    def __init__(self):
        self.entries, self.is_off = [("Rent", 40), ("Tea", 2)], False
        self.routes = {"GET /": lambda _: self._first(), "POST /": self._second, "POST /book": self._book}
        self.routes |= {"GET /entries": self._entries, "GET /chosen": ""}

    def _first(self, refusal=""):
        return (
            f'{refusal}<form method="post"><label>Answer <input name="a" required></label><button>Next</button></form>'
        )

    def _second(self, handler):
        if handler.arrival.body != b"a=Paris":
            return self._first('<p role="alert">Invalid: name the capital of France.</p>')
        return f"""{DRAWN_LIST}<style>p:not(:hover) button {{display: none}}</style>
        <form method="post" action="/book"><label>Title <input name="t"></label>
        <p><span>Ready</span> <button name="f" onclick="value = fruit.innerText">Book</button></form>"""

    def _book(self, handler):
        if (sent := dict(parse_qsl(handler.arrival.body.decode()))).get("f") == "Plum":
            self.entries.append((sent["t"], 5))
        return redirect("/entries")

    def _entries(self, _):
        rows = "".join(f"<tr><td>{title}<td>{amount},00 €" for title, amount in self.entries)
        balance = sum(amount for _, amount in self.entries) + self.is_off
        return (
            f"<h1>Entries</h1><table><thead><tr><th>Title<th>Amount<tbody>{rows}</table>"
            f"<dl><dt>Balance<dd>{balance},00 €<dt>Limit<dd>900,00 €</dl>"
        )


@pytest.fixture(autouse=True)
def _little_patience(monkeypatch):
    monkeypatch.setattr(walk, "PATIENCE_SECONDS", 0.2)


@pytest.mark.parametrize("has_a_server", [False, pytest.param(True, marks=pytest.mark.long)])
async def test_what_is_taught_on_night_one_is_repeated_on_night_two_and_catches_a_fault(serve, has_a_server):
    site = serve((app := Ledger()).routes)
    rules = [
        {"name": SUM, "steps": [IS_THE_SUM]},
        {"name": "So is the limit", "steps": [IS_THE_SUM.replace("Balance", "Limit")]},
        {"name": "Nonsense", "steps": ["do as you think best"]},
    ]
    helper = Player(
        step(on("Answer", "type", "Paris"), on("Next")),
        step(on("Title", "type", "MARK"), on("Fruit", "select", "Plum"), on("Ready", "hover")),
        step(on("Book")),
        reached("| MARK | 5,00 € |"),
        rules=rules,
    )

    def script(prompt):
        return (helper if "has refused this form" in prompt or "# Entries" in prompt else Player())(prompt)

    async def night(name, model=None):
        settings = {"persona": PLAIN, "no_store": False, "max_actions": 14 if model else 1}
        settings["model"] = model and (model.settings if has_a_server else "openai/scripted")
        run = prepared(site.url, Path(name), **settings)
        folder = await carry_out(Audit(run), LiteGateway(run.settings.model, {}) if model and has_a_server else model)
        return folder, {rule["name"]: rule["outcome"] for rule in folder.summary["rules"]}

    one, outcomes = await night("one", ScriptedModel(serve, script) if has_a_server else ScriptedGateway(script))
    report = Path("one/report.md").read_text()
    assert outcomes == {FLOW: "held", SUM: "held"}, report
    (opinion,) = [each for each in one.findings if each["opinion"]]
    assert opinion["summary"].startswith("So is the limit") and "Only a person" in opinion["detail"]
    assert not opinion["verified"] and "not in the wording of journeys" in report

    app.is_off, booked = True, len(app.entries)
    two, outcomes = await night("two")
    assert outcomes == {FLOW: "held", SUM: "broken"} and len(app.entries) == booked + 1
    assert two.summary["usage"]["requests"] == 0
    (found,) = [each for each in two.findings if each["invariant_violated"] == "journey_holds"]
    assert found["verified"] and "is_sum_of" in Path("two", found["repro_test"]).read_text()

    if has_a_server:
        app.is_off = False
        assert (await night("three"))[0].summary["changes"]["fixed"] == 1
        assert f"Rule from a model: {SUM}" in swarm("map").stdout
    flow, rule = read_english(swarm("map", "--journeys").stdout, "taught.md", "taught").scenarios
    assert (flow.name, flow.steps[-1].text, rule.steps[-1].text) == (FLOW, '"${unique}" is visible', IS_THE_SUM)


@pytest.mark.parametrize(
    ("steps", "why"),
    [
        (['click "Add"', '"${unique}" is visible'], ""),
        (['I remember "Stock" as "was"', 'click "Sell"', '"Stock" is "was" minus 1'], ""),
        (['click "Add"'], "ends in no claim"),
        (['fill "Note" with "${PASSWORD}"', '"Saved" is visible'], "a secret"),
        (['I log in as "admin"', '"Saved" is visible'], "an account"),
        (['go to "/orders/3/archive"', '"Saved" is visible'], "an address"),
        (['"Lamp" is visible'], "holds today"),
        (['click "Add"', "there are 3 rows"], "holds today"),
        (['"Stock" is greater than 30'], "holds today"),
    ],
)
def test_a_rule_may_say_less_than_a_teams_own(steps, why):
    refusal = why_refused(Taught(name="It", steps=('go to "/"', *steps), is_rule=True))
    assert why in refusal and bool(refusal) == bool(why)


@pytest.mark.parametrize("words", ["The group “{}” was added", 'Saved "{}" and more', "L'objet « {} » est là"])
def test_the_words_that_showed_success_become_a_claim_whatever_their_quotes(words):
    ((claim,),) = statements_by_step([claim_for(words.format("swmabcdefgh") + " at 10:45")])
    assert claim.target.name == words.format("${unique}") + " at"


async def test_what_was_taught_obeys_the_guard_and_new_wording_is_no_proof(browser, serve):
    def row(number, name):
        return f'<tr><td>{name}<td><form method="post" action="/items/{number}/zap"><button>Zap</button></form>'

    forms = '<form method="post" action="/bulk"><input aria-label="Why"><button>Delete all</button></form>'
    site = serve({"GET /": f"<table>{row(1, 'Lamp')}{row(2, 'Desk')}</table>{forms}"})
    for sentence in ('click "Zap" in the "Lamp" row', 'press Enter in "Why"', '"Welcome" is visible'):
        outcome, opinions = await repeated(browser, site, sentence)
        assert (outcome, site.writes(), opinions) == ("not checked", set(), [True] * ("Welcome" in sentence))


async def test_a_list_that_has_grown_or_a_new_message_is_no_lost_record(browser, serve):
    rows = "".join(f"<tr><td>Chair {number}<td>1" for number in range(3))
    shop = f"""<input aria-label="Name" id="n"><button onclick="said.innerText = 'Kept ' + n.value">Add</button>
    <button>Save</button><p id="said"></p><table><thead><tr><th>Name<th>Stock<tbody>{rows}</table>"""
    pager = '<nav class="pagination"><a href="?page=2" rel="next">Next</a></nav>'
    whole, paged, typing = serve({"/": shop}), serve({"/": shop + pager}), 'fill "Name" with "${unique}"'
    lost = (typing, 'clear "Name"', 'click "Save"', '"${unique}" is visible')
    counted = ('I remember the number of rows as "n"', 'click "Save"', 'the number of rows is "n" plus 1')
    reworded = (typing, 'click "Add"', '"Saved ${unique}" is visible')
    for site, steps in ((paged, lost), (paged, counted), (whole, reworded)):
        assert await repeated(browser, site, *steps) == ("not checked", [True]), steps
    assert (await repeated(browser, whole, *lost))[0] == "broken"


async def repeated(browser, site, *sentences):
    """How a kept journey comes out, and whether each of its sightings is an opinion."""
    events, taught = Events(), Taught(name="It", steps=('go to "/"', *sentences), held=2)
    rule = Rule(kind="taught", name="It", steps=taught.steps)
    order = RuleOrder(session="taught", round=1, seconds=100, rule=rule, taught=taught)
    result = await RuleSession(order, wired(browser, site.url, events), events, lambda: False).run()
    return result.outcome, [bool(event.violation.opinion) for event in events if isinstance(event, Sighted)]
