"""A finding's steps, each with the picture of what it led to and the requests that it sent."""

from pathlib import Path
from typing import NamedTuple

from swarm.findings.ledger import Ledger
from swarm.records.events import Asked
from swarm.records.findings import Finding


class ShownStep(NamedTuple):
    text: str
    # A name under screenshots/, or "".
    picture: str
    asked: list[Asked]


def steps_of(finding: Finding, ledger: Ledger, is_of_a_law: bool) -> list[ShownStep]:
    evidence, cause = finding.evidence, ledger.causes.get(finding.fingerprint)
    if not (texts := evidence.repro_steps):
        return []
    pictures, asked = [""] * len(texts), list[Asked]()
    if cause and (replay := cause.best_replay) and len(replay.plan) == len(texts):
        # Then the film is two pictures to compare, and not the last steps.
        is_a_pair = is_of_a_law or finding.invariant_violated == "same_as_base"
        filmed = replay.stills if is_a_pair or replay.stills else replay.film
        pictures, asked = [*pictures, *filmed][-len(texts) :], list(replay.asked)
    # In this one the defect is outlined.
    pictures[-1] = evidence.screenshot or pictures[-1]
    if not asked and (request := evidence.network_request):
        asked = [Asked(step=len(texts), method=request.method, url=request.url, status=request.status)]
    return [
        ShownStep(text, picture, [each for each in asked if each.step == number])
        for number, (text, picture) in enumerate(zip(texts, pictures, strict=True), 1)
    ]


def picture_file(folder: Path, name: str | None) -> Path | None:
    """A journal cannot name a file outside the folder's screenshots."""
    path = folder / "screenshots" / Path(name or "").name
    return path if path.is_file() else None
