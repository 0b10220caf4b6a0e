"""One run of a canary, from its first ledger entry to its exit code."""

import contextlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from swarm.gate.slots import Limiter
from swarm.modes.canary.files import HOME, composed
from swarm.modes.canary.ledger import Exit, Ledger, LedgerUnwritable, RigVerdict, timestamp
from swarm.modes.canary.prepare import Prepared
from swarm.modes.canary.verdict import unmet
from swarm.records.base import CouldNotAudit, InputError
from swarm.records.secrets import Masker
from swarm.records.userfiles import is_inside
from swarm.rounds.prepare import new_id

if TYPE_CHECKING:
    from swarm.browser.chromium import Chromium

_VERDICTS: dict[Exit, RigVerdict] = {
    Exit.HEALTHY: "healthy",
    Exit.UNMET: "broken",
    Exit.FATAL: "fatal",
    Exit.NO_BROWSER: "fatal",
    Exit.ACTION_FAILED: "app-error",
    Exit.INTERRUPTED: "partial",
}


class Session:
    """Every method raises LedgerUnwritable. The first ledger is written at once, before anything is sent."""

    def __init__(self, name: str, root: Path, out: Path | None) -> None:
        name = composed(name)
        session_id = re.sub(r"\W+", "-", f"{name[:40]}-{new_id()}").lstrip("-")
        folder = out or root / HOME / "sessions"
        if not out and not is_inside(root, folder):
            raise LedgerUnwritable(f"{folder} is a link that leads out of {root.absolute()}. Give --out.")
        self.path = out if out and out.suffix.lower() == ".json" else folder / f"{session_id}.json"
        self.ledger = Ledger(session_id=session_id, canary_name=name, journey_key=name)
        self._masker = Masker(())
        self._note()

    async def run(self, prepared: Prepared, limiter: Limiter, is_over: Callable[[], bool]) -> Exit:
        async with contextlib.AsyncExitStack() as stack:
            try:
                # Imported here and below, so that a missing Playwright still leaves a ledger.
                from swarm.rounds.solo import own_chromium

                chromium = await stack.enter_async_context(own_chromium(prepared.run, limiter))
            except (ImportError, FileNotFoundError) as error:
                return self.end(Exit.NO_BROWSER, f"Playwright is missing ({error}). Run: pip install playwright")
            except CouldNotAudit as error:
                return self.end(Exit.NO_BROWSER, str(error))
            return await self.walk(prepared, chromium, is_over)

    async def walk(self, prepared: Prepared, chromium: "Chromium", is_over: Callable[[], bool]) -> Exit:
        from swarm.modes.canary.journey import Journey
        from swarm.modes.canary.steps import StepFailed

        self._masker = chromium.gate.masker
        self._masker.learn(prepared.run.secrets)
        self._note(fixture_seed=prepared.canary.fixture_seed, auth_kind=prepared.canary.auth_bootstrap.kind)
        journey = Journey(prepared, self._masker)
        try:
            await journey.walk(chromium, is_over, lambda step: self._note(steps=(*self.ledger.steps, step)))
        except (StepFailed, CouldNotAudit, InputError) as error:
            if is_over():
                return self.end(Exit.INTERRUPTED, "The journey was stopped before its end.")
            return self.end(Exit.ACTION_FAILED if isinstance(error, StepFailed) else Exit.FATAL, str(error))
        self._note(run_warnings=tuple(journey.run_warnings()))
        reasons = unmet(prepared.canary.expected_contradictions, list(self.ledger.contradictions()))
        return self.end(Exit.UNMET if reasons else Exit.HEALTHY, " ".join(reasons) or None)

    def end(self, code: Exit, reason: str | None) -> Exit:
        verdict = {Exit.HEALTHY: "passed", Exit.UNMET: "broken"}.get(code)
        self._note(
            ended_at=timestamp(),
            rig_verdict=_VERDICTS[code],
            canary_verdict=verdict or "not-applicable",
            failure_reason=reason and composed(reason),
            step_failure_reason=reason if code == Exit.ACTION_FAILED else None,
            truncated=not verdict,
        )
        return code

    def _note(self, **changes: Any) -> None:
        self.ledger = self.ledger.but(**changes).masked(self._masker)
        self.ledger.write(self.path)
