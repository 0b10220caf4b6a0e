import hashlib

from hypothesis import given
from hypothesis import strategies as st

from swarm.findings.politeness import peak_rate
from swarm.records.claims import Rerun
from swarm.records.events import RequestLogged, RoundEnded, Wrote
from swarm.records.findings import Severity
from swarm.rounds.monitors import devils_advocate, replays_to_order
from tests.support.records import URL, collection, ledger_of, replay, sighting

SIGHTINGS = st.lists(
    st.builds(sighting, st.sampled_from("abc"), st.sampled_from(["ann", "bob"]), st.sampled_from(Severity))
)


@given(SIGHTINGS, st.randoms())
def test_one_cause_is_one_finding_at_its_worst_whatever_the_order_or_repeats(sightings, rng):
    delivered = sightings * 2
    rng.shuffle(delivered)
    ledger = ledger_of(*delivered)
    assert sum(len(cause.sightings) for cause in ledger.causes.values()) == len(sightings)
    assert sorted(f.fingerprint for f in ledger.findings()) == sorted({s.fingerprint for s in sightings})
    for finding in ledger.findings():
        own = [s for s in sightings if s.fingerprint == finding.fingerprint]
        assert finding.severity.rank == min(s.violation.severity.rank for s in own)
        assert set(finding.personas) == {s.persona for s in own}
        assert not finding.verified


def test_a_verified_finding_is_as_severe_as_its_proof_and_a_worse_sighting_is_replayed_too():
    logged, crashed = sighting("a", "ann", Severity.IMPORTANT), sighting("a", "bob", Severity.CRITICAL)
    events = [logged, replay(logged).model_copy(update={"violation": logged.violation}), crashed]
    assert replays_to_order(ledger_of(*events).causes.values()) == [(crashed,)]
    for shown in (logged, crashed):
        ledger = ledger_of(*events, replay(crashed).model_copy(update={"violation": shown.violation}))
        assert [finding.severity for finding in ledger.findings()] == [shown.violation.severity]
        assert replays_to_order(ledger.causes.values()) == []


def test_a_finding_stays_verified_and_has_the_documented_id():
    seen = sighting()
    (finding,) = ledger_of(seen, replay(seen), replay(seen, "could_not_replay", 2)).findings()
    assert finding.verified
    assert finding.id == hashlib.sha256(b"ann::no_5xx::/a").hexdigest()[:16]


def test_what_the_devils_advocate_rejects_is_not_verified():
    seen = sighting(status=200)
    ledger = ledger_of(seen, replay(seen))
    ledger.add(RoundEnded(round=1, nulls=0, dispositions=(devils_advocate(ledger.causes[seen.fingerprint]),)))
    assert not ledger.findings()[0].verified


@given(st.lists(st.integers(0, 5000)))
def test_the_peak_is_the_fullest_rolling_second(times):
    assert peak_rate(times) == max((sum(start <= at < start + 1000 for at in times) for start in times), default=0)


def test_only_requests_that_were_sent_count_and_each_host_has_its_own_cap():
    def three(host, outcome):
        return [RequestLogged(session="s", method="GET", url="", host=host, outcome=outcome, at_ms=n) for n in range(3)]

    polite = [*three("a:80", "cached"), *three("a:80", "sent")[:2], *three("a:81", "sent")[:2]]
    assert ledger_of(*polite).findings() == []
    (breach,) = ledger_of(*polite, *three("b:80", "sent")).findings()
    assert (breach.severity, breach.persona, breach.location) == ("critical", "monitor_primary", "b:80")
    assert breach.id == hashlib.sha256(b"polite_rate_cap::b:80::3").hexdigest()[:16]


def test_a_dead_link_to_a_record_of_our_own_is_no_finding_unless_a_replay_shows_it():
    made = Wrote(session="s", request="POST /notes", action="", from_form=True, created=f"{URL}/notes/7")
    ours, theirs = (sighting(f"notes/{n}/edit", invariant="no_broken_links", status=404) for n in (7, 8))
    assert [finding.fingerprint for finding in ledger_of(made, ours, theirs).findings()] == [theirs.fingerprint]
    assert len(ledger_of(made, ours, replay(ours)).findings()) == 1


def test_a_form_that_keeps_no_edit_is_one_finding_and_not_one_more_for_each_field():
    def broken(about, route="/books", law="Round trip"):
        rerun = Rerun(experiment="any", collection=collection())
        facts = {"cause": (about, route), "expected": f"{law}: kept", "summary": f"{about} {route}", "rerun": rerun}
        return sighting(about + route, violation=sighting().violation.model_copy(update=facts))

    whole, others = broken("edit"), [broken("field a"), broken("field a", "/vans"), broken("field b", law="Create")]
    assert len(ledger_of(whole, *others).findings()) == 4
    proof = replay(whole).model_copy(update={"violation": whole.violation})
    left = {finding.summary for finding in ledger_of(whole, *others, proof).findings()}
    assert left == {"edit /books", "field a /vans", "field b /books"}


def test_a_field_that_is_never_taken_in_is_not_reported_again_for_a_refused_form():
    def broken(about, law, element, route="/books"):
        rerun = Rerun(experiment="any", collection=collection())
        facts = {"cause": (about, route), "expected": f"{law}: kept", "summary": f"{about} {route}", "rerun": rerun}
        return sighting(about + route, violation=sighting().violation.model_copy(update=facts | {"element": element}))

    lost = [broken("field a", "Create", "#a"), broken("field a", "Create", "#a", "/vans")]
    proofs = [replay(each).model_copy(update={"violation": each.violation}) for each in lost]
    refusals = [broken("refusal", "Refusal", "#a"), broken("refusal", "Refusal", "#b", "/vans")]
    left = {finding.summary for finding in ledger_of(*lost, *refusals, *proofs).findings()}
    assert left == {"field a /books", "field a /vans", "refusal /vans"}
