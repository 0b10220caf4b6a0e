"""The politeness audit. It reads the request log, not the limiter's books, so it catches a broken limiter."""

from collections.abc import Iterable, Mapping

from swarm.records.findings import Evidence, Finding, Severity, digest, fingerprint

INVARIANT = "polite_rate_cap"
_WINDOW_MS = 1000


def peak_rate(times_ms: Iterable[int]) -> int:
    """The most requests in any rolling second."""
    times = sorted(times_ms)
    peak = first = 0
    for last, time in enumerate(times):
        while time - times[first] >= _WINDOW_MS:
            first += 1
        peak = max(peak, last - first + 1)
    return peak


def breaches(peaks: Mapping[str, int], cap: int) -> list[Finding]:
    return [
        Finding(
            id=digest(f"{INVARIANT}::{host}::{peak}"),
            severity=Severity.CRITICAL,
            persona="monitor_primary",
            location=host,
            invariant_violated=INVARIANT,
            summary=f"swarm sent {peak} requests in one second to {host}; the cap is {cap}",
            detail="This is a fault of swarm's rate limiter, not of the app. No further round was started.",
            confidence="high",
            evidence=Evidence(
                repro_steps=(f"Count the requests sent to {host} in each rolling second of requests.jsonl",),
                observed=f"A peak of {peak} requests in 1000 ms.",
                expected=f"At most {cap}.",
            ),
            fingerprint=fingerprint(INVARIANT, (host.rpartition(":")[0],)),
            verified=True,
            proof="verified",
            personas=("monitor_primary",),
            locations=(host,),
        )
        for host, peak in sorted(peaks.items())
        if peak > cap
    ]
