"""A checked request for a run, the orders that its personas get, and its summary."""

from collections.abc import Iterable
from enum import IntEnum
from pathlib import Path
from typing import Any, Literal

from pydantic import ConfigDict, Field
from pydantic.alias_generators import to_camel

from swarm.records.actions import Plan, moved
from swarm.records.appmodel import AppModel, Law, Outcome, Taught
from swarm.records.base import Record
from swarm.records.claims import Rule, RuleKind
from swarm.records.events import FollowUp, Mapped, ModelAsked, Remembered, Replayed, Sighted
from swarm.records.persona import Conditions, Persona
from swarm.records.rules import Access, Journey, RuleFile, Verb
from swarm.records.secrets import Credentials
from swarm.records.settings import Settings
from swarm.records.surfaces import SurfaceOrAll, Survey
from swarm.records.text import counted
from swarm.records.urls import host_of, moved_url


class SharedLogin(Record):
    """The browser state that the first session ended with, for all the others to start with."""

    url: str
    state: dict[str, Any] = Field(repr=False)
    # Empty if it came from a saved state.
    steps: Plan = ()


class Run(Record):
    id: str
    url: str
    folder: Path
    seed: int
    settings: Settings
    credentials: Credentials
    personas: tuple[Persona, ...]
    tracker_token: str = Field(default="", repr=False)
    # By the names of their variables.
    model_keys: dict[str, str] = Field(default_factory=dict, repr=False)
    fleet: str = ""
    # The address of the build that `url` is compared with.
    base: str = ""
    surface: SurfaceOrAll = "web"
    # The file that decided `surface`.
    marker: str = ""
    # The URL of the API's description, and the contents of those parts of it that are files.
    description: str = ""
    documents: dict[str, bytes] = Field(default_factory=dict, repr=False)
    journeys: tuple[Journey, ...] = ()
    rule_files: tuple[RuleFile, ...] = ()

    def as_account(self, place: int) -> "Run":
        """The same run, with that account as its first."""
        login, pairs = self.settings.login, self.credentials.accounts
        order = [place, *(each for each in range(len(pairs)) if each != place)]
        login = login.model_copy(update={"accounts": tuple(login.accounts[each] for each in order)})
        (username, password), *others = reordered = tuple(pairs[each] for each in order)
        own = {"username": username, "password": password, "other": next(iter(others), None), "accounts": reordered}
        settings = self.settings.model_copy(update={"login": login})
        return self.model_copy(update={"settings": settings, "credentials": self.credentials.model_copy(update=own)})

    def conditions_of(self, persona: Persona, round_number: int) -> Conditions:
        login, conditions = self.settings.login, persona.conditions(round_number)
        place = persona.account and login.place_of(persona.account)
        return conditions.model_copy(update={"account": place, "role": login.name_of(place)}) if place else conditions

    @property
    def name(self) -> str:
        return self.settings.name or host_of(self.url)

    @property
    def secrets(self) -> tuple[str, ...]:
        return tuple(filter(None, (*self.credentials.secrets, self.tracker_token, *self.model_keys.values())))

    def with_login(self, login: SharedLogin) -> "Run":
        shared = {"storage_state": login.state, "shared_steps": login.steps}
        return self.model_copy(update={"credentials": self.credentials.model_copy(update=shared)})


class Proven(Record):
    """All that it takes to replay a verified finding on another day."""

    sighting: Sighted
    replay: Replayed

    def at(self, old_url: str, new_url: str) -> "Proven":
        plan, url = moved(self.replay.plan, old_url, new_url), moved_url(self.sighting.url, old_url, new_url)
        seen, shown = (v and v.at(old_url, new_url) for v in (self.sighting.violation, self.replay.violation))
        login = moved(self.replay.login, old_url, new_url)
        today = {"plans": (plan,), "url": url, "screenshot": None, "violation": seen}
        return Proven(
            sighting=self.sighting.model_copy(update=today),
            replay=self.replay.model_copy(update={"plan": plan, "login": login, "violation": shown}),
        )


class Memory(Record):
    """What the store holds of a target."""

    remembered: Remembered = Field(default_factory=Remembered)
    # The open findings, worst first, and then those that were fixed lately.
    proofs: tuple[Proven, ...] = ()
    map: Mapped | None = None
    app: AppModel | None = None


class Start(Record):
    """Where a coordinator begins: at the first round, or at the last barrier of a run that was cut off."""

    proofs: tuple[Proven, ...] = ()
    map: Mapped | None = None
    app: AppModel | None = None
    played: int = 0
    follow_ups: tuple[FollowUp, ...] = ()
    is_over: bool = False
    has_written: bool = False


class Order(Record):
    session: str
    round: int
    seconds: float
    survey: Survey | None = None
    login: SharedLogin | None = None


class ExploreOrder(Order):
    persona: Persona
    follow_ups: tuple[FollowUp, ...] = ()
    # For a model: what the swarm knows of the app so far.
    briefing: tuple[str, ...] = ()


class ReplayOrder(Order):
    """Sightings that share their conditions and their shortest plan, so that one replay serves them all."""

    sightings: tuple[Sighted, ...]
    # The app's data was reset for it, and a second replay would find it used up again.
    is_fresh: bool = False


class RecheckOrder(Order):
    """Findings that share their conditions and their plan."""

    proofs: tuple[Proven, ...]


