"""Holds the session between calls: opens it, answers each call with an envelope, and closes it."""

import contextlib
import os
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import playwright.async_api as pw

from swarm.browser.attach import running_page, visit_on
from swarm.browser.login import log_in
from swarm.browser.plain import Instruction
from swarm.browser.visit import Visit, VisitOver
from swarm.gate.lane import Gate
from swarm.gate.slots import Limiter
from swarm.modes.scenario import commands
from swarm.modes.scenario.client import NO_SESSION
from swarm.modes.scenario.envelope import Call, Envelope, Instance
from swarm.modes.scenario.playwright_call import run_pw
from swarm.modes.scenario.rewording import Rewording
from swarm.modes.scenario.session import Session
from swarm.records.base import CouldNotAudit, InputError
from swarm.records.config import load_settings
from swarm.records.events import RequestLogged
from swarm.records.persona import Conditions
from swarm.records.run import Run
from swarm.records.secrets import Masker
from swarm.records.text import first_line
from swarm.records.urls import host_of, origin_of, typed_url
from swarm.rounds.prepare import checked_run
from swarm.rounds.solo import own_asker, own_chromium

_MOST_REQUESTS_KEPT = 5000
_MOST_ERRORS_SHOWN = 10
_MOST_PAGE_LINES = 120
# Every other setting can change from one call to the next.
_FIXED_AT_OPENING = ("login", "browser", "address")

_OUR_KEYS = ("status", "session", "state", "status_hash", "artifacts")


