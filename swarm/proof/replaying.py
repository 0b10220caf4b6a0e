"""What proof needs of a surface."""

from collections.abc import Callable, Sequence
from typing import Protocol

from swarm.proof.attempt import Attempt, KeptLogin
from swarm.records.actions import Plan
from swarm.records.events import Outbox, Sighted


class Replaying(Protocol):
    @property
    def emit(self) -> Outbox: ...

    @property
    def is_over(self) -> Callable[[], bool]: ...

    @property
    def login(self) -> KeptLogin: ...

    async def attempt(self, plan: Plan, wanted: Sequence[Sighted]) -> Attempt: ...
