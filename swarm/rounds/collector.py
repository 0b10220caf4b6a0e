"""Receives every event once, keeps the ledger, masks secrets and files the issues."""

import asyncio
import contextlib
import math
import time
from collections.abc import Iterable, Mapping
from functools import partial
from typing import get_args

from swarm.findings.cause import Cause
from swarm.proof.reset import reset_app
from swarm.records.base import CouldNotAudit
from swarm.records.events import Event, Noted, Restarted, RoundEnded, Sighted
from swarm.records.findings import Invariant, digest
from swarm.records.run import Run
from swarm.reports.journal import Journal, unwritable
from swarm.rounds.monitors import is_pressing


class Collector:
    def __init__(self, run: Run, is_restart: bool = False) -> None:
        """Goes on from whatever the journal holds, so a restart loses nothing that was acknowledged."""
        self._run = run
        self._journal = Journal(run.folder, run.secrets)
        self._ledger = self._journal.read_ledger()
        self._journal.drop_torn_lines()
        self._failure = ""
        self._journal.append([Restarted(kind="collector")] * is_restart)

    async def receive(self, events: Iterable[Event], images: Mapping[str, bytes]) -> None:
        if self._failure:
            raise CouldNotAudit(self._failure)
        try:
            for name, image in images.items():
                self._journal.save_image(name, image)
            self._journal.append([event for event in events if _is_admissible(event) and self._ledger.add(event)])
        except OSError as error:
            # The journal may end in half a line now, so nothing more can follow.
            self._failure = unwritable(self._run.folder, error)
            raise CouldNotAudit(self._failure) from None

    async def aggregate(self) -> list[Cause]:
        return list(self._ledger.causes.values())

    async def pressing(self) -> list[Cause]:
        """Those whose proof does not wait for a barrier. A sweep's causes are too big to be sent every few seconds."""
        return [cause for cause in self._ledger.causes.values() if is_pressing(cause)]

    async def reset(self) -> bool:
        """Whether the app's data is fresh now. It is done here because the user's command is on this node."""
        command = self._run.settings.permitted_reset
        problem = await reset_app(command) if command else ""
        if problem:
            await self.receive([Noted(kind="check_failed", text=f"A replay had no fresh data: {problem}.")], {})
        return bool(command) and not problem

    async def close_round(self, ended: RoundEnded) -> bool:
        """Aggregate B, with the politeness audit. Returns whether the cap was kept."""
        breaches = self._ledger.breaches()
        traps = tuple(note.text for note in self._ledger.notes.values() if note.kind == "loop_trap")
        earlier = {trap for round_ended in self._ledger.rounds.values() for trap in round_ended.loop_traps}
        ended = ended.model_copy(update={"loop_traps": tuple(trap for trap in traps if trap not in earlier)})
        await self.receive([*(Noted(kind="polite_rate_breach", text=b.summary) for b in breaches), ended], {})
        return not breaches

    async def file_issues(self, seconds: float = math.inf) -> None:
        """Worst first. What there is no time for is left to the next run."""
        await asyncio.to_thread(self._file_issues, time.monotonic() + seconds)

    def _file_issues(self, ends_at: float) -> None:
        # Imported here, so that a run with no tracker does not pay for them.
        from swarm.store.database import Store, StoreFailed
        from swarm.trackers.clients import client_for
        from swarm.trackers.filing import Filing
        from swarm.trackers.http import Unavailable
        from swarm.trackers.listing import fleets_issues

        settings = self._run.settings
        assert settings.issues
        # Read anew, since only the journal is masked.
        ledger = Journal(self._run.folder).read_ledger()
        try:
            client = client_for(settings.issues, self._run.tracker_token)
        except Unavailable as error:
            self._journal.append([Noted(kind="filing_failed", text=f"Nothing was filed: {error}.")])
            return
        client.http.ends_at = ends_at
        with contextlib.suppress(StoreFailed), contextlib.ExitStack() as held:
            held.callback(client.http.client.close)
            # Two runs must not both find an issue missing. Without the store, filing goes on all the same.
            with contextlib.suppress(StoreFailed):
                if not settings.no_store:
                    held.enter_context(Store(settings.database_url).turn(f"issues-{digest(settings.issues.place)}"))
            shared = self._run.folder.parent / f".issues-{digest(settings.issues.place + settings.issues.token_env)}"
            listed = partial(fleets_issues, client, shared, self._run.fleet) if self._run.fleet else None
            for event in Filing(client, settings.issues.place, ledger, settings.max_issues).carry_out(listed):
                self._journal.append([event])


def _is_admissible(event: Event) -> bool:
    if not isinstance(event, Sighted):
        return True
    return event.invariant in get_args(Invariant) and Cause([event]).finding().evidence.anchored
