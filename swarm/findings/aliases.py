"""A defect that an earlier release stored under another fingerprint keeps that one, and so its mute and its issue."""

from collections.abc import Mapping

from swarm.records.events import Replayed, Sighted
from swarm.records.findings import fingerprint
from swarm.records.nights import Known


class Aliases:
    def __init__(self, known: Mapping[str, Known]) -> None:
        self._known = known
        # From today's fingerprint to the one that it is reported under. A cause's first sighting decides.
        self._reported = {each.claimed_by: stored for stored, each in known.items() if each.claimed_by}
        self._claimed = set(self._reported.values())
        self._of_sighting: dict[str, str] = {}

    def reported_as(self, name: str) -> str:
        return name if name in self._known else self._reported.get(name, name)

    def sighting(self, seen: Sighted) -> Sighted:
        aliases = seen.violation.aliases
        # The replay of a stored finding comes under the stored fingerprint already.
        is_stored = seen.fingerprint in aliases and seen.fingerprint in self._known
        own = fingerprint(seen.invariant, seen.violation.cause) if is_stored else seen.fingerprint
        if own not in self._reported and own not in self._known:
            free = (each for each in (seen.fingerprint, *aliases) if each in self._known and each not in self._claimed)
            self._reported[own] = next(free, own)
            self._claimed.add(self._reported[own])
        stored = self._of_sighting[seen.id] = self.reported_as(seen.fingerprint)
        return seen if stored == own else seen.model_copy(update={"fingerprint": stored, "own_fingerprint": own})

    def replay(self, replay: Replayed) -> Replayed:
        stored = self._of_sighting.get(replay.sighting, replay.fingerprint)
        return replay if stored == replay.fingerprint else replay.model_copy(update={"fingerprint": stored})
