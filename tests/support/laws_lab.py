"""Runs lab sessions and their proofs in this process, through the real gate and Chromium."""

from swarm.experiments.experiment import all_experiments
from swarm.explore.frontier import Frontier
from swarm.proof.attempt import KeptLogin
from swarm.proof.replay import Prover
from swarm.proof.rerun import Rerunner, SpareLogins
from swarm.records.experiments import ExperimentOrder, Lease
from swarm.records.persona import Conditions, Persona
from swarm.rounds.lab_session import LabSession
from tests.support.driving import Events, wired
from tests.support.laws import ENVIRON
from tests.support.members import TWO_ACCOUNTS

# Most others need what this experiment learns.
CREATE = "a_new_record_is_there_once"
_ORDER = ExperimentOrder(
    session="lab", round=1, seconds=500, persona=Persona(name="tester"), conditions=Conditions(timezone="Asia/Tokyo")
)


class _Alone(Frontier):
    """With one session, no more work can come once there is none."""

    def __init__(self):
        super().__init__()
        self.given = []

    async def lease(self, session, here):
        return self.given.pop() if self.given else self.agenda.lease(session, here), False


class Lab:
    def __init__(self, browser, url, environ=ENVIRON, **settings):
        self.url, self.events, self._frontier = url, Events(), _Alone()
        self.agenda = self._frontier.agenda
        settings = {"login": TWO_ACCOUNTS, "max_actions": 5000} | settings
        self._chromium = wired(browser, url, self.events, environ, **settings)

    async def discover(self, *experiments):
        """Starts from the address alone. With no experiment named, all are run."""
        tasks = [each.task for name, each in all_experiments().items() if name in experiments or not experiments]
        self.agenda.begin(f"{self.url}/", tasks, seed=1)
        return await self._work()

    async def run_with(self, earlier, experiment, times=1):
        """One experiment on each collection in turn, in one session, with the model that an earlier lab has learned."""
        task = all_experiments()[experiment].task
        collections = filter(task.needs, earlier.model.at(f"{earlier.url}/", f"{self.url}/").collections)
        self._frontier.given += [Lease(1, 1, experiment=experiment, collection=each) for each in collections] * times
        return await self._work()

    async def tidy(self):
        self.agenda.tidy_up(self.agenda.own_marks())
        return await self._work()

    async def prove(self, sighting):
        rerunner = Rerunner(self._chromium, "rerun", self.events, lambda: False, KeptLogin(), SpareLogins())
        await Prover(rerunner, _ORDER).prove([sighting])
        return self.of("replay")[-1]

    @property
    def model(self):
        return self.agenda.model.snapshot()

    @property
    def sightings(self):
        """One for each broken law and cause."""
        return list({each.fingerprint: each for each in self.of("sighting") if each.violation.rerun}.values())

    @property
    def summaries(self):
        return [each.violation.summary for each in self.sightings]

    @property
    def reasons(self):
        return {each.reason for each in self.of("law")}

    def laws(self, outcome):
        return {each.law for each in self.of("law") if each.outcome == outcome}

    def of(self, kind):
        return [event for event in self.events if event.type == kind]

    async def _work(self):
        await LabSession(_ORDER, self._frontier, self.events).run(self._chromium, lambda: False)
        assert not [note.text for note in self.of("note") if note.kind in ("check_failed", "session_lost")]
        return self
