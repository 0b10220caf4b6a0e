"""A run's judgement of its own depth: sound, or thin with the cause and the remedy."""

from bisect import bisect_right
from collections.abc import Iterator

from swarm.findings.ledger import Ledger
from swarm.records.run import Depth
from swarm.records.settings import Settings
from swarm.records.text import counted, one_line

# Fewer steps than this say nothing about an app that had more to offer.
_FEW_STEPS = 30
_NEARLY_ALL, _MANY_LOST = 0.8, 6
# Shares of the run's time.
_LONG_PAUSE, _MOSTLY_PAUSED = 0.2, 0.5
_BUSY_MACHINE = 0.4
# A shorter silence is the gap between two steps. Requests that had their slot still leave just after a refusal.
_SILENCE_MS, _IN_FLIGHT_MS = 900, 100
_SLOW_REQUEST_MS = 1000
_MORE_TIME = "Raise --max-seconds."


def judge_depth(ledger: Ledger) -> Depth:
    """Of a run that got to its end."""
    if not (signs := list(_signs(ledger))):
        steps, routes = counted(ledger.steps.total(), "step"), counted(len(ledger.routes), "route template")
        return Depth(verdict="sound", cause=f"It took {steps} on {routes}.")
    worst = max(signs, key=lambda sign: sign.too_thin)
    # Whoever asks for a handful of actions knows what they get.
    return worst.model_copy(update={"too_thin": False}) if _max_actions(ledger) < _FEW_STEPS else worst


def _thin(cause: str, remedy: str, too_thin: bool = False) -> Depth:
    return Depth(verdict="thin", cause=cause, remedy=remedy, too_thin=too_thin)


def _signs(ledger: Ledger) -> Iterator[Depth]:
    """The most telling first."""
    is_api, steps = ledger.survey.surface == "api", ledger.steps.total()
    for note in ledger.notes.values():
        if note.kind == "login_wall":
            yield _thin(note.text, "See `login` in swarm.yaml.", too_thin=not is_api)
        elif note.kind == "entry_doubt":
            yield _thin(note.text, "", too_thin=True)
    if ledger.is_mapped and not (is_api or ledger.map.controls_seen):
        cause = "The start page offered nothing that a persona could use, so nothing else was audited."
        yield _thin(cause, "Start at a page that has links or forms.", too_thin=True)
    allowed = len(ledger.started.personas) * _max_actions(ledger) * max(ledger.round, 1)
    is_few = steps < _FEW_STEPS and not _has_tried_everything(ledger)
    if steps < _NEARLY_ALL * allowed:
        yield from _hindrances(ledger, is_few)
    elif is_few:
        yield _thin(f"max_actions allowed only {counted(steps, 'step')}.", "Raise max_actions.")
    if len(lost := [note for note in ledger.notes.values() if note.kind == "session_lost"]) >= _MANY_LOST:
        cause = f"{len(lost)} sessions ended early, and their work may be missing. {one_line(lost[0].text, 160)}"
        yield _thin(cause, "The report's limits give each one's reason.")
    creating = [checks for (_, law), checks in ledger.laws.items() if law == "Create"]
    if len(creating) > 1 and all(check.outcome == "not checked" for checks in creating for check in checks):
        cause = f"Experiments made no record with any of {len(creating)} forms: {creating[0][0].reason}."
        yield _thin(cause, "Give the account the right to write, or a field's value in `hints`.")
    collections = {collection.key for collection in ledger.app.collections} if ledger.app else set()
    if len(tried := collections & {key for key, _ in ledger.laws}) < len(collections) / 2:
        cause = f"Experiments got to {len(tried)} of {counted(len(collections), 'collection')}."
        yield _thin(cause, _MORE_TIME if ledger.started.max_seconds else "Raise --rounds or max_actions.")


def _hindrances(ledger: Ledger, is_few: bool) -> Iterator[Depth]:
    took = f"the run took {'only ' * is_few}{counted(ledger.steps.total(), 'step')}"
    seconds, busy = (ledger.ended.seconds, ledger.ended.others_cpu) if ledger.ended else (0, 0)
    if (paused := min(_paused_seconds(ledger), seconds)) > _LONG_PAUSE * seconds:
        cause = f"The app asked for a pause (429 or 503), which cost {paused:.0f} of {seconds:.0f} s; {took}."
        remedy = "Lower --rps-cap, or exempt swarm from the app's rate limit."
        yield _thin(cause, remedy, is_few or paused > _MOSTLY_PAUSED * seconds)
    if busy >= _BUSY_MACHINE and not _has_tried_everything(ledger):
        cause = f"The machine was busy: other programs used {busy:.0%} of its CPU, and {took}."
        yield _thin(cause, "Run it on a quieter machine, or raise --max-seconds.", is_few)
    if is_few:
        why, remedy = _why_slow(ledger)
        yield _thin(f"{why}, and {took}.", remedy, too_thin=True)
    if (lost := ledger.outcomes["lost"]) and lost >= ledger.outcomes["done"]:
        cause = f"{lost} of {counted(ledger.outcomes.total(), 'session')} gave no result, and {took}."
        yield _thin(cause, "The report's limits give each one's reason.")


def _why_slow(ledger: Ledger) -> tuple[str, str]:
    sent, noted = max(ledger.requests["sent"], 1), {kind for kind, _ in ledger.notes}
    queued, served = ledger.queued_ms / sent, ledger.server_ms / sent
    if queued >= max(served, _SLOW_REQUEST_MS):
        return f"A request waited {queued / 1000:.1f} s for the cap, on average", "Raise --rps-cap or --max-seconds."
    if "page_cut" in noted:
        return "A page was too big to read whole", "Start at a smaller page, or raise --max-seconds."
    if served >= _SLOW_REQUEST_MS:
        return f"The app took {served / 1000:.1f} s to answer, on average", _MORE_TIME
    if noted & {"session_lost", "persona_lost"}:
        return "Sessions were lost", "The report's limits give each one's reason."
    if ledger.started.max_seconds:
        return "Time ran out", _MORE_TIME
    return "Personas found no way on", "See what the report lists as deferred and as not reached."


def _has_tried_everything(ledger: Ledger) -> bool:
    # A link that was answered with "not now" has been tried, and has shown nothing.
    if _paused_seconds(ledger):
        return False
    if any(route not in ledger.routes for route in (*ledger.map.unreached, *ledger.survey.operations)):
        return False
    if ledger.survey.surface == "api":
        return bool(ledger.routes)
    return ledger.map.controls_tried >= _NEARLY_ALL * ledger.map.controls_seen > 0


def _paused_seconds(ledger: Ledger) -> float:
    """The silences that followed a 429 or 503 of the target."""
    end_ms = ledger.ended.at_ms if ledger.ended else 0
    sent = [*sorted(ledger.sent_ms.get(ledger.host, ())), end_ms]
    silences: dict[int, int] = {}
    for refused_ms in sorted(ledger.paced_ms):
        resumed_ms = sent[bisect_right(sent, refused_ms + _IN_FLIGHT_MS, hi=len(sent) - 1)]
        silences.setdefault(resumed_ms, resumed_ms - refused_ms)
    return sum(silence for silence in silences.values() if silence >= _SILENCE_MS) / 1000


def _max_actions(ledger: Ledger) -> int:
    return int(ledger.started.flags.get("max_actions", Settings.model_fields["max_actions"].default))
