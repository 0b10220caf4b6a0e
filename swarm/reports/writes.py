"""What a run has written, and what it has left changed in the records that were there before."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from swarm.records.events import Touch, Wrote
from swarm.records.text import MARK


class Written(NamedTuple):
    request: str
    times: int
    marks: list[str]


def writes_by_request(writes: Iterable[Wrote]) -> list[Written]:
    alike: defaultdict[str, list[Wrote]] = defaultdict(list)
    for write in writes:
        alike[write.request].append(write)
    return [
        Written(request, len(each), list(dict.fromkeys(mark for write in each for mark in write.marks)))
        for request, each in sorted(alike.items())
    ]


def changes_by_record(writes: Iterable[Wrote]) -> list[tuple[str, list[str]]]:
    """A field's edits count as one, from its first text to its last. One that failed gives way to any other."""
    records: defaultdict[str, dict[str, Touch]] = defaultdict(dict)
    for write in sorted(writes, key=lambda write: write.failed):
        for touch in write.touched:
            touches, key = records[touch.record], touch.field or touch.change
            first = touches.setdefault(key, touch)
            touches[key] = first if write.failed else first.model_copy(update={"now": touch.now})
    return [(record, _told(list(touches.values()))) for record, touches in sorted(records.items())]


def _told(touches: list[Touch]) -> list[str]:
    put_back = ", ".join(dict.fromkeys(touch.change for touch in touches if _was_put_back(touch)))
    left = [touch.describe() for touch in touches if not _was_put_back(touch)]
    return [*left, f"Edited and put back: {put_back}"] if put_back else left


def _was_put_back(touch: Touch) -> bool:
    """The write that put a name of ours into a blank field was taken to make a record, and is not among them."""
    is_blank_again = bool(MARK.search(touch.was)) and not touch.now
    return bool(touch.field) and (touch.was == touch.now or is_blank_again)