class Host:
    def __init__(self, limiter_at: Callable[[str | None], AbstractContextManager[Limiter]]) -> None:
        self.session: Session | None = None
        self._limiter_at = limiter_at
        self._held = contextlib.AsyncExitStack()
        self._attached_to: str | None = None
        # Flags last as long as the session, so that a forgotten --read-only lets nothing through.
        self._flags: dict[str, Any] = {}
        self._config: Path | None = None

    async def answer(self, call: Call, is_abandoned: Callable[[], bool] = lambda: False) -> Envelope:
        envelope = Envelope(command=call.describe())
        passwords = [password for text in call.arguments for password in commands.passwords_in(text)]
        session = None
        try:
            session = await self._session_for(call)
            session.is_abandoned = is_abandoned
            session.keep_secret(passwords)
            await session.begin(envelope)
            try:
                await self._carry_out(session, call)
            except InputError as error:
                envelope.failure = str(error)
            await self._describe(session, call)
        except (InputError, CouldNotAudit) as error:
            envelope.failure = str(error)
        except OSError as error:
            envelope.failure = f"Cannot write {error.filename}: {error.strerror}. Work in a folder of your own."
        except (VisitOver, pw.Error) as error:
            ended = (session and session.visit.ended) or first_line(str(error))
            envelope.failure = f"The session is over: {ended}. Open a new one with --url."
            await self.close()
        if session:
            # What the page does by itself between calls has no leave to destroy anything.
            session.obey(session.run.but(settings=session.run.settings.but(allow_destructive=False)))
        if call.close or (session and not host_of(session.visit.page.url) and not self._attached_to):
            await self.close()
        if envelope.instance and not self.session:
            envelope.instance = envelope.instance.but(session="closed")
        envelope.ok = not envelope.failure
        masker = session.masker if session else Masker(password for password in passwords if len(password) > 3)
        return Envelope.model_validate(masker.data(envelope.model_dump(), _OUR_KEYS.__contains__))

    async def close(self) -> None:
        self.session = self._attached_to = None
        with contextlib.suppress(VisitOver, pw.Error):
            await self._held.aclose()

    async def _session_for(self, call: Call) -> Session:
        os.environ.pop("SWARM_ALLOW_DESTRUCTIVE", None)
        os.environ.update(call.environ)
        if self.session and self.session.visit.ended and (call.url or call.attach):
            await self.close()
        flags = self._flags | {name: value for name, value in call.flags.items() if value is not None}
        config = Path(call.config) if call.config else self._config
        settings = load_settings(config, flags | {"no_issues": True}, os.environ)
        session, attach = self.session, call.attach and _debugging_address(call.attach)
        if session and attach in (None, self._attached_to):
            run = checked_run(self._address(call.url or "/"), settings, os.environ)
            changed = [key for key in _FIXED_AT_OPENING if getattr(settings, key) != getattr(session.run.settings, key)]
            if changed and not call.url:
                raise InputError(f"`{changed[0]}` has changed since the session opened. Start anew with --url.")
            if not changed and (not call.url or session.visit.lane.gate.scope.allows(run.url)):
                run = run.but(id=session.run.id, url=session.run.url)
            else:
                session = await self._open(run, self._attached_to)
        elif call.url or attach:
            # Without a URL, the page that the browser shows will be the target.
            run = checked_run(self._address(call.url or "localhost"), settings, os.environ)
            session = await self._open(run, attach, takes_shown=not call.url)
            run = session.run
        else:
            raise InputError(NO_SESSION)
        self._flags, self._config = flags | {"allow_destructive": None}, config
        session.obey(run)
        return session

    def _address(self, typed: str) -> str:
        if not typed.startswith("/"):
            return typed
        if not self.session:
            raise InputError(f"No session is open, so --url needs a host too, as in localhost:3000{typed}.")
        return origin_of(self.session.run.url) + typed

    async def _open(self, run: Run, attach: str | None, takes_shown: bool = False) -> Session:
        await self.close()
        requests = deque[RequestLogged](maxlen=_MOST_REQUESTS_KEPT)

        def log(event: Any, images: Any = None) -> None:
            requests.append(event)

        async with contextlib.AsyncExitStack() as stack:
            limiter = stack.enter_context(self._limiter_at(run.settings.address))
            visit: Visit
            if attach:
                playwright = await stack.enter_async_context(pw.async_playwright())
                tab = await stack.enter_async_context(running_page(playwright, attach))
                if takes_shown and not host_of(tab.url):
                    raise InputError(f"The browser at {attach} shows no web page. Add --url.")
                run = checked_run(tab.url, run.settings, os.environ) if takes_shown else run
                visit = await stack.enter_async_context(visit_on(tab, Gate(run, limiter, log), "scenario", _never))
            else:
                chromium = await stack.enter_async_context(own_chromium(run, limiter, log))
                visit = await stack.enter_async_context(chromium.visit("scenario", Conditions(), _never))
                if run.credentials.password:
                    await log_in(visit)
            self._held = stack.pop_all()
        self.session, self._attached_to = Session(visit, requests), attach
        return self.session

    async def _carry_out(self, session: Session, call: Call) -> None:
        if call.url and (failure := await self._arrive(session, typed_url(self._address(call.url)))):
            session.envelope.failure = failure
            return
        # The passwords that were typed are masked in the page: one that the task gives must reach the model.
        asker = own_asker(session.run.settings, session.run.secrets)
        model = Rewording(asker, session) if asker else None
        match call.command:
            case "do":
                await commands.do(session, model, call.arguments)
            case "verify":
                await commands.verify(session, model, call.arguments[0])
            case "check":
                await commands.check(session, model, call.arguments[0], call.expected)
            case "pw":
                await run_pw(session, call.arguments[0])

    async def _arrive(self, session: Session, url: str) -> str:
        envelope = session.envelope
        failure = "" if session.visit.page.url == url else await session.follow(Instruction(kind="goto", value=url))
        # That a whole page was added is no news.
        envelope.changes.clear()
        # A bare host asks for the app, wherever that begins.
        if failure.startswith(f"{url} led to") and urlsplit(url)[2:] == ("/", "", ""):
            envelope.warnings.append(failure)
            return ""
        return failure

    async def _describe(self, session: Session, call: Call) -> None:
        envelope = session.envelope
        errors = list(dict.fromkeys(session.errors))
        errors[_MOST_ERRORS_SHOWN:] = [f"and {len(errors) - _MOST_ERRORS_SHOWN} more"] * (
            len(errors) > _MOST_ERRORS_SHOWN
        )
        (envelope.answer if call.command == "check" else envelope.warnings).extend(errors)
        status_hash, outline = await session.finish()
        if envelope.failure or (call.command == "status" and not call.close):
            more = len(outline) - _MOST_PAGE_LINES
            envelope.current_page = outline[:_MOST_PAGE_LINES] + [f"- and {more} more lines, in aria.yml"] * (more > 0)
        elif call.command != "status":
            envelope.artifacts = {}
        browser = f"attached to {self._attached_to}" if self._attached_to else "own"
        envelope.instance = Instance(session="open", browser=browser, pid=os.getpid(), status_hash=status_hash)


def _never() -> bool:
    return False


def _debugging_address(typed: str) -> str:
    try:
        return typed_url(f"127.0.0.1:{typed.strip()}" if typed.strip().isdecimal() else typed).rstrip("/")
    except ValueError:
        raise InputError("--attach takes a browser's debugging port, as in 9222 or localhost:9222.") from None
