"""Sends calls safely, for finders and replays alike, and tells an API that is down from one that has a bug."""

import asyncio
import json
from dataclasses import dataclass, field
from urllib.parse import quote

from swarm.checks.api.reading import at
from swarm.gate.client import Client
from swarm.modes.openapi.identity import Identity
from swarm.modes.openapi.operations import Catalogue, Operation
from swarm.modes.openapi.safety import is_permitted, why_not
from swarm.records.actions import Action
from swarm.records.base import CouldNotAudit
from swarm.records.calls import PLACEHOLDER, Answer, Pointer, Whose
from swarm.records.events import Outbox, Wrote, now_ms
from swarm.records.text import MARK, well_formed
from swarm.records.urls import last_part_of

_WORKING_URLS_KEPT = 3
_PROBES = 3
_PAUSE_SECONDS = 1.5


@dataclass
class Api:
    """What an actor's sessions know of the API."""

    catalogue: Catalogue
    identities: dict[Whose, Identity]
    # The first few URLs that answered and name no record, by operation.
    worked: dict[str, str] = field(default_factory=dict)
    # The tasks and operations that the frontier was asked for.
    asked: set[tuple[str, str]] = field(default_factory=set)
    # Operations that are deferred, or that the account may not use.
    closed: set[str] = field(default_factory=set)


class Caller:
    def __init__(self, api: Api, client: Client, emit: Outbox) -> None:
        self.api, self.client, self._emit = api, client, emit
        self.run = client.lane.gate.run
        # The ids of the records that it made, by placeholder.
        self.ids: dict[str, str] = {}

    async def send(self, action: Action) -> Answer:
        call, lane = action.call, self.client.lane
        assert call
        url = PLACEHOLDER.sub(lambda name: self.ids.get(name[1], name[0]), action.value)
        operation, identity = self.api.catalogue.operations.get(call.operation), self.api.identities.get(call.session)
        unsent = Answer(call, url, now_ms())
        if not operation:
            return unsent._replace(failure=f"{call.operation} is no longer described")
        if not identity:
            return unsent._replace(failure="it needs an account that is not under `login`")
        if PLACEHOLDER.search(url):
            return unsent._replace(failure="the record that it needs was not made")
        if reason := self.why_not(operation, url, call.ours):
            return unsent._replace(failure=reason)
        lane.may_delete = call.ours or is_permitted(operation, self.run.settings)
        body = None if call.body is None else call.body.encode()
        response = await self.client.send(call.method, url, call.headers | identity.headers, body)
        answer = unsent._replace(
            status=response.status,
            failure=response.failure,
            text=response.body.decode(errors="replace"),
            location=response.headers.get("location", ""),
            is_html=response.media_type == "text/html" and bool(response.body),
            excused=response.status == 503 and "retry-after" in response.headers,
        )
        if response.media_type.endswith(("/json", "+json")) and response.body and not response.is_cut:
            try:
                answer = answer._replace(data=json.loads(well_formed(answer.text).removeprefix("\ufeff")))
            except (ValueError, RecursionError):
                answer = answer._replace(is_garbled=answer.ok)
        self._remember(action, answer)
        self.keep(answer, call.keeps)
        return operation.checked(answer, response.media_type) if response.status else answer

    def why_not(self, operation: Operation, url: str, ours: bool) -> str | None:
        return self.client.lane.gate.scope.off_limits(url) or why_not(operation, ours, self.run.settings)

    def keep(self, answer: Answer, keeps: dict[str, Pointer]) -> None:
        """Only from an answer that shows a new record: whatever a placeholder names may be deleted."""
        for name, pointer in keeps.items() if made_a_record(answer) else ():
            if not pointer and answer.location:
                self.ids[name] = last_part_of(answer.location)
            elif isinstance(value := at(answer.data, pointer), str | int) and str(value).strip("."):
                self.ids[name] = quote(str(value), safe="", errors="replace")

    async def is_up(self, answer: Answer) -> bool:
        """After a failure, what worked before is asked for again. Raises CouldNotAudit if it keeps failing."""
        if 0 < answer.status < 500:
            return True
        others = [url for operation, url in self.api.worked.items() if operation != answer.call.operation]
        if not others and answer.status:
            # With nothing to compare, a proxy's 502 to 504 means that the app behind it is gone.
            if answer.status < 502:
                return True
            others = list(self.api.worked.values())
        for attempt in range(_PROBES):
            await asyncio.sleep(_PAUSE_SECONDS if attempt else 0)
            troubles = []
            for url in others or [self.run.url]:
                response = await self.client.send("GET", url, self.api.identities["own"].headers)
                if 0 < response.status < 500:
                    return attempt == 0
                troubles.append(response.status)
            # One list that has begun to answer 500 is a bug, perhaps in what a persona stored.
            if troubles == [500] and others:
                return True
        problem = response.failure or f"it answers {response.status}"
        raise CouldNotAudit(f"{self.run.url} went down during the run: {problem}. Bring it back up and run again.")

    def _remember(self, action: Action, answer: Answer) -> None:
        call, worked = answer.call, self.api.worked
        if answer.ok and call.method != "GET":
            marks = tuple(dict.fromkeys(MARK.findall(call.body or "")))
            session = self.client.lane.session
            self._emit(
                Wrote(session=session, request=call.operation, action=call.operation, from_form=False, marks=marks)
            )
        elif answer.ok and call.session == "own" and "{" not in call.path and len(worked) < _WORKING_URLS_KEPT:
            worked.setdefault(call.operation, action.value)


def made_a_record(answer: Answer) -> bool:
    """A POST may also search, or hand back a record that was there."""
    echoed = any(mark in answer.text for mark in MARK.findall(answer.call.body or ""))
    return answer.ok and answer.call.method == "POST" and (answer.status == 201 or echoed)
