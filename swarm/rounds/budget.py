"""Sharing out a run's time, so that proof always gets its turn, and the machine."""

import math
from typing import NamedTuple

from swarm.records.run import Run
from swarm.records.settings import Settings

SESSION_SECONDS = 300.0
_PROOF_SHARE = 1 / 3
# A shorter round would spend its time logging in.
_SHORTEST_ROUND = 30.0
_ENTRIES_PER_ROUND, _ENTRIES_BESIDE_EXPERIMENTS = 10, 50
_SHORTEST_LAST_ROUND = 3.0
_MAX_ACTORS = 12
_SEATS_IN_A_SWEEP = 4
# Ray and the run's other actors; a persona actor with its Chromium; each of its seats; a fleet's whole target.
_HEAD_MIB, _ACTOR_MIB, _SEAT_MIB, _TARGET_MIB = 1024, 250, 100, 1100


class Share(NamedTuple):
    explore: float
    # Exploring and proving together; proof also gets what exploring leaves.
    total: float
    is_last: bool


class Machine(NamedTuple):
    """What a run may use."""

    cores: int
    memory_mib: float

    @property
    def browsers(self) -> int:
        """How many are worth having at work. Even on one core, one works while another waits for the app."""
        return max(self.cores, 2)

    @property
    def spare_mib(self) -> float:
        return self.memory_mib - _HEAD_MIB


def seats_per_actor(settings: Settings, personas: int, cores: int) -> int:
    # An actor and its Chromium take CPU-seconds to start, and more of them than cores only get in each other's way.
    actors = min(cores, _MAX_ACTORS)
    if personas > _MAX_ACTORS:
        # A whole CPU's worth, which fits any node and is little to lose with one actor.
        return settings.seats or _SEATS_IN_A_SWEEP
    return settings.seats or math.ceil(personas / actors)


def mib_for(seats: int, per_actor: int) -> int:
    return math.ceil(seats / per_actor) * _ACTOR_MIB + seats * _SEAT_MIB


def seats_on_one_machine(machine: Machine, per_actor: int) -> int:
    """More at once would starve each other of CPU until their actions time out, or be killed for their memory."""
    seats = max(_MAX_ACTORS, _SEATS_IN_A_SWEEP * machine.cores)
    while seats > 1 and mib_for(seats, per_actor) > machine.spare_mib:
        seats -= 1
    return seats


def targets_at_once(machine: Machine) -> int:
    # A target at a low cap mostly waits, so even a small machine takes a few.
    return max(1, int(min(max(3, machine.cores // 2), machine.spare_mib / _TARGET_MIB)))


def filing_seconds(run: Run, seconds: float) -> float:
    """Kept back for the tracker, which is written to once a second."""
    return min(run.settings.max_issues + 2, seconds / 5) if run.tracker_token else 0


def share_of_round(
    seconds_left: float, rounds_left: int, entry_seconds: float = 0, beside_experiments: bool = False
) -> Share | None:
    """None when no round fits. `seconds_left` is infinite for a run with no limit.

    `entry_seconds` is how long the app took to enter, which every session and replay must do again.
    """
    if seconds_left < _SHORTEST_LAST_ROUND:
        return None
    entries = _ENTRIES_BESIDE_EXPERIMENTS if beside_experiments else _ENTRIES_PER_ROUND
    rounds = max(1, int(min(seconds_left / max(_SHORTEST_ROUND, entries * entry_seconds), rounds_left)))
    # The last round may take longer over proof: nothing comes after it.
    longest = SESSION_SECONDS * (3 if rounds == 1 else 1 / (1 - _PROOF_SHARE))
    total = min(seconds_left / rounds, longest)
    proof = max(total * _PROOF_SHARE, min(total / 2, 4 * entry_seconds))
    return Share(min(total - proof, SESSION_SECONDS), total, rounds == 1)
