"""The coordinator's own logic, with scripted seats in place of browsers."""

import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swarm.appmodel.agenda import Agenda
from swarm.explore.frontier import Frontier
from swarm.findings.cause import Cause
from swarm.records.run import ExploreOrder, ReplayOrder, Result, Start
from swarm.records.settings import Settings
from swarm.reports.journal import Journal, open_folder
from swarm.rounds.budget import SESSION_SECONDS, seats_per_actor, share_of_round
from swarm.rounds.collector import Collector
from swarm.rounds.coordinator import Coordinator
from swarm.rounds.monitors import devils_advocate, replays_to_order
from swarm.rounds.prepare import announcement
from tests.support.audit import prepared
from tests.support.records import URL, ledger_of, replay, sighting


@given(seconds=st.floats(3, 20_000) | st.just(math.inf), rounds=st.integers(1, 10))
def test_rounds_fit_the_budget_and_proof_always_gets_a_third(seconds, rounds):
    left = seconds
    for rounds_left in range(rounds, 0, -1):
        share = share_of_round(left, rounds_left)
        assert 0 < share.explore <= min(SESSION_SECONDS, share.total * 2 / 3 + 1e-9)
        left -= share.total
        if share.is_last:
            break
    assert share.is_last
    assert left >= -1e-9


@pytest.mark.parametrize(
    ("settings", "personas", "seats"),
    [({}, 2, 1), ({}, 12, 6), ({}, 13, 4), ({"max_seconds": 30}, 6, 3), ({"max_seconds": 30, "seats": 1}, 6, 1)],
)
def test_there_are_no_more_actors_than_cores_unless_asked_for_or_in_a_sweep(settings, personas, seats):
    assert seats_per_actor(Settings(**settings), personas, cores=2) == seats


def test_replays_go_worst_first_share_a_visit_and_skip_what_is_settled():
    minor, same_page = sighting("a", severity="suggestion"), sighting("a", invariant="accessible_content")
    worst, proven, flaky = sighting("b", severity="critical"), sighting("c"), sighting("d")
    ledger = ledger_of(
        minor, same_page, worst, proven, replay(proven), flaky, replay(flaky, "flaky"), sighting("d", "bob")
    )
    # Behaviour goes before looks, whatever its severity.
    assert replays_to_order(ledger.causes.values()) == [(worst,), (minor, same_page)]


def test_a_sighting_whose_replay_was_cut_off_gives_way_to_another():
    first, second = sighting("a"), sighting("a", "bob")
    assert replays_to_order(ledger_of(first, second).causes.values(), {first.id}) == [(second,)]


@pytest.mark.parametrize(
    ("changes", "disposition"),
    [
        ({}, "ACCEPTED"),
        ({"invariant": "looks_odd"}, "REJECTED_NO_INVARIANT"),
        ({"plans": ()}, "NEEDS_REPRO_REFINE"),
        ({"status": 404}, "SUSPICIOUS_PATTERN"),
        ({"invariant": "touch_target_min", "severity": "blocker"}, "SUSPICIOUS_PATTERN"),
        (
            {"plans": (), "dom_hash": "", "violation": sighting().violation.model_copy(update={"request": None})},
            "REJECTED_NO_EVIDENCE",
        ),
    ],
)
def test_the_devils_advocate(changes, disposition):
    assert devils_advocate(Cause([sighting(**changes)])).disposition == disposition


class ScriptedSeat:
    is_placed = True

    def __init__(self, collector, sees=(), lost_in=()):
        self.collector, self.sees, self.lost_in, self.orders = collector, sees, lost_in, []

    async def carry_out(self, order, patience):
        self.orders.append(order)
        if isinstance(order, ExploreOrder):
            await self.collector.receive(self.sees, {})
            return Result(lost="its actor died" if order.round in self.lost_in else "")
        if isinstance(order, ReplayOrder):
            await self.collector.receive([replay(each) for each in order.sightings], {})
        return Result()

    async def stop(self):
        pass


async def play(out, seconds, *scripts):
    run = prepared(URL, out, persona="power_user,a11y_critic", rounds=3)
    open_folder(out)
    Journal(out).append([announcement(run)])
    collector = Collector(run)
    seats = [ScriptedSeat(collector, **script) for script in scripts]
    ending = await Coordinator(run, seats, collector, Frontier()).run(seconds, Start())
    return ending, Journal(out).read_ledger(), seats


async def test_a_lost_persona_is_a_null_and_what_it_streamed_is_kept_and_followed_up(out):
    seen = [sighting(persona="power_user"), sighting("b", invariant="looks_odd")]
    ending, ledger, (_, other) = await play(out, math.inf, {"sees": seen, "lost_in": [1]}, {})
    assert ending.outcome == "done"
    assert [ended.nulls for ended in ledger.rounds.values()] == [1, 0, 0]
    assert [finding.verified for finding in ledger.findings()] == [True]
    explored = [order for order in other.orders if isinstance(order, ExploreOrder)]
    assert [[follow_up.url for follow_up in order.follow_ups] for order in explored[:2]] == [[], [f"{URL}/a"]]


@pytest.mark.parametrize("round_number", [1, 3])
async def test_a_round_in_which_no_persona_returns_is_no_clean_audit(out, round_number):
    ending, _, _ = await play(out, math.inf, *[{"lost_in": [round_number]}] * 2)
    assert (ending.outcome, "No persona returned" in ending.reason) == ("could_not_audit", True)


async def test_a_run_goes_on_without_its_explorers_while_experiments_get_on(out, monkeypatch):
    counts = itertools.count()
    monkeypatch.setattr(Agenda, "finished", property(lambda _: next(counts)))
    ending, ledger, _ = await play(out, math.inf, *[{"lost_in": [1]}] * 2)
    assert (ending.outcome, [ended.nulls for ended in ledger.rounds.values()]) == ("done", [2, 0, 0])


@pytest.mark.parametrize(("seconds", "rounds", "outcome"), [(40, 1, "done"), (3, 0, "could_not_audit")])
async def test_rounds_are_dropped_when_time_is_short(out, seconds, rounds, outcome):
    ending, ledger, _ = await play(out, seconds, {}, {})
    assert (len(ledger.rounds), ending.outcome) == (rounds, outcome)
    assert "budget_exhausted" in {kind for kind, _ in ledger.notes}
