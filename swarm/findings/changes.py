"""Whether a finding is a change's doing: by the base in `swarm compare`, and by earlier nights otherwise."""

import re
from collections.abc import Iterator

from swarm.findings.cause import Cause
from swarm.records import events
from swarm.records.actions import Plan, names_typed
from swarm.records.findings import Change, Severity, digest
from swarm.records.text import MADE_UP, MARK
from swarm.records.urls import answer_of, record_in, route_of, short_url

_OF_A_PAGE = ("accessible_content", "touch_target_min", "no_horizontal_overflow", "no_occluded_controls")
_MOST_KEPT = 8000
_ORIGIN = re.compile(r"https?://[^/\s]+")


def shows_our_records(cause: Cause) -> bool:
    """Every replay that proved it came by a record that another session had made, which the base does not hold."""
    if not cause.verified or cause.sightings[0].invariant == "same_as_base":
        return False
    proofs = [replay for replay in cause.replays if replay.proof == "verified" and replay.violation]
    return bool(proofs) and all(map(_met_our_records, proofs))


def _met_our_records(replay: events.Replayed) -> bool:
    assert replay.violation
    if replay.violation.rerun:
        named = MARK.search(replay.violation.summary + replay.violation.observed)
        return bool(named) and not any(action.wrote for action in replay.plan)
    named_in_steps = set(MARK.findall(" ".join(action.model_dump_json() for action in replay.plan)))
    return "ours" in replay.violation.facts or bool(named_in_steps - set(names_typed(replay.plan)))


class AgainstBase:
    def __init__(self) -> None:
        self.tried: dict[str, events.TriedOnBase] = {}
        self.compared: list[events.Compared] = []
        self.skimmed: set[str] = set()
        # The pages that were loaded on both builds before anything was written, and when the last was.
        self._loaded: set[str] = set()
        self._untouched_until_ms = 0

    def add(self, event: events.Compared | events.TriedOnBase) -> None:
        if isinstance(event, events.TriedOnBase):
            self.tried[event.fingerprint] = event
            return
        if event.outcome == "skimmed":
            self.skimmed.add(event.url)
            return
        self.compared.append(event)
        if event.url and event.outcome != "added":
            self._loaded.add(short_url(event.url))
            self._untouched_until_ms = max(self._untouched_until_ms, event.at_ms)

    @property
    def pages(self) -> int:
        return len({route_of(each.url) for each in self.compared if each.url})

    @property
    def collections(self) -> int:
        return len({each.collection for each in self.compared if each.collection})

    def verdict(self, cause: Cause) -> tuple[Change | None, str]:
        """With the reason. None while the base has not been tried."""
        sighting, _ = cause.proven()
        if sighting.invariant == "same_as_base":
            return ("regression" if cause.severity.rank <= Severity.MAJOR.rank else "difference"), ""
        if not (tried := self.tried.get(cause.fingerprint)):
            return None, "There was no time to try it on the base."
        if tried.state == "still failing":
            return "both", "The base has it too."
        # An experiment has made records of its own on the base.
        opens_ours = cause.leans_on_our_data(sighting) and not sighting.violation.rerun
        leans_on_us = shows_our_records(cause) or opens_ours or self._came_with_our_data(cause)
        if leans_on_us and not self._showed_untouched(cause):
            return "undecided", "It may need a record that the run made, which only the head holds."
        if tried.state == "fixed":
            return "regression", "On the base the same steps ran clean."
        if self._is_in_a_changed_part(cause, tried):
            return "added", f"It is in a part that the base lacks: {tried.reason}."
        return "undecided", f"It could not be tried on the base: {tried.reason}."

    def _is_in_a_changed_part(self, cause: Cause, tried: events.TriedOnBase) -> bool:
        """Elsewhere, steps fail on the base by bad luck, or for want of data that only the head holds."""
        plan = cause.proven()[1].plan
        start = plan[0].value if plan else ""
        if record_in(start) and route_of(start) in map(route_of, self._loaded):
            return False
        if not record_in(start) and answer_of(start, 404) in tried.reason:
            return True
        places = {start, *(action.led_to for action in plan), *(sighting.url for sighting in cause.sightings)}
        changed = {route_of(each.url) for each in self.compared if each.url and each.outcome != "compared"}
        return not changed.isdisjoint(map(route_of, filter(None, places)))

    def _came_with_our_data(self, cause: Cause) -> bool:
        """Loading the page shows it now, and did not while the head's data was untouched."""
        sighting, replay = cause.proven()
        if len(replay.plan) != 1 or sighting.invariant not in ("no_5xx", "no_console_errors"):
            return False
        return short_url(replay.plan[0].value) in self._loaded

    def _showed_untouched(self, cause: Cause) -> bool:
        return cause.sightings[0].at_ms <= self._untouched_until_ms


class Held:
    """What a run has seen to hold, so that a later night can tell a regression from a first look."""

    def __init__(self) -> None:
        self._keys: dict[str, None] = {}
        self._standing: dict[str, str] = {}

    def add_step(self, step: events.StepTaken) -> None:
        if not step.failure:
            self._keys[_step_key(self._standing.get(step.session, ""), step.action)] = None
        if step.checked:
            self._keys[_key("looked", short_url(step.url), step.checked)] = None
        self._standing[step.session] = route_of(step.url)

    def add_law(self, check: events.LawChecked) -> None:
        self._keys |= dict.fromkeys(check.claims)

    def add_rule(self, check: events.RuleChecked) -> None:
        if check.outcome == "held":
            self._keys[_key("rule", check.kind, check.name)] = None

    def kept(self, earlier: tuple[str, ...], seen: list[str]) -> tuple[str, ...]:
        """`seen` are the causes that showed and were no regression. Nothing has held where they are concerned."""
        keys = [*self._keys, *(_key("seen", name) for name in seen), *earlier]
        return tuple(dict.fromkeys(keys))[:_MOST_KEPT]


def claim_key(experiment: str, place: str, about: str) -> str:
    return _key("claim", experiment, place, about)


def has_held(cause: Cause, held: frozenset[str]) -> bool:
    """An earlier night did just what shows the finding, and did not see it."""
    sighting, replay = cause.proven()
    violation = replay.violation or sighting.violation
    if _key("seen", cause.fingerprint) in held or shows_our_records(cause) or not replay.plan:
        return False
    if violation.rule:
        return _key("rule", violation.rule.kind, violation.rule.name) in held
    if violation.rerun:
        return claim_key(violation.rerun.experiment, violation.rerun.collection.place, violation.cause[0]) in held
    if sighting.invariant in _OF_A_PAGE:
        looked = _key("looked", short_url(replay.plan[0].value), sighting.conditions.device.size_class)
        return len(replay.plan) == 1 and looked in held
    return all(key in held for key in _steps_of(replay.plan))


def _steps_of(plan: Plan) -> Iterator[str]:
    here = ""
    for action in plan:
        if not action.only_waits:
            yield _step_key(here, action.describe())
        if action.kind == "goto" or action.led_to:
            here = route_of(action.led_to or action.value)


def _step_key(route: str, action: str) -> str:
    action = MADE_UP.sub("", _ORIGIN.sub("", action))
    return _key("step", "" if action.startswith("Go to /") else route, action)


def _key(*parts: str) -> str:
    return digest("\n".join(parts))[:10]
