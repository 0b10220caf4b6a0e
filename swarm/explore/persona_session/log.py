"""What a session did, noted by code as it happens. Secrets are masked on the way in."""

import re
import time
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import unquote, urlsplit

from swarm.explore.focus import shared_words
from swarm.explore.model_policy.replies import MentalModel
from swarm.explore.persona_session.lifecycle import LifecycleWatch
from swarm.gate.scope import OFF_SITE
from swarm.records import persona_session as records
from swarm.records.events import Event, Outbox, Sighted
from swarm.records.findings import Priority, fingerprint
from swarm.records.run import Run
from swarm.records.secrets import MASK, Masker
from swarm.records.steps import Step
from swarm.records.text import one_line
from swarm.records.urls import host_of, route_of, short_url

_MAX_CLICKS = 40
_TOKEN_SEGMENT = re.compile(r"(?<=/)(?=[\w.~-]*\d)[\w.~-]{20,}")
# Title, severity, what was expected, and the fix.
_RULES: dict[str, tuple[str, Priority, str, str]] = {
    "not found": ("The page is not found", "P0", "The page.", "Restore the page, or correct what leads to it."),
    "slow": ("The page takes over 15 s to load", "P1", "A page within 15 s.", "Find what the page waits for."),
    "wall": (
        "A login wall hides the rest of the app",
        "P3",
        "",
        "Save a login to .auth/state.json, or set `login` in swarm.yaml, so that what lies behind is tested.",
    ),
    "wall stays": (
        "The saved login does not get past the login wall",
        "P1",
        "The app, logged in.",
        "Sign in again and save the state anew. If it is fresh, the app drops its sessions.",
    ),
}


class SessionLog:
    def __init__(self, run: Run, order: records.SessionOrder, emit: Outbox) -> None:
        self._order, self._emit, self._masker = order, emit, Masker(run.secrets)
        self._began = time.monotonic()
        self.steps: list[records.SessionStep] = []
        self.lifecycle = LifecycleWatch()
        self.images: dict[str, bytes] = {}
        self.auth: records.AuthState = "n/a-no-auth-encountered"
        self.left_origin = False
        self.barred = ""
        # The step to which what shows now belongs.
        self.number = 1
        self._surfaces: list[records.Surface] = []
        self._clicks: list[records.Click] = []
        self._findings: dict[str, records.SessionFinding] = {}
        self._sighted: dict[str, int] = {}

    def emit(self, event: Event, images: Mapping[str, bytes] | None = None) -> None:
        if isinstance(event, Sighted):
            self._sighted[event.id] = self.number
        self._emit(event, images)

    def said(self, text: str, limit: int = 300) -> str:
        return one_line(self._masker.text(text), limit)

    def note_actions(self, taken: Sequence[Step]) -> None:
        for step in taken:
            kind, target = step.action.kind, self.said(step.control.name if step.control else "", 80)
            self.left_origin |= any(reply.top_level and reply.refused == OFF_SITE for reply in step.replies)
            self.lifecycle.applies |= step.wrote and step.control is not None
            if step.failure or step.action.only_waits or not host_of(step.page.url):
                continue
            url = self._without_secrets(step.page.url)
            self._clicks.append(records.Click(step=self.number, action=kind, url=url, target_text=target))
            self.note_surface(step.page.url, f"{kind} {target}".strip())

    def note_surface(self, url: str, action: str) -> None:
        path = urlsplit(self._without_secrets(url)).path
        if not self._surfaces or self._surfaces[-1].path != path:
            self._surfaces.append(records.Surface(path=path, action=action))

    def note_picture(self, image: bytes | None) -> str | None:
        name = f"screenshots/{self._order.session}-step-{len(self.steps)}.jpg"
        self.images |= {name: image} if image else {}
        return name if image else None

    def amend_step(self, **changes: Any) -> None:
        if self.steps:
            self.steps[-1] = self.steps[-1].model_copy(update=changes)

    def find(self, rule: str, url: str, observed: str) -> None:
        title, severity, expected, fix = _RULES[rule]
        url = self.said(url, 2000)
        # The explorer also opens pages that have nothing to do with the task.
        is_detour = bool(self.steps) and self.steps[-1].by == "explorer"
        is_detour &= not shared_words(self._order.brief.focus, short_url(url))
        cause = fingerprint(rule, (route_of(url),))
        finding = records.SessionFinding(
            title=title,
            element=urlsplit(url).path,
            observed=f"{short_url(url)} {observed}",
            expected=expected,
            fix=fix,
            severity=severity,
            confidence=0.9,
            step=self.number,
            url=url,
            fingerprint=cause,
            prevented_task=severity == "P0" and not is_detour,
        )
        self._findings.setdefault(cause, finding)

    def result(
        self, ending: records.TerminalReason, mental_model: MentalModel | None = None, **facts: Any
    ) -> records.SessionResult:
        origin = "cross-origin-attempted-and-blocked" if self.left_origin else "same-origin-only"
        record = records.WorkRecord.model_validate(
            {
                "visited_surfaces": self._surfaces,
                "step_count": {"completed": len(self.steps), "cap": self._order.steps},
                "declared_focus": self._order.brief.focus or records.NO_FOCUS,
                "origin_policy_result": origin if self._surfaces else "n/a",
                "terminal_reason": ending,
                "auth_state": self.auth,
                "lifecycle": self.lifecycle.result(),
                "click_path": self._clicks[:_MAX_CLICKS],
            }
        )
        session = records.PersonaSession(
            seconds=round(time.monotonic() - self._began, 1),
            mental_model=mental_model and self._masker.data(mental_model.model_dump(mode="json")),
            barred=self.said(self.barred) * (ending == "safety-refusal"),
            steps=tuple(self.steps),
            record=record,
            findings=tuple(self._findings.values()),
            sighted=self._sighted,
            **facts,
        )
        return records.SessionResult(session=session, images=self.images)

    def _without_secrets(self, url: str) -> str:
        """A query's values go too: they are what was typed into a search."""
        parts = urlsplit(self.said(url, 2000).replace(MASK, ":param"))
        query, fragment = (re.sub(r"=[^&]*", "=:param", part) for part in (parts.query, parts.fragment))
        path = _TOKEN_SEGMENT.sub(":param", one_line(unquote(parts.path)))
        return parts._replace(path=path, query=query, fragment=_TOKEN_SEGMENT.sub(":param", fragment)).geturl()
