"""The orders of a run that has a base to compare with."""

from swarm.records.actions import Plan
from swarm.records.experiments import ExperimentOrder
from swarm.records.run import Order, Proven, Run
from swarm.records.urls import moved_url

# The experiments that write on both builds.
CREATE, EDIT = "a_new_record_is_there_once", "every_field_reads_back"


class TwinOrder(ExperimentOrder):
    """Take leases, and carry out each on both builds."""

    # After so many seconds no lease is taken. The rest of the order's time is for finishing.
    leases_for: float
    # Records are being made, so whole pages can no longer be compared.
    writes: bool


class SkimOrder(TwinOrder):
    """Ask both builds for the addresses that they link to, and compare in the browser those that differ."""


class BaseOrder(Order):
    """Replay on the base what was proved on the head. With nothing to replay, check that it can be entered."""

    proofs: tuple[Proven, ...] = ()
    # For a second try: by fingerprint, steps that first make the data which the finding may need.
    longer: tuple[tuple[str, Plan], ...] = ()


def on_the_base(run: Run) -> Run:
    login = run.settings.login
    moved = login.model_copy(update={"url": login.url and moved_url(login.url, run.url, run.base)})
    return run.model_copy(
        update={"url": run.base, "base": "", "settings": run.settings.model_copy(update={"login": moved})}
    )
