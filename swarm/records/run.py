"""A checked request for a run, the orders that its personas get, and its summary."""

from enum import IntEnum
from pathlib import Path
from typing import Literal

from pydantic import ConfigDict
from pydantic.alias_generators import to_camel

from swarm.records.actions import Plan
from swarm.records.base import Record
from swarm.records.events import FollowUp, Sighted
from swarm.records.persona import Persona
from swarm.records.secrets import Credentials
from swarm.records.settings import Settings


class Run(Record):
    id: str
    url: str
    folder: Path
    seed: int
    settings: Settings
    credentials: Credentials
    personas: tuple[Persona, ...]


class Order(Record):
    session: str
    round: int
    seconds: float


class ExploreOrder(Order):
    persona: Persona
    follow_ups: tuple[FollowUp, ...] = ()


class ReplayOrder(Order):
    """Sightings that share their conditions and their shortest plan, so that one replay serves them all."""

    sightings: tuple[Sighted, ...]
    # The app's data was reset for it, and a second replay would find it used up again.
    is_fresh: bool = False


class ShrinkOrder(Order):
    sighting: Sighted
    plan: Plan


class Result(Record):
    # Why there is no result. It costs this order alone.
    lost: str = ""
    # Why the audit cannot go on.
    fatal: str = ""
    # How long the app took to enter, without the browser's own start.
    entry_seconds: float = 0


class ExitCode(IntEnum):
    DONE = 0
    BREACH = 1
    BAD_INPUT = 2
    FAIL_ON = 3
    COULD_NOT_AUDIT = 4
    INTERRUPTED = 130


class _CamelCase(Record):
    model_config = ConfigDict(alias_generator=to_camel, validate_by_name=True, serialize_by_alias=True)


class Issues(_CamelCase):
    issues_created: tuple[str, ...] = ()
    skipped: str


class Coverage(_CamelCase):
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


class Summary(_CamelCase):
    """summary.json."""

    schema_version: int = 1
    run_id: str
    surface: Literal["web"] = "web"
    target: str
    name: str
    status: Literal["done", "could_not_audit", "interrupted"]
    reason: str
    exit_code: int
    seed: int
    seconds: float
    rps_cap: int
    rounds: int
    total_findings: int
    verified_findings: int
    polite_breach: bool
    nulls_by_round: tuple[int, ...]
    audit_events: tuple[str, ...]
    report_path: str
    issues: Issues
    coverage: Coverage
