"""Small records for the tests of pure logic."""

from swarm.findings.ledger import Ledger
from swarm.records.actions import goto
from swarm.records.events import Replayed, Sighted
from swarm.records.findings import NetworkRequest, Violation, fingerprint
from swarm.records.persona import Conditions
from swarm.rounds.prepare import announcement
from tests.support.audit import prepared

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
    return Replayed(session="replay-1", round=round, fingerprint=of.fingerprint, sighting=of.id, proof=proof)


def ledger_of(*events):
    ledger = Ledger(announcement(prepared(URL, "unused", rps_cap=2)))
    for event in events:
        ledger.add(event)
    return ledger
