"""The page that the commands share. Each action passes the guard, and leaves its changes in the call's envelope."""

import contextlib
import hashlib
import secrets
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import playwright.async_api as pw

from swarm.browser import aria
from swarm.browser.aria_reading import nodes_of, passwords_on
from swarm.browser.plain import Claim, Instruction
from swarm.browser.plain_claims import check_claim
from swarm.browser.plain_find import Unresolved
from swarm.browser.plain_steps import PATIENCE_SECONDS
from swarm.browser.screenshot import take_screenshot
from swarm.browser.visit import Visit
from swarm.gate.cache import AssetCache
from swarm.gate.scope import Scope
from swarm.modes.scenario import states
from swarm.modes.scenario.envelope import Envelope, Outcome, PageState
from swarm.proof.code import ARRIVAL_CODE, action_code, assertion_code
from swarm.records.events import RequestLogged
from swarm.records.run import Run
from swarm.records.secrets import MASK
from swarm.records.steps import Step
from swarm.records.text import well_formed
from swarm.safety.permission import Permission, errors_in, held_back

_READY_SECONDS = 6.0
_HAS_BODY = "() => Boolean(document.body?.innerText.trim() || document.querySelector('img,svg,canvas,iframe'))"
# Masking fewer letters wherever they occur would garble the page, so these are masked in their field alone.
_SHORTEST_SECRET = 4


class Session:
    envelope: Envelope
    permission: Permission

    def __init__(self, visit: Visit, requests: deque[RequestLogged]) -> None:
        self.visit, self._requests = visit, requests
        # How long a control or a claim is waited for.
        self.patience = PATIENCE_SECONDS
        # The console and network errors of the call under way.
        self.errors: list[str] = []
        self.is_abandoned: Callable[[], bool] = lambda: False
        self._passwords: set[str] = set()
        self.masker = visit.lane.gate.masker
        self._nodes: list[aria.Node] = []
        self._files: dict[str, bytes] = {}
        self._visits: Counter[str] = Counter()
        self._state = self._hash = ""

    @property
    def tab(self) -> pw.Page:
        return self.visit.tab

    @property
    def run(self) -> Run:
        return self.visit.lane.gate.run

    @property
    def secrets(self) -> tuple[str, ...]:
        return (*self.run.secrets, *(typed for typed in self._passwords if len(typed) >= _SHORTEST_SECRET))

    def masked(self, text: str) -> str:
        return self.masker.text(well_formed(text))

    def keep_secret(self, passwords: Sequence[str]) -> None:
        self._passwords.update(map(well_formed, passwords))
        self.masker.learn(self.secrets)

    def obey(self, run: Run) -> None:
        """Puts these settings in force."""
        gate = self.visit.lane.gate
        # Between two calls, someone may have edited the app's scripts.
        gate.run, gate.scope, gate.cache = run, Scope(run.url, run.settings), AssetCache()
        self.permission = Permission(self.visit)
        self.keep_secret(())

    async def begin(self, envelope: Envelope) -> None:
        self.envelope, self.errors, self._files = envelope, [], {}
        self._hash = secrets.token_hex(8)[: states.HASH_LENGTH]
        self.errors += errors_in(await self.visit.take_in(follow=False))
        await self._look()

    async def follow(self, instruction: Instruction) -> str:
        """Carries out a plainly worded step. Returns why it did not land, or nothing."""
        try:
            action, control = await self.permission.aim(instruction, self.patience)
        except Unresolved as why:
            return str(why)
        typed_secret = control and control.type == "password" and action.kind == "fill"
        self.keep_secret([action.value] if typed_secret else [])
        shown = action.but(value=MASK if typed_secret else self.masked(action.value))
        step = await self.permission.take(action, control)
        await self._record(shown.describe(), step)
        if not step.failure:
            self.envelope.used += action_code(step.action if step.action.parts else shown, self.run.url)
        return step.failure

    async def perform(
        self, name: str, call: Callable[[], Awaitable[Any]], element: pw.Locator | None, values: Sequence[str]
    ) -> str:
        """The same for a Playwright call that operates `element`."""
        control = await self.permission.control_at(element) if element else None
        if refusal := self.permission.refusal(control, name, values):
            return refusal
        with self.permission.granted(control):
            self.visit.still_alive()
            await call()
            step = await self.visit.take_in(follow=element is not None)
        await self._record(f"{name} {control.describe()}" if control else name, step)
        return held_back(step)

    async def judge(self, text: str, claim: Claim) -> Outcome:
        verdict = await check_claim(self.visit, claim, self.patience)
        if verdict.holds and verdict.assertion:
            code = (*ARRIVAL_CODE * claim.negated, assertion_code(verdict.assertion, self.run.url))
            return Outcome(status="PASSED", claim=text, seen=verdict.seen, playwright=code)
        return Outcome(status="not verified" if verdict.holds is None else "FAILED", claim=text, seen=verdict.seen)

    async def outline(self) -> list[str]:
        """The page as compact ARIA."""
        await self._look()
        return aria.compact(self._nodes, self.put_away)

    def put_away(self, value: str) -> str:
        name = f"value-{hashlib.sha256(value.encode()).hexdigest()[:8]}.txt"
        self._files[name] = value.encode()
        return f"{value[:60]}… ({len(value)} characters, in {states.STATES / self._hash / name})"

    async def picture(self, png: bool = False) -> bytes | None:
        with contextlib.suppress(pw.Error):
            return await take_screenshot(self.tab, "", self.secrets, png)
        return None

    async def finish(self) -> tuple[str, list[str]]:
        """Keeps the page as it is now. Returns the status hash and the outline."""
        outline, page = await self.outline(), self.visit.page
        self.envelope.page = PageState(
            url=self.masked(page.url), title=self.masked(page.title), state=self._state, visit=self._visits[self._state]
        )
        requests = [self._requests.popleft() for _ in range(len(self._requests))]
        logged = (request.but(url=self.masked(request.url)) for request in requests)
        self._files["network.jsonl"] = "".join(f"{request.model_dump_json()}\n" for request in logged).encode()
        self._files["aria.yml"] = "".join(f"{line}\n" for line in outline).encode()
        with contextlib.suppress(pw.Error):
            self._files["page.html"] = self.masked(await self.tab.content()).encode()
        if picture := await self.picture(png=True):
            self._files["page.png"] = picture
        self.envelope.artifacts = states.keep(self._hash, self.envelope.page, self._files)
        return self._hash, outline

    async def _record(self, action: str, step: Step) -> None:
        self.errors += errors_in(step)
        self.envelope.warnings += [f"dialog: {dialog}" for dialog in step.dialogs]
        if step.downloaded:
            self.envelope.warnings.append("a download began, and was not saved")
        if step.loaded and step.page.is_html:
            self._state = ""
            await self._wait_for_body()
        before = self._nodes
        await self._look()
        self.envelope.changes.append(aria.difference(action, before, self._nodes))

    async def _wait_for_body(self) -> None:
        async for _ in self.visit.looks(_READY_SECONDS):
            if self.visit.page.controls or await self.visit.reader.measure(_HAS_BODY):
                return
        self.envelope.warnings.append(f"the page was still empty after {_READY_SECONDS:.0f} s")

    async def _look(self) -> None:
        self.keep_secret(typed := await passwords_on(self.visit))
        self._nodes = await nodes_of(self.visit, self.masked, typed)
        page = self.visit.page
        state = hashlib.sha256(f"{page.url}\n{page.heading}\n{page.state}".encode()).hexdigest()[:8]
        self._visits[state] += state != self._state
        self._state = state
