"""What a team has decided about findings: which are muted, and which checks are off or weigh differently."""

import datetime
import functools
import re
from collections.abc import Collection
from fnmatch import fnmatchcase
from importlib.resources import files
from typing import Annotated, Any, Literal, NamedTuple, Self, get_args

from pydantic import AfterValidator, BeforeValidator, model_validator

from swarm.records.appmodel import Law
from swarm.records.base import Record
from swarm.records.findings import Invariant, Severity, Violation
from swarm.records.text import one_line
from swarm.records.urls import route_of
from swarm.records.userfiles import CommaSeparated, Line, UserRecord, nearest, spelled

_LAW_RULES: dict[str, str] = {law: law.lower().replace(" ", "-") for law in get_args(Law)}


def rule_of(invariant: str, violation: Violation) -> str:
    """The narrowest name of what was broken: a law, a rule of axe-core, or else the invariant."""
    if invariant == "accessible_content":
        return violation.cause[0]
    return _LAW_RULES.get(violation.expected.partition(":")[0], invariant) if violation.claim else invariant


def rule_of_law(law: Law) -> str:
    return _LAW_RULES[law]


@functools.cache
def rule_names() -> tuple[str, ...]:
    axe = (files("axe_playwright_python") / "axe.min.js").read_text("utf-8")
    return (*get_args(Invariant), *_LAW_RULES.values(), *re.findall(r'[{,]"?([a-z][a-z0-9-]+)"?:\{description:"', axe))


def _one_of(names: Collection[str], kind: str, typed: str) -> str:
    by_spelling = {spelled(name): name for name in names}
    if spelled(typed) in by_spelling:
        return by_spelling[spelled(typed)]
    advice = nearest(typed.lower(), list(names))
    raise ValueError(
        f"there is no {kind} {one_line(typed, 40)!r}. "
        + (advice if len(advice) < 400 else "A finding in the report names its own.")
    )


def _fingerprint(typed: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{4,16}", typed.lower()):
        raise ValueError("give a fingerprint from a report, or at least its first 4 characters")
    return typed.lower()


def _route(typed: str) -> str:
    if not re.match(r"/(?!/)|https?://", typed, re.IGNORECASE):
        raise ValueError("write it as a path such as /orders/:id or /admin/*")
    return route_of(typed)


def _day(typed: Any) -> datetime.date:
    try:
        return datetime.date.fromisoformat(str(typed).strip())
    except ValueError:
        raise ValueError("give the mute's last day, as 2031-01-31") from None


def _level(typed: Any) -> str:
    if spelled(typed) in ("off", "false", "no"):
        return "off"
    try:
        return Severity.named(str(typed))
    except ValueError as error:
        raise ValueError(f"give off, or {error}") from None


RuleName = Annotated[str, AfterValidator(lambda typed: _one_of(rule_names(), "invariant or rule", typed))]
Level = Annotated[Literal["off"] | Severity, BeforeValidator(_level)]


class Subject(NamedTuple):
    """A finding, as far as triage goes."""

    fingerprint: str
    invariant: str
    rule: str
    routes: Collection[str]


class Mute(UserRecord):
    """It covers the findings that meet all that it names."""

    fingerprint: Annotated[tuple[Annotated[str, AfterValidator(_fingerprint)], ...], CommaSeparated] = ()
    invariant: Annotated[str, AfterValidator(lambda typed: _one_of(get_args(Invariant), "invariant", typed))] | None = (
        None
    )
    rule: RuleName | None = None
    route: Annotated[str, AfterValidator(_route)] | None = None
    reason: Line
    until: Annotated[datetime.date, BeforeValidator(_day)] | None = None

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if not self.selector:
            raise ValueError("name what it mutes: a fingerprint, an invariant, a rule or a route")
        if not self.reason:
            raise ValueError("give a reason why the findings may stay")
        return self

    @property
    def selector(self) -> str:
        named = {"fingerprint": ",".join(self.fingerprint), "invariant": self.invariant, "rule": self.rule}
        return ", ".join(f"{key} {value}" for key, value in (named | {"route": self.route}).items() if value)

    def describe(self) -> str:
        return self.reason + (f" (through {self.until})" if self.until else "")

    def covers(self, subject: Subject, day: datetime.date) -> bool:
        if self.until and self.until < day:
            return False
        if self.fingerprint and not subject.fingerprint.startswith(self.fingerprint):
            return False
        if self.invariant not in (None, subject.invariant) or self.rule not in (None, subject.rule, subject.invariant):
            return False
        # A defect that also shows elsewhere still counts.
        return not self.route or (bool(subject.routes) and all(map(self._covers_route, subject.routes)))

    def _covers_route(self, route: str) -> bool:
        pattern, route = (self.route or "").replace("[", "[[]").rstrip("/"), route.rstrip("/")
        return fnmatchcase(route, pattern) or fnmatchcase(f"{route}/", pattern)


class Override(Record):
    rule: str
    # None turns it off.
    severity: Severity | None


class Triage(Record):
    mutes: tuple[Mute, ...] = ()
    overrides: tuple[Override, ...] = ()

    @classmethod
    def of(cls, mutes: tuple[Mute, ...], checks: dict[str, Level]) -> "Triage":
        overrides = (Override(rule=rule, severity=None if level == "off" else level) for rule, level in checks.items())
        return cls(mutes=mutes, overrides=tuple(overrides))

    @property
    def turned_off(self) -> list[str]:
        return [each.rule for each in self.overrides if not each.severity]

    def is_off(self, invariant: str, rule: str = "") -> bool:
        return bool({invariant, rule} & set(self.turned_off))

    def severity_of(self, invariant: str, rule: str, otherwise: Severity) -> Severity:
        given = {each.rule: each.severity for each in self.overrides}
        return given.get(rule) or given.get(invariant) or otherwise

    def why_muted(self, subject: Subject, day: datetime.date) -> str:
        return next((mute.describe() for mute in self.mutes if mute.covers(subject, day)), "")
