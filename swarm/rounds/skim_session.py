"""Asks both builds for each address that they link to, as two accounts, and has the browser look where they differ."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from swarm.appmodel.routes import Translations
from swarm.appmodel.trips import only_leads_to_a_page
from swarm.browser.chromium import Chromium
from swarm.browser.health import NotLoaded
from swarm.compare.skim import Crawl, Suspicions, address_of, unlike
from swarm.explore.frontier import SharedFrontier
from swarm.records.actions import goto
from swarm.records.base import CouldNotAudit
from swarm.records.comparing import SkimOrder
from swarm.records.content import Served
from swarm.records.events import Compared, Noted, Outbox
from swarm.records.experiments import Lease, Trip
from swarm.records.urls import host_of, origin_of, route_of, short_url
from swarm.rounds.twins import Twins, both, losing_a_context

# Whose turn it is. The second account is there for what is closed to one of them.
_TURNS = (0, 0, 1)
# So many answers in a row that ask for a password mean that the login is gone.
_SIGNS_OF_A_LOST_LOGIN = 3
_POLL_SECONDS = 0.2


@dataclass
class _Account:
    twins: Twins
    crawl: Crawl = field(default_factory=Crawl)
    is_in: bool = False
    turned_away: int = 0


class SkimSession:
    def __init__(
        self, order: SkimOrder, frontier: SharedFrontier, emit: Outbox, chromium: Chromium, is_over: Callable[[], bool]
    ) -> None:
        self._order, self._emit, self._is_over, self._run = order, emit, is_over, chromium.gate.run
        orders = [order, self._as_second()] if self._run.credentials.accounts[1:] else [order]
        self._accounts = [_Account(Twins(each, frontier, emit, chromium, is_over)) for each in orders]
        self._suspicions, self._translations = Suspicions(), Translations()

    async def run(self) -> None:
        last_at = time.monotonic() + self._order.leases_for
        with losing_a_context(self._order.session, self._emit, self._is_over):
            async with contextlib.AsyncExitStack() as stack:
                first, *others = self._accounts
                await self._enter(first, stack)
                await self._skim_next(first)
                # An app that a script draws has no links in what it serves.
                if len(first.crawl.depths) > 1:
                    await both(self._take_turns(last_at), self._let_in(others, stack))

    def _as_second(self) -> SkimOrder:
        order = self._order
        conditions = order.conditions.model_copy(update={"account": 1, "role": self._run.settings.login.name_of(1)})
        return order.model_copy(update={"session": f"{order.session}-second", "conditions": conditions})

    async def _enter(self, account: _Account, stack: contextlib.AsyncExitStack) -> None:
        await account.twins.open(stack)
        account.crawl.add(short_url(account.twins.pair.head.home).partition("#")[0])
        account.is_in = True

    async def _let_in(self, accounts: list[_Account], stack: contextlib.AsyncExitStack) -> None:
        for account in accounts:
            try:
                await self._enter(account, stack)
            except (CouldNotAudit, NotLoaded) as problem:
                self._accounts.remove(account)
                self._emit(Noted(kind="check_failed", text=f"Nothing was compared as the second account. {problem}"))

    async def _take_turns(self, last_at: float) -> None:
        while time.monotonic() < last_at and not self._is_over():
            present = [account for account in self._accounts if account.is_in]
            if not any([await self._skim_next(present[at % len(present)]) for at in _TURNS]):
                if present == self._accounts:
                    return
                await asyncio.sleep(_POLL_SECONDS)

    async def _skim_next(self, account: _Account) -> bool:
        """False if it has no address left."""
        if not (address := account.crawl.take()):
            return False
        if not (answers := await self._ask(account, address)):
            return True
        base, head = answers
        has_led_on = route_of(base.url) != route_of(address)
        account.turned_away = account.turned_away + 1 if has_led_on and base.asks_for_a_password else 0
        if account.turned_away >= _SIGNS_OF_A_LOST_LOGIN and self._run.credentials.password:
            account.turned_away = 0
            await both(*(side.enter() for side in account.twins.pair))
        is_refused = base.status >= 400 or (has_led_on and address in account.crawl.anothers)
        if account.crawl.depths[address] and not is_refused and (has_led_on or not base.lines):
            account.crawl.shun(address)
        if base.lines and not (is_refused or account.turned_away):
            self._emit(Compared(url=origin_of(self._run.url) + address, outcome="skimmed"))
            self._offer_links(account, address, base, head)
        self._favour_what_one_is_not_offered(address)
        await self._follow_up(account, address, base, head)
        return True

    async def _ask(self, account: _Account, address: str) -> tuple[Served, Served] | None:
        base, head = await both(*(side.served(address) for side in account.twins.pair))
        return (base, head) if base and head else None

    def _offer_links(self, account: _Account, address: str, base: Served, head: Served) -> None:
        """Only those of both builds: a link with a key that each copy makes for itself leads nowhere on the other."""
        side, on_base = account.twins.pair.head, {address_of(link) for link in base.links}
        offered = set[str]()
        for link in head.links:
            there = address_of(link)
            if there not in on_base or there in offered or host_of(link.href) != host_of(head.url):
                continue
            is_known = there in account.crawl.depths
            if is_known or (
                only_leads_to_a_page(link, head)
                and side.may_follow(link)
                and not (account.twins.noise.is_ignored(there) or self._translations.has(there))
            ):
                offered.add(there)
                for each in self._accounts:
                    each.crawl.add(there, link.name, address)
        account.crawl.offered[address] = frozenset(offered)

    def _favour_what_one_is_not_offered(self, address: str) -> None:
        """Its owner goes there too, to find what lies behind it."""
        offers = [each.crawl.offered.get(address) for each in self._accounts]
        if len(offers) == 2 and offers[0] is not None and offers[1] is not None:
            for each in self._accounts:
                each.crawl.favour(offers[0] ^ offers[1])

    async def _follow_up(self, account: _Account, address: str, base: Served, head: Served) -> None:
        twins = account.twins
        texts = self._suspicions.news(address, unlike(base, head, twins.noise))
        if not (texts and (again := await self._ask(account, address))):
            return
        for one, other in zip((base, head), again, strict=True):
            self._suspicions.pass_over(unlike(one, other, twins.noise))
        if texts := self._suspicions.news(address, texts & unlike(*again, twins.noise)):
            trip = Trip(way=(goto(origin_of(self._run.url) + address),), is_on_both=True)
            await twins.work(Lease(0, self._order.round, trip=trip))
            self._suspicions.note(address, texts, twins.has_differed)
