"""A session's verdict. It is computed from the record; no model has a say."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, get_args

from swarm.records.persona_session import Verdict, VerdictCap

_BEST_FIRST: tuple[Verdict, ...] = get_args(Verdict)
_LIFECYCLE_ALONE = "Goal reached — lifecycle unverified"


class Judged(NamedTuple):
    verdict: Verdict
    blockers: tuple[str, ...]
    reason: str


def judge(session: Mapping[str, Any]) -> Judged:
    """`session` is as session.json holds it. Each condition names the values that pass, so a missing one fails."""
    record, findings = session.get("record") or {}, session.get("findings")
    severities = {finding.get("severity") for finding in findings or ()}
    lifecycle = record.get("lifecycle") or {}

    def unless(name: str, value: object, *passing: str) -> list[str]:
        return [] if value in passing else [f"{name} is {value or 'missing'}"]

    others = [
        *["the findings are missing"] * (findings is None),
        *sorted(f"there is a {each or 'finding with no severity'}" for each in severities - {"P2", "P3"}),
        *unless("the driver", session.get("driver"), "ok"),
        *unless("terminalReason", record.get("terminalReason"), "goal-reached"),
        *unless("authState", record.get("authState"), "n/a-no-auth-encountered", "authenticated-via-bootstrap"),
        *unless("originPolicyResult", record.get("originPolicyResult"), "same-origin-only", "n/a"),
    ]
    status = "partial" if lifecycle.get("unchecked") else lifecycle.get("status")
    blockers = (*others, *unless("lifecycle", status, "verified", "not-applicable"))
    fatal = next((f for f in findings or () if f.get("severity") == "P0" and f.get("preventedTask")), None)
    if fatal and record.get("terminalReason") != "goal-reached":
        return Judged("Blocked", blockers, f"A P0 prevented the task: {fatal.get('title')}")
    if session.get("barred"):
        return Judged("Needs work", blockers, f"swarm's guard ended the task: {session['barred']}; {'; '.join(others)}")
    if not blockers:
        return Judged("Ready for users", (), "The goal was reached, with no P0 or P1 and nothing left unchecked")
    return Judged("Needs work", blockers, "; ".join(blockers) if others else _LIFECYCLE_ALONE)


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=_BEST_FIRST.index)


def cap(claimed: Verdict, session: Mapping[str, Any]) -> VerdictCap | None:
    """None unless the record bears out only a worse verdict."""
    verdict, blockers, reason = judge(session)
    is_downgrade = worst([claimed, verdict]) != claimed
    return VerdictCap(claimed=claimed, stored=verdict, blockers=blockers, label=reason) if is_downgrade else None
