"""Finds the API's description and reads it, with all that it refers to, through the gate."""

import contextlib
from collections.abc import Mapping
from urllib.parse import urljoin

from swarm.gate.client import Client
from swarm.records.base import CouldNotAudit
from swarm.records.description import MAX_DESCRIPTION_BYTES, Description, Unreadable
from swarm.records.events import Noted, Outbox
from swarm.records.urls import host_of

USUAL_PATHS = ("/openapi.json", "/openapi.yaml", "/swagger.json", "/v3/api-docs")
_REDIRECTS = 3


class NoDescription(CouldNotAudit):
    """None was given, and the target offers none."""


class Loader:
    def __init__(self, client: Client, login: Mapping[str, str], emit: Outbox) -> None:
        self._client, self._login, self._emit = client, login, emit
        self._run, self._scope = client.lane.gate.run, client.lane.gate.scope

    async def load(self, address: str) -> Description:
        """With no address, the target's URL and the usual paths are tried."""
        try:
            description = Description(address, await self._read(address)) if address else await self._search()
            while wanted := description.wanted:
                description.add(wanted[0], await self._part(wanted[0], description))
        except Unreadable as error:
            raise CouldNotAudit(f"The API description {address or self._run.url} {error}.") from None
        return description

    async def _search(self) -> Description:
        url = self._run.url
        beside = (urljoin(url.partition("?")[0].rstrip("/") + "/", path[1:]) for path in USUAL_PATHS[:1])
        for address in dict.fromkeys((url, *beside, *(urljoin(url, path) for path in USUAL_PATHS))):
            with contextlib.suppress(Unreadable):
                return Description(address, await self._read(address))
        raise NoDescription(
            f"No OpenAPI description was found at {url}, or at {', '.join(USUAL_PATHS)}. "
            "Give its URL as the target, or set `openapi` in swarm.yaml to its file or URL."
        )

    async def _part(self, address: str, description: Description) -> bytes | None:
        try:
            # A description from the network has no business with the user's files.
            if host_of(description.address) and not host_of(address):
                raise Unreadable("is not on the web")
            return await self._read(address)
        except Unreadable as error:
            text = f"The description refers to {address}, which {error}. What needs it was not checked."
            self._emit(Noted(kind="not_checked", text=text))
            return None

    async def _read(self, address: str) -> bytes:
        if address in self._run.documents:
            return self._run.documents[address]
        for _ in range(_REDIRECTS):
            if not (host_of(address) and self._scope.allows(address)):
                raise Unreadable("is outside the allowed hosts")
            login = self._login if self._scope.is_target(address) else {}
            response = await self._client.send("GET", address, login, limit=MAX_DESCRIPTION_BYTES)
            if not (response.status or response.refused) and self._scope.is_target(address):
                raise CouldNotAudit(f"Cannot reach {address}: {response.failure}. Check that the app is running.")
            if response.status not in (301, 302, 303, 307, 308):
                break
            address = urljoin(address, response.headers.get("location", ""))
        if response.status != 200:
            raise Unreadable(
                f"answers {response.status}" if response.status else f"is out of reach: {response.failure}"
            )
        return response.body
