"""Which login a session goes in with: one of its own, or the one that the sessions share."""

from collections.abc import Awaitable, Callable

from swarm.browser.health import NotLoaded
from swarm.browser.login import log_in
from swarm.browser.visit import Visit
from swarm.records.base import CouldNotAudit
from swarm.records.events import Noted, Outbox
from swarm.records.run import SharedLogin

_LOGINS_KEPT = 3
_REMEDY = "Set login.share to sign in once."
_LOGINS_REFUSED = f"The app stopped taking logins, so the sessions share an earlier one. {_REMEDY}"
_LOGINS_ENDED = f"The app has ended a login, as one that allows only a few does, so the sessions share one. {_REMEDY}"


class SigningIn:
    def __init__(self, visit: Visit, emit: Outbox, is_known: Callable[[], Awaitable[bool]]) -> None:
        """`is_known` asks the app whether it takes this context for signed in."""
        self._visit, self._gate, self._emit, self._is_known = visit, visit.lane.gate, emit, is_known
        # The state that the session went in with, and the last that did not hold.
        self._state: object = None
        self._lapsed: object = None
        self.is_borrowed = False

    async def sign_in(self) -> None:
        credentials = self._gate.run.credentials
        self.is_borrowed = bool(credentials.shared_steps) and credentials.storage_state is not self._lapsed
        if self.is_borrowed:
            self._state = credentials.storage_state
            await self._visit.jar.load(credentials.storage_state or {})
            self._visit.login_steps = list(credentials.shared_steps)
        elif credentials.password:
            await self._log_in()

    def note_lapse(self) -> None:
        self._lapsed = self._state

    def note_loss(self) -> None:
        """A login that another session has made since is tried before a new one, which might end that in turn."""
        gate, visit = self._gate, self._visit
        self.note_lapse()
        if visit.conditions.account or gate.run.credentials.shared_steps or gate.run.settings.login.share is False:
            return
        gate.logins.pop(visit.lane.session, None)
        if later := next(reversed(gate.logins.values()), None):
            self._emit(Noted(kind="login_renewed", text=_LOGINS_ENDED))
            gate.run = gate.run.with_login(later)

    async def _log_in(self) -> None:
        visit, gate, shared_steps = self._visit, self._gate, self._gate.run.credentials.shared_steps
        try:
            await log_in(visit)
        except (NotLoaded, CouldNotAudit):
            if shared_steps or visit.conditions.account or not await self._go_on_with_an_earlier_login():
                raise
            return
        login = SharedLogin(url=gate.run.url, state=await visit.jar.state(), steps=shared_steps or visit.login_steps)
        if shared_steps:
            self._share(login)
        elif login.steps and not (visit.conditions.account or visit.conditions.device.agent):
            # An app may tie a session to the kind of browser, and most sessions are on a desktop.
            gate.logins = dict([*gate.logins.items(), (visit.lane.session, login)][-_LOGINS_KEPT:])

    async def _go_on_with_an_earlier_login(self) -> bool:
        if not (earlier := next(reversed(self._gate.logins.values()), None)):
            return False
        await self._visit.jar.load(earlier.state)
        if is_known := await self._is_known():
            self._emit(Noted(kind="login_renewed", text=_LOGINS_REFUSED))
            self._visit.login_steps = list(earlier.steps)
            self._share(earlier)
        return is_known

    def _share(self, login: SharedLogin) -> None:
        self._gate.run = self._gate.run.with_login(login)
        self._state = self._gate.run.credentials.storage_state
