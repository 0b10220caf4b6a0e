"""Replays a run's verified findings against the app as it is now."""

from collections.abc import AsyncIterator, Sequence

from swarm.browser.visit import VisitOver
from swarm.gate.slots import Limiter
from swarm.personas.walker import Walker
from swarm.proof.attempt import KeptLogin, Replayer
from swarm.proof.recheck import Recheck, recheck
from swarm.proof.reset import reset_app
from swarm.records.base import CouldNotAudit
from swarm.records.events import discard
from swarm.records.persona import Conditions
from swarm.records.run import Proven, Run
from swarm.rounds.solo import own_chromium


async def replay_all(run: Run, limiter: Limiter, proofs: Sequence[Proven]) -> AsyncIterator[Recheck]:
    """Raises CouldNotAudit when the app cannot be entered, or goes down."""
    async with own_chromium(run, limiter) as chromium:
        try:
            async with chromium.visit("entry", Conditions(), lambda: False) as visit:
                await Walker(visit, discard).enter()
        except VisitOver as reason:
            raise CouldNotAudit(f"{run.url} did not load: {reason}.") from reason
        replayer = Replayer(chromium, "recheck", discard, lambda: False, KeptLogin())
        for proven in proofs:
            (result,) = await recheck(replayer, [proven])
            if result.state == "could not replay" and (reset := run.settings.permitted_reset):
                problem = await reset_app(reset)
                (result,) = [result._replace(reason=problem)] if problem else await recheck(replayer, [proven])
            yield result
