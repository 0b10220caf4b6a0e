"""Whether what was verified earlier is fixed, still failing, or cannot be replayed."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from swarm.checks.registry import varies
from swarm.proof.attempt import Hit
from swarm.proof.export import holds_secret
from swarm.proof.replaying import Replaying
from swarm.records.actions import Plan
from swarm.records.events import Sighted
from swarm.records.run import Proven
from swarm.records.secrets import MASK


class Recheck(NamedTuple):
    proven: Proven
    state: Literal["fixed", "still failing", "could not replay"]
    reason: str = ""
    hit: Hit | None = None


async def recheck(replayer: Replaying, proofs: Sequence[Proven]) -> list[Recheck]:
    """`proofs` share their conditions and their plan."""
    if holds_secret(proofs[0].replay):
        return [Recheck(proven, "could not replay", "a secret was masked in its steps") for proven in proofs]
    first = await _once(replayer, proofs)
    # What can show by chance can stay away by chance.
    unsure = [r.proven for r in first if r.state == "fixed" and varies(r.proven.sighting)]
    return [result for result in first if result.proven not in unsure] + (
        await _once(replayer, unsure) if unsure else []
    )


def _as_replayed(proven: Proven) -> Sighted:
    """With what its replay saw, since that belongs to the steps. An opinion that was proven was accepted."""
    violation = proven.replay.violation or proven.sighting.violation
    if violation.opinion:
        violation = violation.model_copy(update={"opinion": violation.opinion.model_copy(update={"upheld": True})})
    return proven.sighting.model_copy(update={"violation": violation})


def _is_another_account(was: Plan, now: Plan) -> bool:
    names_were, names_are = ([step.value for step in login if step.kind == "fill"] for login in (was, now))
    return bool(was) != bool(now) or (names_were != names_are and MASK not in "".join(names_were))


async def _once(replayer: Replaying, proofs: Sequence[Proven]) -> list[Recheck]:
    attempt = await replayer.attempt(proofs[0].replay.plan, list(map(_as_replayed, proofs)))

    def result(proven: Proven) -> Recheck:
        if hit := attempt.hits.get(proven.sighting.fingerprint):
            return Recheck(proven, "still failing", hit=hit)
        doubt = attempt.blocked or attempt.doubts.get(proven.sighting.fingerprint, "")
        if not doubt and _is_another_account(proven.replay.login, replayer.login.steps):
            doubt = "it was found with another login than today's"
        return Recheck(proven, "could not replay" if doubt else "fixed", doubt)

    return list(map(result, proofs))
