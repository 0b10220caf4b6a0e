"""Carries out the coordinator's orders on an API."""

import asyncio
import functools
import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from swarm.browser.login import log_in
from swarm.browser.visit import VisitOver
from swarm.checks.api.judges import INVARIANTS
from swarm.gate.client import Client, TimeIsUp, client_of
from swarm.gate.lane import Gate
from swarm.modes.openapi.identity import identities
from swarm.modes.openapi.loading import Loader, NoDescription
from swarm.records.actions import goto
from swarm.records.base import CouldNotAudit
from swarm.records.description import Unreadable
from swarm.records.events import Noted
from swarm.records.persona import Conditions
from swarm.records.run import ExploreOrder, Order, Result
from swarm.records.surfaces import Survey
from swarm.records.text import counted
from swarm.rounds.worker import Worker, prove

if TYPE_CHECKING:
    from swarm.modes.openapi.caller import Api


class ApiWorker(Worker):
    """Its Chromium starts only for a login form."""

    _api: "Api | None" = None
    _description = ""

    @functools.cached_property
    def _bare_gate(self) -> Gate:
        """It adds no credentials, so that each call can say whose it is."""
        run = self._gate.run
        return Gate(run.but(credentials=run.credentials.but(headers={})), self._gate.limiter, self._emit)

    @functools.cached_property
    def _loading(self) -> asyncio.Lock:
        return asyncio.Lock()

    async def warm_up(self) -> None:
        pass

    async def _perform(self, order: Order, is_over: Callable[[], bool]) -> Result:
        try:
            async with client_of(self._bare_gate, order.session, is_over) as client:
                async with self._loading:
                    api = self._api = self._api or await self._load(client, order, is_over)
                # Only now: these import Schemathesis.
                from swarm.modes.openapi.caller import Caller
                from swarm.modes.openapi.entry import check_entry
                from swarm.modes.openapi.replayer import CallReplayer
                from swarm.modes.openapi.session import Session

                caller = Caller(api, client, self._emit)
                if isinstance(order, ExploreOrder):
                    await Session(order, caller, self._frontier, self._emit).explore()
                elif not await prove(CallReplayer(caller, self._emit, is_over), order):
                    began = time.monotonic()
                    await check_entry(caller, self._emit)
                    operations = tuple(api.catalogue.operations)
                    survey = Survey(
                        surfaces=("api",), invariants=INVARIANTS, description=self._description, operations=operations
                    )
                    return Result(entry_seconds=time.monotonic() - began, survey=survey)
        except NoDescription as reason:
            return Result(fatal=str(reason), survey=Survey(surfaces=()))
        except (TimeIsUp, VisitOver) as reason:
            return Result(lost=str(reason) or "time is up")
        return Result()

    async def _load(self, client: Client, order: Order, is_over: Callable[[], bool]) -> "Api":
        run = self._gate.run
        has_pages = order.survey is not None and "web" in order.survey.surfaces
        by_form = run.credentials.storage_state or (run.credentials.password and (run.settings.login.url or has_pages))
        logins = await self._logins(order.session, is_over) if by_form else []
        address = (order.survey and order.survey.description) or run.description
        # Until the description says how accounts log in, only what is sure is sent.
        sure = run.but(credentials=run.credentials.but(password=None, other=None))
        description = await Loader(client, identities(sure, [], logins)["own"].headers, self._emit).load(address)
        self._description = description.address
        path = urlsplit(run.url).path
        is_base = path != "/" and description.address != run.url and not has_pages

        def read() -> "Api":
            from swarm.modes.openapi.caller import Api
            from swarm.modes.openapi.operations import Catalogue

            catalogue = Catalogue(description.whole(), path if is_base else None)
            return Api(catalogue, identities(run, catalogue.schemes, logins))

        try:
            api = await asyncio.to_thread(read)
        except Unreadable as error:
            raise CouldNotAudit(f"The API description {description.address} {error}.") from None
        if count := api.catalogue.unreadable:
            text = f"{counted(count, 'operation')} of the description could not be read, and went unchecked."
            self._emit(Noted(kind="not_checked", text=text))
        return api

    async def _logins(self, session: str, is_over: Callable[[], bool]) -> list[Mapping[str, str]]:
        chromium, run = await self._browser(), self._gate.run
        logins: list[Mapping[str, str]] = []
        for second in (False, True)[: 1 + bool(run.credentials.other and not run.credentials.storage_state)]:
            async with chromium.visit(session, Conditions(), is_over) as visit:
                await (log_in(visit, second) if run.credentials.password else visit.do(goto(run.url)))
                logins.append(await visit.credentials_for(run.url))
        return logins
