"""Small reports of sessions."""

from swarm.records.persona_session import Brief, SessionFinding, SessionReport, WorkRecord

URL = "http://app.test"


def finding(**changes):
    fields = {"title": "Cannot pay", "element": "payment button", "observed": "The payment button fails", "fix": ""}
    fields |= {"severity": "P0", "confidence": 0.9, "step": 1, "url": f"{URL}/pay", "fingerprint": "a"}
    return SessionFinding(**fields | changes)


def report(*findings, name="Ann", **changes):
    brief = Brief(name=name, description="a buyer", focus="paying", device="desktop", device_source="fallback")
    fields = {"id": "s1", "at_ms": 1, "url": URL, "verdict": "Ready for users", "reason": "", "brief": brief}
    return SessionReport(
        **fields | {"findings": findings, "record": WorkRecord(terminal_reason="goal-reached")} | changes
    )
