"""The same finding in several sessions, and how sure a session must be to report one."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from swarm.findings.pairs import PairDiff, Remark, diff
from swarm.records.findings import LEAST_CONFIDENCE
from swarm.records.persona_session import SessionFinding, SessionReport

_SURE_OF_P0, _SURE_OF_RECURRING_P0 = 0.7, 0.8


class Recurrence(NamedTuple):
    # As last seen.
    finding: SessionFinding
    sessions: int
    first_seen_ms: int
    last_seen_ms: int


def compare(a: Sequence[SessionFinding], b: Sequence[SessionFinding]) -> PairDiff:
    return diff(*([Remark(each.element, each.severity, each.observed) for each in side] for side in (a, b)))


def matches(a: Sequence[SessionFinding], b: Sequence[SessionFinding]) -> dict[int, int]:
    """For positions in `a`, the same finding in `b`: by fingerprint, else by the pair's overlap rule."""
    positions = {finding.fingerprint: j for j, finding in enumerate(b)}
    found = {i: positions[each.fingerprint] for i, each in enumerate(a) if each.fingerprint in positions}
    rest_a, rest_b = [i for i in range(len(a)) if i not in found], [j for j in range(len(b)) if j not in found.values()]
    alike = compare([a[i] for i in rest_a], [b[j] for j in rest_b]).consensus
    return found | {rest_a[i]: rest_b[j] for i, j in alike}


def reportable(findings: Sequence[SessionFinding], earlier: Iterable[SessionReport]) -> tuple[SessionFinding, ...]:
    """Worst first, then surest. A P0 that is not sure enough to be one is reported as a P1."""
    kept = [finding for finding in findings if finding.confidence >= LEAST_CONFIDENCE]
    again = {position for report in earlier for position in matches(kept, report.findings)}
    for position, finding in enumerate(kept):
        is_unsure = finding.confidence < (_SURE_OF_RECURRING_P0 if position in again else _SURE_OF_P0)
        lowered = {"severity": "P1", "prevented_task": False} if finding.severity == "P0" and is_unsure else {}
        kept[position] = finding.model_copy(update={"recurring": position in again} | lowered)
    return tuple(sorted(kept, key=lambda finding: (finding.severity, -finding.confidence, finding.step)))


def recurring(reports: Sequence[SessionReport], only_p0: bool = False) -> list[Recurrence]:
    """What two sessions or more have found, worst first."""
    least = _SURE_OF_P0 if only_p0 else LEAST_CONFIDENCE
    seen: list[Recurrence] = []
    for report in sorted(reports, key=lambda report: report.at_ms):
        findings = [f for f in report.findings if f.confidence >= least and (f.severity == "P0" or not only_p0)]
        known = matches(findings, [each.finding for each in seen])
        for position, finding in enumerate(findings):
            if position in known:
                before = seen[known[position]]
                seen[known[position]] = Recurrence(finding, before.sessions + 1, before.first_seen_ms, report.at_ms)
            else:
                seen.append(Recurrence(finding, 1, report.at_ms, report.at_ms))
    return sorted(
        (each for each in seen if each.sessions > 1), key=lambda each: (each.finding.severity, -each.sessions)
    )
