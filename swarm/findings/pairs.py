"""What two personas both found, and what only one of them did."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from swarm.records.base import Record

_ALIKE = 0.6
_STOPWORDS = frozenset(
    "a an and are as at be but by for from has have i in is it its of on or that the this to was were when with".split()  # noqa: SIM905
)


class Remark(NamedTuple):
    """A finding, as far as comparing goes."""

    element: str
    severity: str
    observed: str


class PairDiff(Record):
    """Positions in the two lists of findings."""

    consensus: tuple[tuple[int, int], ...]
    a_only: tuple[int, ...]
    b_only: tuple[int, ...]

    @property
    def rate(self) -> float:
        every = len(self.consensus) + len(self.a_only) + len(self.b_only)
        return round(len(self.consensus) / every, 4) if every else 0

    @property
    def reading(self) -> Literal["disjoint", "healthy", "too alike"]:
        return "disjoint" if self.rate < 0.2 else "healthy" if self.rate <= 0.5 else "too alike"


def diff(a: Sequence[Remark], b: Sequence[Remark]) -> PairDiff:
    """One to one, best first."""
    a_words, b_words = ([content_words(remark.observed) for remark in side] for side in (a, b))
    candidates = []
    for i, one in enumerate(a):
        for j, other in enumerate(b):
            same = bool(one.element) and (one.element.lower(), one.severity) == (other.element.lower(), other.severity)
            likeness = len(a_words[i] & b_words[j]) / (len(a_words[i] | b_words[j]) or 1)
            if same or likeness >= _ALIKE:
                # Ties go by content, so that swapping the two personas changes nothing.
                candidates.append((-same - likeness, sorted((one, other)), i, j))
    matched: dict[int, int] = {}
    taken: set[int] = set()
    for *_, i, j in sorted(candidates):
        if i not in matched and j not in taken:
            matched[i] = j
            taken.add(j)
    return PairDiff(
        consensus=tuple(sorted(matched.items())),
        a_only=tuple(i for i in range(len(a)) if i not in matched),
        b_only=tuple(j for j in range(len(b)) if j not in taken),
    )


def content_words(text: str) -> frozenset[str]:
    return frozenset(re.sub(r"[^\w\s]", "", text.lower()).split()) - _STOPWORDS
