"""One persona session, or the two of a pair, as the driver sees it: what it starts from, and what is kept."""

import re
import time
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from swarm.explore.devices import resolve_device
from swarm.findings.pairs import PairDiff
from swarm.findings.verdict import worst
from swarm.modes.persona.repo import find_repo
from swarm.modes.persona.report import Correlated, render_pair, render_session
from swarm.records.base import InputError
from swarm.records.config import load_settings
from swarm.records.correlation import CorrelationSummary
from swarm.records.events import Ending, RunEnded
from swarm.records.persona import Persona
from swarm.records.persona_session import MOST_STEPS, STEP_CAP, Brief, SessionOrder, SessionReport
from swarm.records.run import ExitCode
from swarm.records.secrets import Masker
from swarm.records.text import one_line
from swarm.records.urls import typed_url
from swarm.reports.folder import write_json, write_text
from swarm.reports.summary import warnings
from swarm.rounds.audit import Audit
from swarm.rounds.prepare import checked_run
from swarm.store import audits, personas
from swarm.store.database import Store, StoreFailed

SAVED_LOGIN = Path(".auth", "state.json")
_LONGEST_TEXT = 1000
_SESSION_SECONDS = 3600.0
# The most steps stay below this, also when each fills in a long form.
_MAX_ACTIONS = 1000


class Request(NamedTuple):
    # Registered names, or descriptions.
    who: Sequence[str]
    url: str
    focus: str = ""
    device: str | None = None
    correlate: bool = True
    steps: int = STEP_CAP


class Outcome(NamedTuple):
    reports: tuple[SessionReport, ...] = ()
    pair: PairDiff | None = None
    ending: Ending = Ending(outcome="done")


class Concluded(NamedTuple):
    text: str
    warnings: list[str]
    ending: Ending
    exit_code: int


def typed_text(text: str, what: str) -> str:
    if len(text) > _LONGEST_TEXT:
        raise InputError(f"The {what} is longer than the limit of {_LONGEST_TEXT} characters. Shorten it.")
    return unicodedata.normalize("NFC", " ".join(one_line(text, _LONGEST_TEXT).split()))


def app_url(given: str, environ: Mapping[str, str]) -> str:
    if not (given := given or environ.get("PERSONA_TEST_APP_URL", "")):
        raise InputError("Give the app's address, or set PERSONA_TEST_APP_URL.")
    try:
        return typed_url(given)
    except ValueError as error:
        raise InputError(f"The app's URL cannot be used: {error}.") from None


def stored_url(url: str) -> str:
    """One app, with or without the last slash."""
    return Masker(()).text(url).rstrip("/")


