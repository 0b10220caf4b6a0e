"""A canary that a fleet's target lists."""

import asyncio
import os
from collections.abc import Callable
from pathlib import Path

from swarm.gate.slots import Limiter
from swarm.modes.canary import report
from swarm.modes.canary.ledger import Exit, LedgerUnwritable
from swarm.modes.canary.prepare import prepare_canary
from swarm.modes.canary.session import Session
from swarm.records.fleet import CanaryResult
from swarm.records.run import ExitCode, Run
from swarm.rounds.targets import WalkCanary

_MOST_FINDINGS = 5
_FLEET_CODES = {Exit.HEALTHY: ExitCode.DONE, Exit.UNMET: ExitCode.FAIL_ON}


def check_canary(name: str, root: Path, run: Run) -> WalkCanary:
    """Raises InputError."""
    prepared = prepare_canary(name, root, run.url, run.settings, os.environ)

    def walk(folder: Path, limiter: Limiter, is_over: Callable[[], bool]) -> CanaryResult:
        try:
            session = Session(name, root, folder / "canaries")
            code = asyncio.run(session.run(prepared, limiter, is_over))
        except LedgerUnwritable as error:
            return CanaryResult(name=name, exit_code=ExitCode.COULD_NOT_AUDIT, summary=str(error))
        ledger = session.ledger
        return CanaryResult(
            name=name,
            exit_code=_FLEET_CODES.get(code, ExitCode.COULD_NOT_AUDIT),
            summary=f"{report.heading(ledger)}. {ledger.failure_reason or report.totals(ledger) + '.'}",
            findings=tuple(". ".join(finding) for finding in report.findings(ledger)[:_MOST_FINDINGS]),
            ledger=session.path.relative_to(folder.parent).as_posix(),
        )

    return walk
