"""The two monitors. They neither browse nor add findings."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import get_args

from swarm.checks.registry import all_checks
from swarm.findings.cause import Cause
from swarm.proof.earlier import claim_of
from swarm.proof.shrink import can_shrink
from swarm.records.actions import Plan
from swarm.records.events import Disposition, FollowUp, Sighted
from swarm.records.findings import Invariant, Severity
from swarm.records.persona import Conditions, Persona
from swarm.records.run import Proven
from swarm.records.urls import short_url

_MAX_REPLAYS_PER_CAUSE = 3
_FOLLOW_UPS_PER_PERSONA = 3
_PRESENTATION = ("accessible_content", "touch_target_min", "no_horizontal_overflow")
UNRULED = Disposition(fingerprint="", disposition="NEEDS_REPRO_REFINE", rationale="Its model gave no ruling.")


def replays_to_order(causes: Iterable[Cause], begun: Container[str] = ()) -> list[tuple[Sighted, ...]]:
    """monitor_primary: what is unproven, worst first, grouped so that one visit to a page serves many.

    `begun` holds the sightings whose replay was ordered before. One that time cut off gives way to the others.
    """
    groups: defaultdict[tuple[Conditions, Plan, bool, str], list[Sighted]] = defaultdict(list)
    causes = sorted(causes, key=_urgency)
    # One load of the page that shows the most findings of looks proves them all.
    of_looks = (cause for cause in causes if not cause.replays and cause.sightings[0].invariant in _PRESENTATION)
    shown_by = Counter(way for cause in of_looks for way in {(s.conditions, s.plans[0]) for s in _replayable(cause)})
    for cause in causes:
        tried = {replay.sighting for replay in cause.replays}
        untried = [sighting for sighting in _replayable(cause) if sighting.id not in tried]
        if cause.replays and all(replay.proof == "could_not_replay" for replay in cause.replays):
            # An experiment makes new records each time, and others may have stopped writing.
            untried = untried or [each for each in cause.sightings if each.violation.rerun and not cause.replays[1:]]
        # A cause that shows only sometimes must not be replayed until it happens to pass for proven.
        if any(replay.proof in ("verified", "flaky") for replay in cause.replays):
            proved = cause.severity.rank
            untried = [each for each in untried if each.violation.severity.rank < proved and not cause.opinion]
        if untried and not cause.is_refuted and len(tried) < _MAX_REPLAYS_PER_CAUSE:
            best = min(
                untried,
                key=lambda s: (
                    s.id in begun,
                    cause.leans_on_our_data(s),
                    # If it first showed when something was stored, a fresh app needs those steps.
                    cause.sightings[0].after_write and not s.after_write,
                    s.violation.severity.rank,
                    len(s.plans[0]),
                    -shown_by[s.conditions, s.plans[0]],
                    not s.screenshot,
                ),
            )
            groups[best.conditions, best.plans[0], is_slow(best), _own_visit(best)].append(best)
    return [tuple(group) for group in groups.values()]


def rechecks_to_order(proofs: Iterable[Proven]) -> list[tuple[Proven, ...]]:
    """monitor_primary: what earlier runs verified, grouped so that one visit serves many."""
    groups: defaultdict[tuple[Conditions, Plan, str], list[Proven]] = defaultdict(list)
    for proven in proofs:
        groups[proven.sighting.conditions, proven.replay.plan, _own_visit(proven.sighting)].append(proven)
    return [tuple(group) for group in groups.values()]


def _replayable(cause: Cause) -> list[Sighted]:
    if (seen := cause.opinion) and (view := seen.violation.opinion):
        return [seen] if view.assertion and not (cause.disposition and cause.disposition.rejected) else []
    return [sighting for sighting in cause.sightings if sighting.plans]


def _has_a_claim(sighting: Sighted) -> bool:
    claim = sighting.violation.rule or claim_of(sighting.invariant, sighting.violation, 0)
    return sighting.is_only_a_difference or claim is not None


def _own_visit(sighting: Sighted) -> str:
    return sighting.fingerprint if sighting.violation.opinion or _has_a_claim(sighting) else ""


def _urgency(cause: Cause) -> tuple[bool, bool, bool, int]:
    return bool(cause.replays), bool(cause.opinion), cause.sightings[0].invariant in _PRESENTATION, cause.severity.rank


def shrinks_to_order(causes: Iterable[Cause], round_number: int) -> list[tuple[Sighted, Plan]]:
    """monitor_primary: what this round proved with more steps than it may need, worst first."""
    proven = [cause.proven() for cause in sorted(causes, key=lambda cause: cause.severity.rank) if cause.verified]
    fresh = [
        (seen, replay.plan)
        for seen, replay in proven
        if replay.round == round_number and not (is_slow(seen) or _has_a_claim(seen))
    ]
    # What a write left on a page is still there for the next replay, whichever steps that leaves out.
    fresh = [(seen, plan) for seen, plan in fresh if not (seen.after_write and all_checks()[seen.invariant].script)]
    # An opinion's assertion would go on failing without the steps that give it its meaning.
    return [
        (seen, plan) for seen, plan in fresh if can_shrink(plan, seen.violation.span) and not seen.violation.opinion
    ]


def in_need_of_fresh_data(causes: Iterable[Cause]) -> list[Sighted]:
    """monitor_primary: what could not be replayed, perhaps because its first showing used something up."""
    ranked = sorted(causes, key=lambda cause: cause.severity.rank)
    stuck = [cause for cause in ranked if cause.best_replay and cause.best_replay.proof == "could_not_replay"]
    return [cause.proven()[0] for cause in stuck if not (cause.is_void or is_slow(cause.sightings[0]))]


def is_slow(sighting: Sighted) -> bool:
    """Its replay mostly waits, and so can run beside other work."""
    return sighting.invariant == "no_unbounded_loading"


def is_pressing(cause: Cause) -> bool:
    return not cause.verified and any(is_proved_at_once(cause, seen) or is_slow(seen) for seen in cause.sightings)


def is_proved_at_once(cause: Cause, sighting: Sighted) -> bool:
    """On a slow app the next barrier may be the last, and come too late. A crash gets its first try before it."""
    violation = sighting.violation
    is_a_crash = sighting.invariant == "no_5xx" or (
        sighting.invariant == "no_console_errors" and violation.severity == Severity.CRITICAL
    )
    return bool(violation.rerun) or (is_a_crash and not (cause.replays or sighting.is_of_calls))


def follow_ups(
    causes: Iterable[Cause], personas: Sequence[Persona], unreached: Mapping[str, str]
) -> tuple[FollowUp, ...]:
    """monitor_primary: sends personas to where another saw what they hunt, and towards unreached routes."""
    orders: dict[str, dict[str, str]] = {persona.name: {} for persona in personas}

    def send(candidates: list[str], url: str, text: str) -> None:
        free = [name for name in candidates if len(orders[name]) < _FOLLOW_UPS_PER_PERSONA]
        if free:
            orders[min(free, key=lambda name: len(orders[name]))].setdefault(url, text)

    for cause in sorted(causes, key=lambda cause: cause.severity.rank):
        seen = cause.sightings[0]
        is_on_a_page = seen.plans and not (seen.is_of_calls or seen.violation.rerun or seen.violation.rule)
        is_worth_it = cause.severity.rank <= Severity.MAJOR.rank if cause.verified else not cause.opinion
        if is_on_a_page and not cause.is_void and is_worth_it:
            # The page from which it was triggered, where its neighbours are.
            url = seen.plans[min(1, len(seen.plans) - 1)][0].value
            others = [persona for persona in personas if persona.name not in cause.personas]
            hunters = [persona for persona in others if seen.invariant in persona.hunts] or others
            text = f"Look around {short_url(url)}, where {seen.persona} saw: {seen.violation.summary}"
            send([persona.name for persona in hunters], url, text)
    for route, url in unreached.items():
        send(list(orders), url, f"Go to {short_url(url)}, which links to {route}; nobody has been there")
    return tuple(FollowUp(persona=name, text=text, url=url) for name in orders for url, text in orders[name].items())


def devils_advocate(cause: Cause) -> Disposition:
    """monitor_devils_advocate: looks for a reason not to believe a finding."""
    finding = cause.finding()
    invariant, request = finding.invariant_violated, finding.evidence.network_request

    def ruling(disposition: str, rationale: str, refine_request: str | None = None) -> Disposition:
        return Disposition.model_validate(
            {
                "fingerprint": cause.fingerprint,
                "disposition": disposition,
                "rationale": rationale,
                "refine_request": refine_request,
            }
        )

    if invariant not in get_args(Invariant):
        return ruling("REJECTED_NO_INVARIANT", f"{invariant} is not an invariant.")
    if not finding.evidence.anchored:
        return ruling("REJECTED_NO_EVIDENCE", "It has no screenshot, page state, request or steps.")
    if invariant == "no_5xx" and not (request and request.status >= 500):
        return ruling("SUSPICIOUS_PATTERN", "Its evidence holds no 5xx response.")
    if invariant in _PRESENTATION and finding.severity.rank <= Severity.CRITICAL.rank:
        return ruling("SUSPICIOUS_PATTERN", f"{finding.severity} is inflated for {invariant}.")
    if not finding.evidence.repro_steps:
        return ruling("NEEDS_REPRO_REFINE", "It has no steps.", "Record the actions from a URL to the defect.")
    if cause.opinion and (view := cause.opinion.violation.opinion):
        if view.upheld:
            return ruling("ACCEPTED", "It was accepted in the run that first verified it.")
        # Rules cannot tell whether an assertion is a fair one. Only the advocate's model accepts an opinion.
        return cause.disposition or UNRULED.model_copy(update={"fingerprint": cause.fingerprint})
    return ruling("ACCEPTED", "It names an invariant, and its evidence and steps agree with it.")
