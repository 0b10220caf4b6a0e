"""What the base always showed and the head never did, and the other way round."""

import functools
import operator
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, get_args

from swarm.compare.noise import Noise
from swarm.compare.sight import FINE, KEYS, Facts, Kind, Sight, Slot

# What one visit showed, step by step.
Trace = Sequence[Sight]
_OF_LISTS: tuple[Kind, ...] = ("column", "rows", "order")
# One side having none of these says nothing, or is said by another kind: a toast passes, a field is gone.
_ON_BOTH_SIDES: tuple[Kind, ...] = ("state", "address", "column", "order", "value", "choices", "link", "message")
_REFUSALS = frozenset({"answers 401", "answers 403"})


class Difference(NamedTuple):
    step: int
    slot: Slot
    lost: tuple[str, ...]
    gained: tuple[str, ...]

    @property
    def is_a_new_page(self) -> bool:
        return self.slot.kind == "state" and FINE not in self.lost and not (self.opens and _REFUSALS & {*self.lost})

    @property
    def opens(self) -> bool:
        """The head shows a page that the base does not."""
        return self.slot.kind == "state" and FINE in self.gained


def differences(base: Sequence[Trace], head: Sequence[Trace], noise: Noise) -> list[Difference]:
    """Each side has one trace for each visit. The more visits, the more noise is known and left out."""
    found: list[Difference] = []
    earlier: set[Slot] = set()
    for step, sights in enumerate(zip(*base, *head, strict=False)):
        if len({sight.done for sight in sights}) > 1 or not all(sight.facts for sight in sights):
            continue
        sides = [s.facts for s in sights[: len(base)]], [s.facts for s in sights[len(base) :]]
        here = list(_in_slots(step, *sides, noise))
        found += [each for each in _one_for_each_cause(here) if each.slot not in earlier]
        # What is wrong on a page stays wrong while it is sorted, paged or opened further.
        earlier |= {each.slot for each in here}
        if any(each.slot.kind in ("state", "address", "rows") for each in here):
            break
    return found


def _in_slots(step: int, base: list[Facts], head: list[Facts], noise: Noise) -> Iterator[Difference]:
    keys = [set(side[0].get(KEYS, ())) for side in (base, head)]
    # Rows that run in the order of random keys are others in each copy, unless both were started from one dump.
    left_out = ("keys", *_OF_LISTS) if any(keys) and 2 * len(keys[0] & keys[1]) <= min(map(len, keys)) else ("keys",)
    for slot in dict.fromkeys(slot for facts in (*base, *head) for slot in facts if slot.kind not in left_out):
        if slot.kind in _ON_BOTH_SIDES and not all(facts.get(slot) for facts in (*base, *head)):
            continue
        place = " ".join(slot)
        for one, other in (*pairwise(base), *pairwise(head)):
            noise.learn(place, one.get(slot, ()), other.get(slot, ()))
        before, after = ([_counted(slot, facts, noise) for facts in side] for side in (base, head))
        if slot.kind in _OF_LISTS and any(one != other for one, other in (*pairwise(before), *pairwise(after))):
            # A list that changes by itself may show anything.
            continue
        lost, gained = _always(before) - _ever(after), _always(after) - _ever(before)
        is_restless = _always(before) != _ever(before) or _always(after) != _ever(after)
        # One side may have held still by chance where the other did not.
        if (lost and gained) or ((lost or gained) and not is_restless):
            yield Difference(step, slot, tuple(lost), tuple(gained))


def _counted(slot: Slot, facts: Facts, noise: Noise) -> Counter[str]:
    texts = [noise.steadied(" ".join(slot), text) for text in facts.get(slot, ())]
    return Counter(texts if slot.kind in _OF_LISTS else dict.fromkeys(texts, 1))


def _always(visits: list[Counter[str]]) -> Counter[str]:
    return functools.reduce(operator.and_, visits)


def _ever(visits: list[Counter[str]]) -> Counter[str]:
    return functools.reduce(operator.or_, visits)


def _one_for_each_cause(found: list[Difference]) -> list[Difference]:
    found = sorted(found, key=lambda each: get_args(Kind).index(each.slot.kind))
    kinds = Counter(each.slot.kind for each in found)
    if kinds["state"] or kinds["address"]:
        return found[:1]
    resized = any(each.slot.kind == "rows" and len(each.lost) != len(each.gained) for each in found)
    if kinds["rows"] and (resized or kinds["column"] > 2 or not (kinds["column"] or kinds["columns"])):
        # Counts, pagers and the rows' own controls follow from it.
        return [each for each in found if each.slot.kind in ("request", "rows", "menu")]
    left_out = ("rows", "order") if kinds["rows"] or kinds["column"] or kinds["columns"] else ()
    kept: list[Difference] = []
    for each in found:
        if each.slot.kind not in left_out and not _is_explained(each, kept):
            kept.append(each)
    return kept


def _is_explained(difference: Difference, by: list[Difference]) -> bool:
    """A column that is gone takes its sort link along, and a price shows in its cell and in a sentence."""

    def overlap(texts: Sequence[str], known: list[str]) -> bool:
        return all(any(other in text or text in other for other in known) for text in texts)

    earlier = [each for each in by if each.slot.kind != difference.slot.kind]
    is_its_link = difference.slot.kind == "link" and any(
        f'"{difference.slot.subject}"' in text for each in earlier for text in (*each.lost, *each.gained)
    )
    return is_its_link or (
        overlap(difference.lost, [text for each in earlier for text in each.lost])
        and overlap(difference.gained, [text for each in earlier for text in each.gained])
    )
