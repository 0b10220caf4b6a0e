"""What a lost seat had in hand goes to another. Seats are scripted here; tests/actors kills real ones."""

import math

import pytest

from swarm.explore.frontier import Frontier, Lead, Position
from swarm.records.actions import goto
from swarm.records.appmodel import AppModel
from swarm.records.experiments import ExperimentOrder, Lesson
from swarm.records.run import ExploreOrder, Order, ReplayOrder, Result, Start
from swarm.records.surfaces import Survey
from swarm.reports.journal import Journal, open_folder
from swarm.rounds.collector import Collector
from swarm.rounds.coordinator import Coordinator
from swarm.rounds.prepare import announcement
from tests.support.audit import PLAIN, prepared
from tests.support.records import URL, collection, replay, sighting

DEAD = Result(lost="its actor died", unseated="its actor died")


class MortalSeat:
    """Dies `deaths` times, halfway through orders of one kind."""

    is_placed = True

    def __init__(self, collector, frontier, kind, deaths):
        self._collector, self._frontier, self._kind, self._deaths = collector, frontier, kind, deaths
        self.leased = []

    async def carry_out(self, order, patience):
        dies = type(order) is self._kind and self._deaths > 0
        self._deaths -= dies
        if isinstance(order, ExploreOrder):
            await self._collector.receive([sighting(persona=order.persona.name)], {})
        elif isinstance(order, ReplayOrder) and not dies:
            await self._collector.receive(list(map(replay, order.sightings)), {})
        while isinstance(order, ExperimentOrder) and (lease := (await self._frontier.lease(order.session, ""))[0]):
            if dies:
                break
            self.leased.append(lease.experiment or "trip")
            await self._frontier.hand_in(Lesson(lease.number, collection=lease.collection))
        return DEAD if dies else Result(survey=Survey())

    async def stop(self):
        pass


async def play(out, kind, deaths):
    run = prepared(URL, out, persona=PLAIN, max_actions=100)
    open_folder(out)
    Journal(out).append([announcement(run)])
    collector, frontier = Collector(run), Frontier(app=AppModel(collections=[collection()]))
    seat = MortalSeat(collector, frontier, kind, deaths)
    ending = await Coordinator(run, [seat], collector, frontier).run(math.inf, Start())
    return ending, Journal(out).read_ledger(), sorted(seat.leased)


@pytest.mark.parametrize("kind", [Order, ExploreOrder, ReplayOrder, ExperimentOrder])
async def test_the_only_personas_work_goes_on_at_another_seat_and_nothing_is_doubled(tmp_path, kind):
    _, _, undisturbed = await play(tmp_path / "calm", None, 0)
    ending, ledger, leased = await play(tmp_path / "rough", kind, 2)
    assert (ending.outcome, ledger.rounds[1].nulls, ledger.outcomes) == ("done", 0, {"done": 1})
    assert [finding.verified for finding in ledger.findings()] == [True]
    assert len(undisturbed) > 1 and leased == undisturbed
    assert [kind for kind, _ in ledger.notes] == ["reseated"]


async def test_a_session_that_takes_down_every_seat_is_given_up(out):
    ending, ledger, _ = await play(out, ExploreOrder, 100)
    assert (ending.outcome, len(ledger.causes[sighting().fingerprint].sightings)) == ("could_not_audit", 3)


async def test_a_lost_sessions_lead_and_claims_are_on_offer_again():
    frontier, leads = Frontier(), (Lead("/a", "links", "/a", "/a"),)
    await frontier.assign(Position("ann", "desktop", None, "/", (goto("/"),), leads, frozenset(), 0))
    assert [await frontier.claim(("check", name, ""), f"{name}-1") for name in ("ann", "bob", "ann")] == [
        True,
        True,
        False,
    ]
    frontier.take_back("ann-1", "ann")
    assert (frontier.account().controls_tried, frontier.account().unreached) == (0, ("/a",))
    assert [await frontier.claim(("check", name, ""), "cy-1") for name in ("ann", "bob")] == [True, False]
