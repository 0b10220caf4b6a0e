"""pairs.json: for each two personas of a run, what both saw and what only one did."""

from collections import defaultdict
from itertools import combinations

from swarm.findings.ledger import Ledger
from swarm.findings.pairs import Remark, diff
from swarm.records.base import Record

# A sweep has too many pairs to read, so only the personas that saw the most are compared.
_MOST_COMPARED = 12


class Overlap(Record):
    a: str
    b: str
    # Fingerprints.
    consensus: tuple[str, ...]
    a_only: tuple[str, ...]
    b_only: tuple[str, ...]
    rate: float
    reading: str


def overlaps(ledger: Ledger) -> list[Overlap]:
    seen: defaultdict[str, list[Remark]] = defaultdict(list)
    for cause in ledger.causes.values():
        if not cause.is_void:
            # The fingerprint already says what is the same, so likeness of wording has no say.
            remark = Remark(cause.fingerprint, cause.severity, "")
            for persona in cause.personas:
                seen[persona].append(remark)
    busiest = sorted(ledger.started.personas, key=lambda name: -len(seen[name]))[:_MOST_COMPARED]
    found = []
    for a, b in combinations(sorted(busiest), 2):
        pair = diff(seen[a], seen[b])
        found.append(
            Overlap(
                a=a,
                b=b,
                consensus=tuple(seen[a][i].element for i, _ in pair.consensus),
                a_only=tuple(seen[a][i].element for i in pair.a_only),
                b_only=tuple(seen[b][j].element for j in pair.b_only),
                rate=pair.rate,
                reading=pair.reading,
            )
        )
    return found
