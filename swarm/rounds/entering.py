"""The run's first session: it checks that the app can be entered, and finds the login that the others start with."""

from collections.abc import Callable

from swarm.browser.chromium import Chromium
from swarm.explore.walker import Walker
from swarm.records.base import CouldNotAudit
from swarm.records.events import Noted, Outbox
from swarm.records.persona import Conditions
from swarm.records.run import SharedLogin
from swarm.records.saved_login import State, replaced_tokens


async def enter(chromium: Chromium, session: str, emit: Outbox, is_over: Callable[[], bool]) -> SharedLogin | None:
    """None if each session is to get in the way that this one did."""
    run = chromium.gate.run
    saved = None if run.credentials.password else run.credentials.storage_state
    async with chromium.visit(session, Conditions(), is_over) as visit:
        walker = Walker(visit, emit)
        await walker.enter()
        if not (saved or run.settings.login.is_shared):
            return None
        login = SharedLogin(url=run.url, state=await visit.jar.state(), steps=tuple(visit.login_steps))
    if saved and not replaced_tokens(saved, login.state):
        return None

    async def after_another_use() -> State | None:
        async with chromium.visit(session, Conditions(), is_over, login.state) as visit:
            return await visit.jar.state() if await Walker(visit, emit).is_known_at(walker.home) else None

    later = await after_another_use()
    spent = replaced_tokens(login.state, later) if later else []
    # An app that hands out a new token with every page may still take the old one.
    if later and (not spent or await after_another_use()):
        return login
    cause = f"The app takes {spent[0]} only once" if spent else "The app does not take its login in a second browser"
    if saved:
        raise CouldNotAudit(f"{cause}, so the sessions cannot share the saved state. Set login.accounts instead.")
    emit(Noted(kind="login_renewed", text=f"{cause}, so each session signs in by itself."))
    return None