class ShrinkOrder(Order):
    sighting: Sighted
    plan: Plan


class RuleOrder(Order):
    """Carry out a journey or a team's experiment, and prove it if it fails."""

    rule: Rule
    # An earlier run verified that it fails.
    is_open: bool = False
    taught: Taught | None = None


class RolesOrder(Order):
    """Find out which pages each role can open. `urls` are looked at too, whether or not a link leads there."""

    urls: tuple[str, ...] = ()


class Result(Record):
    # Why there is no result. It costs this order alone.
    lost: str = ""
    # Why its seat went away under it. Another seat can take the order over.
    unseated: str = ""
    # Why the audit cannot go on.
    fatal: str = ""
    # How long the app took to enter, without the browser's own start.
    entry_seconds: float = 0
    # The pages that a journey got to.
    reached: tuple[str, ...] = ()
    # How what a model taught came out, unless time ran out, and the names of what it made.
    outcome: Outcome | None = None
    marks: tuple[str, ...] = ()
    proposals: tuple[Taught, ...] = ()
    login: SharedLogin | None = None
    survey: Survey | None = None


class ExitCode(IntEnum):
    DONE = 0
    BREACH = 1
    BAD_INPUT = 2
    FAIL_ON = 3
    COULD_NOT_AUDIT = 4
    INTERRUPTED = 130


class CamelCase(Record):
    model_config = ConfigDict(alias_generator=to_camel, validate_by_name=True, serialize_by_alias=True)


class Issues(CamelCase):
    issues_created: tuple[str, ...] = ()
    issues_commented: tuple[str, ...] = ()
    issues_closed: tuple[str, ...] = ()
    issues_reopened: tuple[str, ...] = ()
    skipped: str


class Changes(CamelCase):
    """How many findings have each status."""

    new: int = 0
    regressed: int = 0
    known: int = 0
    muted: int = 0
    fixed: int = 0

    def describe(self) -> str:
        return ", ".join(f"{count} {status}" for status, count in self if count)


class Usage(CamelCase):
    """What was asked of models."""

    requests: int = 0
    # Requests that gave no usable answer.
    failures: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float = 0

    @classmethod
    def of(cls, events: Iterable[ModelAsked]) -> "Usage":
        asked = list(events)
        totals = {
            key: sum(getattr(each, key) for each in asked) for key in ("input_tokens", "output_tokens", "cost_usd")
        }
        return cls(requests=len(asked), failures=sum(bool(each.failure) for each in asked), **totals)

    def describe(self) -> str:
        cost = f", ${self.cost_usd:.4f}" if self.cost_usd else ""
        tokens = f"{self.input_tokens:,} tokens in and {self.output_tokens:,} out"
        return f"{counted(self.requests, 'request')}, {self.failures} with no usable answer; {tokens}{cost}"


class LawResult(CamelCase):
    outcome: Outcome
    reason: str
    # The fingerprints of the verified findings that break it.
    findings: tuple[str, ...] = ()


class CollectionCoverage(CamelCase):
    key: str
    name: str
    route: str
    laws: dict[Law, LawResult]
    # What the app said to a `create` or `edit` form that it never accepted.
    forms_refused: dict[str, str]
    # The tracers of the records that the run made.
    removed: tuple[str, ...]
    left: tuple[str, ...]
    why_left: tuple[str, ...]

    def laws_that(self, outcome: Outcome) -> list[Law]:
        return [law for law, result in self.laws.items() if result.outcome == outcome]


class RuleResult(LawResult):
    kind: RuleKind
    name: str


class RoleAccess(CamelCase):
    """One row of the table of who can see and do what."""

    verb: Verb
    # A route, or a collection's name.
    what: str
    roles: dict[str, Access]


class Coverage(CamelCase):
    routes: tuple[str, ...]
    routes_not_reached: tuple[str, ...]
    controls_seen: int
    controls_tried: int
    steps: int
    failed_steps: int
    forms_saved: int
    deferred: int
    requests_sent: int
    requests_cached: int
    peak_rps: dict[str, int]
    collections: tuple[CollectionCoverage, ...] = ()
    not_worked: tuple[str, ...] = ()


class Depth(CamelCase):
    verdict: Literal["sound", "thin"]
    cause: str
    remedy: str = ""
    # It says nothing about the app, so it does not pass --fail-on.
    too_thin: bool = False

    def describe(self) -> str:
        return f"Depth: {self.verdict}. {self.cause} {self.remedy}".strip()


class Summary(CamelCase):
    """summary.json."""

    schema_version: int = 1
    run_id: str
    surface: SurfaceOrAll = "web"
    target: str
    base: str = ""
    name: str
    build: str
    status: Literal["done", "could_not_audit", "interrupted"]
    reason: str
    exit_code: int
    seed: int
    seconds: float
    rps_cap: int
    rounds: int
    total_findings: int
    verified_findings: int
    changes: Changes
    polite_breach: bool
    nulls_by_round: tuple[int, ...]
    audit_events: tuple[str, ...]
    # Empty if the reports could not be written.
    report_path: str
    issues: Issues
    depth: Depth
    # What went missing that was not ours.
    harm: tuple[str, ...]
    coverage: Coverage
    rules: tuple[RuleResult, ...] = ()
    access: tuple[RoleAccess, ...] = ()
    usage: Usage