class PersonaRun:
    def __init__(
        self, request: Request, config: Path | None, flags: Mapping[str, Any], environ: Mapping[str, str]
    ) -> None:
        """Raises InputError, and then has sent nothing."""
        self._began, self._request = time.monotonic(), request
        if not 1 <= request.steps <= MOST_STEPS:
            raise InputError(f"--steps is {request.steps}. Give a number from 1 to {MOST_STEPS}.")
        settings = load_settings(config, flags, environ)
        login = settings.login
        if SAVED_LOGIN.exists() and login == type(login)():
            login = login.model_copy(update={"storage_state": SAVED_LOGIN.absolute()})
        # A dozen steps are no night's audit: they must not close its findings, file issues or fail a build.
        apart = {"no_store": True, "no_issues": True, "fail_on": None, "max_seconds": None, "persona": ()}
        own = settings.model_copy(update=apart | {"login": login, "max_actions": _MAX_ACTIONS})
        run = checked_run(app_url(request.url, environ), own, environ)
        self._masker = Masker(run.secrets)
        self.url = stored_url(self._masker.text(run.url))
        self._store = store = None if settings.no_store else Store.opened(settings.database_url)
        names = [self._masker.text(typed_text(name, "persona")) for name in request.who]
        if not all(names):
            raise InputError('Give a registered persona, or describe one, as in "a first-time buyer on a phone".')
        known = [personas.find(store, name, self.url) if store else None for name in names]
        self._repo = find_repo(next((each.repo_name for each in known if each and each.repo_name), None), environ)
        hints = audits.hints(store, self._repo) if store and self._repo else ()
        self.earlier = personas.sessions_at(store, self.url) if store else []
        sides = ("_a", "_b") if len(names) > 1 else ("",)
        self.orders = [self._order(*each, hints) for each in zip(names, known, sides, strict=True)]
        self.audit = Audit(run.model_copy(update={"personas": tuple(order.persona for order in self.orders)}))

    def _order(self, name: str, known: personas.Registered | None, side: str, hints: tuple[str, ...]) -> SessionOrder:
        description = self._masker.text(known.description) if known else name
        device, source = resolve_device(description, self._request.device)
        focus = self._masker.text(typed_text(self._request.focus, "focus"))
        brief = Brief(
            name=known.name if known else name,
            description=description,
            focus=focus,
            device=device,
            device_source=source,
        )
        label = (re.sub(r"[^a-z0-9]+", "_", name.lower())[:30].strip("_") or "persona") + side
        persona = Persona.model_validate({"name": label, "devices": device})
        return SessionOrder(
            session=label,
            round=1,
            seconds=_SESSION_SECONDS,
            persona=persona,
            brief=brief,
            hints=hints,
            steps=self._request.steps,
        )

    def conclude(self, outcome: Outcome) -> Concluded:
        """The run folder is written first, so a store that fails loses nothing."""
        folder, reports = self.audit.run.folder, outcome.reports
        summary = self.audit.finish(self._began, RunEnded(ending=outcome.ending))
        cautions = [warning for warning in warnings(summary, self.audit.ledger) if not reports]
        names = ("session-a", "session-b") if len(self.orders) > 1 else ("session",)
        texts = []
        for name, report in zip(names, reports, strict=False):
            write_json(path := folder / f"{name}.json", report.model_dump(mode="json"))
            kept, correlated = self._keep(report, cautions)
            write_json(path, report.model_dump(mode="json") | kept)
            texts.append(render_session(report, correlated))
        if outcome.pair:
            a, b = reports
            linked = {"sessions": [a.id, b.id], "verdict": worst([a.verdict, b.verdict]), "rate": outcome.pair.rate}
            write_json(folder / "pair.json", {"schemaVersion": 1, **linked, **outcome.pair.model_dump()})
            texts.append(render_pair(a, b, outcome.pair))
            try:
                if self._store:
                    personas.save_pair(self._store, a, b, outcome.pair)
            except StoreFailed as error:
                cautions.append(f"The pair was not stored. {error}")
        texts += [f"Model: {summary.usage.describe()}"] * bool(summary.usage.requests)
        write_text(folder / "session.txt", (text := "\n\n".join(texts)) + "\n")
        cautions += [] if self._store else ["--no-store: nothing was read from the store or saved to it."]
        return Concluded(text, list(dict.fromkeys(cautions)), outcome.ending, ExitCode(summary.exit_code))

    def _keep(self, report: SessionReport, cautions: list[str]) -> tuple[dict[str, Any], Correlated | None]:
        """What storing adds to session.json, and the correlations."""
        store, capped, correlated = self._store, None, None
        summary = CorrelationSummary(attempted=False, reason="disabled-by-flag")
        try:
            if store:
                capped = personas.save_session(store, report, self._repo and self._repo.name)
        except StoreFailed as error:
            cautions.append(f"The session was not stored. {error}")
            summary = CorrelationSummary(attempted=False, reason="session-write-failed")
        else:
            if store and self._request.correlate:
                summary = audits.correlate_session(store, report, self._repo)
                correlated = Correlated.read(store, report, summary) if summary.attempted else None
        return {"verdictCap": capped and capped.model_dump(), "correlation": summary.model_dump()}, correlated
