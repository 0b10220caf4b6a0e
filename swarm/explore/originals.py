"""Tells the app's own data from what the run has made. Steps that start from the latter fail on a fresh app."""

from collections import defaultdict
from collections.abc import Iterable

from swarm.records.actions import Plan
from swarm.records.urls import is_or_follows, record_path


class Originals:
    def __init__(self) -> None:
        self._made: set[str] = set()
        self._first_made: dict[str, str] = {}
        self._first_sight: dict[tuple[str, str], frozenset[str]] = {}
        self._original: set[str] = set()
        self._options: dict[str, frozenset[str]] = {}

    def note_made(self, records: Iterable[str]) -> None:
        for record in set(records) - self._made:
            self._made.add(record)
            # A write may also lead to a record that was there before.
            if record not in self._original:
                self._first_made.setdefault(record.rpartition("/")[0], record)

    def note_listed(self, view: str, records: Iterable[tuple[str, str]]) -> None:
        """`records` are (group, record). One that joins a list after its first sight was made or changed by us."""
        groups: defaultdict[str, set[str]] = defaultdict(set)
        for group, record in records:
            groups[group].add(record)
        for group, listed in groups.items():
            if first := self._first_sight.get((view, group)):
                self._made |= listed - first - self._original
            else:
                self._first_sight[view, group] = frozenset(listed)
                self._original |= listed - self._made

    def note_options(self, group: str, options: frozenset[str]) -> None:
        if options:
            self._options.setdefault(group, options)

    def options(self, group: str) -> frozenset[str]:
        return self._options.get(group, frozenset())

    def is_made(self, record: str) -> bool:
        first = self._first_made.get(record.rpartition("/")[0])
        return record in self._made or bool(first and is_or_follows(record, [first]))

    def starts_on_made(self, path: Plan) -> bool:
        return bool(path) and self.is_made(record_path(path[0].value))
