"""Small records for the tests of pure logic."""

import time

from swarm.findings.ledger import Ledger
from swarm.records.actions import Locator, goto
from swarm.records.appmodel import AppModel, Collection, FormModel, ListModel
from swarm.records.claims import Claim, Reading
from swarm.records.content import Input
from swarm.records.events import Ending, LawChecked, Modelled, PhaseStarted, Rechecked, Replayed, RunEnded, Sighted
from swarm.records.findings import NetworkRequest, Violation, fingerprint
from swarm.records.persona import Conditions
from swarm.rounds.audit import Audit
from swarm.rounds.prepare import announcement
from swarm.store.database import Store
from swarm.store.tables import metadata
from tests.support.audit import prepared
from tests.support.folders import RunFolder

URL = "http://127.0.0.1:3000"


def sighting(cause="a", persona="ann", severity="major", invariant="no_5xx", status=500, text="It broke", **changes):
    request = NetworkRequest(method="GET", url=f"{URL}/{cause}", status=status, timestamp=0)
    fields = {
        "session": f"{persona}-1",
        "persona": persona,
        "round": 1,
        "invariant": invariant,
        "fingerprint": fingerprint(invariant, (cause,)),
        "violation": Violation(
            cause=("GET", f"/{cause}"), severity=severity, summary=text, observed=text, expected="", request=request
        ),
        "url": f"{URL}/{cause}",
        "dom_hash": "0" * 16,
        "conditions": Conditions(),
        "plans": ((goto(f"{URL}/{cause}"),),),
    }
    return Sighted(**fields | changes)


def replay(of, proof="verified", round=1):
    plan = of.plans[0] if of.plans and proof == "verified" else ()
    return Replayed(session="replay-1", round=round, fingerprint=of.fingerprint, sighting=of.id, proof=proof, plan=plan)


def verified(*arguments, **changes):
    seen = sighting(*arguments, **changes)
    return seen, replay(seen)


def recheck(cause="a", state="fixed"):
    return Rechecked(fingerprint=fingerprint("no_5xx", (cause,)), state=state)


def rows_in(store_url):
    """Every row of every table."""
    with Store(store_url).reading() as connection:
        return {name: connection.execute(table.select()).all() for name, table in metadata.tables.items()}


def ledger_of(*events, **settings):
    ledger = Ledger(announcement(prepared(URL, "unused", rps_cap=2, **settings)))
    for event in events:
        ledger.add(event)
    return ledger


def record(out, *events, outcome="done", environ=None, fleet="", **settings):
    """A run folder that holds these events."""
    run = prepared(URL, out, environ, **settings).model_copy(update={"fleet": fleet})
    with (audit := Audit(run)).begun(None):
        audit.finish(
            time.monotonic(), PhaseStarted(round=1, phase="explore"), *events, RunEnded(ending=Ending(outcome=outcome))
        )
    return RunFolder(out)


def collection(name="Book", url=URL, refusal=""):
    route = f"/{name.lower()}s"
    fields = (Input(key="title", label="Title", widget="text", required=True),)
    return Collection(
        key=route,
        name=name,
        listing=ListModel(route=route, way=(goto(url + route),), component="table", rows=20, pager=True),
        create=FormModel(route=f"{route}/new", fields=fields, submit="Save", accepted=not refusal, refusal=refusal),
    )


def modelled(*collections):
    return Modelled(app=AppModel(collections=collections, routes=tuple(each.route for each in collections)))


def law_sighting(field="Genres", aliases=(), summary="Book › Genres: saved 3 choices, got back 1"):
    cause = ("/books", field)
    got = Reading(what="field", target=Locator(by="css", value="select"), after=1)
    claim = Claim(relation="same_value", arguments=(got, ("Drama", "Epic", "Saga")))
    violation = Violation(
        cause=cause,
        severity="major",
        summary=summary,
        observed="Drama",
        expected="Round trip: Drama, Epic, Saga",
        aliases=aliases,
        claim=claim,
    )
    return sighting(invariant="state_persists", violation=violation, fingerprint=fingerprint("state_persists", cause))


def law(outcome, reason="", of=None, name="Round trip", key="/books"):
    return LawChecked(
        collection=key, law=name, outcome=outcome, reason=reason, fingerprint=of.fingerprint if of else ""
    )


def of_looks(component, rule="", **changes):
    """A verified finding of an axe-core rule, or with none, of a size."""
    invariant, cause = ("accessible_content", (rule, component)) if rule else ("touch_target_min", (component,))
    summary = f"Elements must keep {rule}: {component}" if rule else f"Too small to tap: {component}"
    violation = Violation(cause=cause, severity="important", summary=summary, observed="It does not.", expected="")
    return verified(invariant=invariant, violation=violation, fingerprint=fingerprint(invariant, cause), **changes)
