"""A session with no browser: the start page's text, fetched through the gate."""

import asyncio
from html.parser import HTMLParser

import httpx

from swarm.explore.persona_session.log import SessionLog
from swarm.gate.lane import Gate
from swarm.gate.serving import open_lane
from swarm.records.persona_session import SessionResult

RETRY_SECONDS = 5.0
_MAX_BYTES = 1024 * 1024
_PATIENCE_SECONDS = 30


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.words: list[str] = []

    def handle_data(self, data: str) -> None:
        if self.cdata_elem is None:
            self.words += data.split()


async def read_without_browser(gate: Gate, session: str, log: SessionLog, why: str) -> SessionResult:
    url = gate.run.url
    try:
        status, final_url, markup = await _fetch(gate, session)
        if status == 404:
            await asyncio.sleep(RETRY_SECONDS)
            status, final_url, markup = await _fetch(gate, session)
    except (httpx.HTTPError, TimeoutError):
        return log.result("tool-error", driver="blocked", trouble=log.said(f"{why} Nor could {url} be fetched.", 900))
    if status == 404:
        log.find("not found", url, "answered 404, and again 5 s later.")
    elif status >= 300:
        return log.result("tool-error", driver="blocked", trouble=log.said(f"{why} And {url} answers {status}.", 900))
    log.note_surface(final_url, "fetch")
    (text := _Text()).feed(markup)
    return log.result(
        "tool-error", driver="degraded", trouble=log.said(why, 900), page_text=log.said(" ".join(text.words), 600)
    )


async def _fetch(gate: Gate, session: str) -> tuple[int, str, str]:
    async with (
        asyncio.timeout(_PATIENCE_SECONDS),
        open_lane(gate, session) as lane,
        # The certificate here is the gate's; the gate checks the target's.
        httpx.AsyncClient(
            proxy=lane.address, verify=False, trust_env=False, follow_redirects=True, timeout=None
        ) as client,
        # Marked as a navigation, so that the gate keeps a redirect on the app.
        client.stream("GET", gate.run.url, headers={"Sec-Fetch-Dest": "document", "Accept": "text/html"}) as response,
    ):
        markup = ""
        async for piece in response.aiter_text():
            markup += piece
            if len(markup) > _MAX_BYTES:
                break
        return response.status_code, str(response.url), markup
