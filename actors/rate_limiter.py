"""The one limiter that every run on a cluster shares."""

import contextlib
import uuid
from collections.abc import Iterator
from typing import Any

import ray
from ray.exceptions import RayError

from actors.cluster import NAMESPACE, connect, on_this_node
from swarm.gate.slots import Claim, LimiterLost, SlotLimiter

NAME = "rate_limiter"


class RateLimiterActor:
    def __init__(self) -> None:
        self._slots = SlotLimiter(ray.get_runtime_context().was_current_actor_reconstructed)
        self._life = uuid.uuid4().hex

    async def life(self) -> str:
        """Differs after a restart."""
        return self._life

    async def acquire(self, claim: Claim) -> None:
        await self._slots.acquire(claim)

    async def release(self, claim: Claim, sent: bool, pause: float) -> None:
        self._slots.release(claim, sent, pause)

    async def hold(self, run: str, session: str) -> None:
        await self._slots.hold(run, session)

    async def let_go(self, run: str, session: str) -> None:
        self._slots.let_go(run, session)

    async def forget(self, run: str, session: str | None = None) -> None:
        self._slots.forget(run, session)


def shared_limiter() -> Any:
    # Detached, since other runs may be using it when this one ends. Every waiter is a call in progress,
    # and Ray's default of 1,000 at once would let waiters shut releases out.
    return (
        ray.remote(RateLimiterActor)
        .options(
            name=NAME,
            namespace=NAMESPACE,
            get_if_exists=True,
            lifetime="detached",
            num_cpus=0,
            max_restarts=-1,
            max_task_retries=-1,
            # Worker nodes come and go more often than the node that runs are started on.
            scheduling_strategy=on_this_node(soft=True),
            max_concurrency=1_000_000,
        )
        .remote()
    )


@contextlib.contextmanager
def cluster_limiter(address: str) -> Iterator["RemoteLimiter"]:
    with connect(address):
        yield RemoteLimiter(shared_limiter())


def connected_limiter() -> "RemoteLimiter | None":
    """Of the Ray that this process has joined, if it has."""
    return RemoteLimiter(shared_limiter()) if ray.is_initialized() else None


class RemoteLimiter:
    def __init__(self, actor: Any) -> None:
        self._actor = actor

    async def acquire(self, claim: Claim) -> None:
        try:
            await self._actor.acquire.remote(claim)
        except RayError as error:
            raise LimiterLost("the rate limiter does not answer") from error

    def release(self, claim: Claim, sent: bool, pause: float) -> None:
        self._actor.release.remote(claim, sent, pause)

    async def hold(self, run: str, session: str) -> None:
        # Without the limiter nobody writes at all, and the next request says so.
        with contextlib.suppress(RayError):
            await self._actor.hold.remote(run, session)

    def let_go(self, run: str, session: str) -> None:
        self._actor.let_go.remote(run, session)
