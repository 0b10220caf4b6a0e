"""The coverage table, and the fingerprints that it and the findings go by."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swarm.findings.laws import NOT_REACHED, collections_covered
from swarm.records.events import Refuted, Remembered, Tidied
from swarm.records.nights import Known
from tests.support.records import collection, law, law_sighting, ledger_of, modelled, replay, verified

SEEN = law_sighting()
BROKEN, HELD = law("broken", of=SEEN), law("held", "4 fields")
OLD = "f" * 16
STORED = Remembered(
    known={OLD: Known(state="open", invariant="semantic", severity="major", summary="", first_seen_ms=0)}
)


@pytest.mark.parametrize(
    ("events", "outcome", "reason"),
    [
        ([], "not checked", NOT_REACHED),
        ([law("held", name="Sort"), law("held", key="/other")], "not checked", NOT_REACHED),
        ([law("not checked", "first"), law("not checked", "latest")], "not checked", "latest"),
        ([HELD, law("not checked", "later")], "held", "4 fields"),
        ([BROKEN, SEEN, replay(SEEN), HELD], "broken", "saved 3 choices, got back 1"),
        ([HELD, BROKEN], "not checked", "no time to replay"),
        ([HELD, BROKEN, SEEN], "not checked", "no time to replay"),
        ([HELD, BROKEN, SEEN, replay(SEEN, "flaky")], "not checked", "one replay of two"),
        ([HELD, BROKEN, SEEN, replay(SEEN, "could_not_replay")], "not checked", "could not be replayed"),
        ([HELD, BROKEN, SEEN, replay(SEEN, "not_reproduced")], "held", "4 fields"),
        ([HELD, BROKEN, SEEN, Refuted(fingerprint=SEEN.fingerprint)], "held", "4 fields"),
        ([BROKEN, SEEN, replay(SEEN, "not_reproduced")], "not checked", "did not show again"),
    ],
)
def test_a_law_is_broken_only_with_proof_and_held_only_without_doubt(events, outcome, reason):
    (covered,) = collections_covered(ledger_of(modelled(collection()), *events))
    result = covered.laws["Round trip"]
    assert (result.outcome, reason in result.reason, len(covered.laws)) == (outcome, True, 11)
    assert result.findings == (SEEN.fingerprint,) * (outcome == "broken")


def test_a_record_that_a_later_try_removed_is_not_left():
    tidied = [
        Tidied(collection="/books", left=("a",), reason="busy"),
        Tidied(collection="/books", removed=("a",), left=("b",), reason="a finding needs it"),
    ]
    (covered,) = collections_covered(ledger_of(modelled(collection()), *tidied))
    assert (covered.removed, covered.left, covered.why_left) == (("a",), ("b",), ("a finding needs it",))


def test_lost_data_comes_first_among_equals_and_looks_last():
    invariants = ["no_5xx", "state_persists", "auth_isolation", "semantic", "accessible_content"]
    events = [each for n in invariants for each in verified(invariant=n, severity="critical" if "5" in n else "major")]
    assert [finding.invariant_violated for finding in ledger_of(*events).findings()] == invariants


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from([(), (OLD,), ("0" * 16, OLD)]))))
def test_each_cause_stays_one_finding_and_at_most_one_takes_the_stored_fingerprint(seen):
    sightings = [law_sighting(field, aliases) for field, aliases in seen]
    ledger = ledger_of(STORED, *sightings, *map(replay, sightings))
    firsts = dict(reversed(seen))
    assert sorted(len({s.violation.cause for s in c.sightings}) for c in ledger.causes.values()) == [1] * len(firsts)
    assert all(finding.verified for finding in ledger.findings())
    assert (OLD in ledger.causes) == any(firsts.values())


def test_the_replay_of_a_stored_finding_claims_it_for_its_cause_and_matches_that_cause_alone():
    today, other = law_sighting(aliases=(OLD,)), law_sighting("Title", aliases=(OLD,))
    rechecked = law_sighting(aliases=(OLD,)).model_copy(update={"fingerprint": OLD})
    ledger = ledger_of(STORED, rechecked, other, today)
    assert {name: len(cause.sightings) for name, cause in ledger.causes.items()} == {OLD: 2, other.fingerprint: 1}
    claimed = ledger.causes[OLD].sightings[1]
    assert [claimed.is_shown_by("state_persists", each.violation) for each in (today, other)] == [True, False]
    assert rechecked.is_shown_by("state_persists", today.violation)
