"""wave-N.yaml: what each persona saw in one round, and what the monitors made of it."""

from typing import Any

from swarm.findings.ledger import Ledger
from swarm.records.findings import WaveFinding

# A longer list of personas is written once for its cause, and YAML's aliases stand for it after that.
_LONGEST_REPEATED = 12


def wave(ledger: Ledger, number: int) -> dict[str, Any]:
    ended = ledger.rounds.get(number)
    rulings = {ruling.fingerprint: ruling for ruling in ended.dispositions} if ended else {}
    findings: list[WaveFinding] = []
    cross_refs, dispositions = [], []
    for cause in (cause.until(number) for cause in ledger.causes.values() if not cause.is_void):
        replayed = {replay.sighting for replay in cause.replays if replay.round == number}
        # One entry per persona, preferring the sighting that was replayed.
        seen = [s for s in reversed(cause.sightings) if s.round == number]
        seen += [s for s in cause.sightings if s.id in replayed]
        personas = list(cause.personas)
        for sighting in {sighting.persona: sighting for sighting in seen}.values():
            finding = cause.as_seen_in(sighting)
            findings.append(finding)
            cross_refs.append(
                {
                    "finding_id": finding.id,
                    "reproduced_by": personas if len(personas) > _LONGEST_REPEATED else list(personas),
                    "verified": cause.verified,
                    "flaky": bool(cause.best_replay and cause.best_replay.proof == "flaky"),
                    "fingerprint": cause.fingerprint,
                }
            )
            if ruling := rulings.get(cause.fingerprint):
                dispositions.append(
                    {
                        "finding_id": finding.id,
                        **ruling.model_dump(exclude={"fingerprint"}, exclude_none=True),
                    }
                )
    if number == ledger.round:
        findings += ledger.breaches()
    follow_ups: dict[str, list[str]] = {}
    for follow_up in ended.follow_ups if ended else ():
        follow_ups.setdefault(follow_up.persona, []).append(follow_up.text)
    return {
        "schema_version": 1,
        "wave": number,
        "run_id": ledger.started.run_id,
        "target": {"surface": ledger.survey.surface, "url": ledger.started.url},
        "agents_dispatched": list(ledger.started.personas),
        "findings": [f.model_dump(mode="json", include=set(WaveFinding.model_fields)) for f in findings],
        "cross_refs": cross_refs,
        "dispositions": dispositions,
        "follow_ups_for_next_wave": follow_ups,
        "loop_traps_detected": list(ended.loop_traps) if ended else [],
    }
