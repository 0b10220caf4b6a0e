"""The requests behind a proof's steps, with what they sent and what the app answered."""

import contextlib
import html
import re
from urllib.parse import parse_qsl

import playwright.async_api as pw

from swarm.browser.visit import Visit
from swarm.records.events import Asked
from swarm.records.secrets import MASK, Masker
from swarm.records.text import well_formed
from swarm.records.tokens import SECRET_NAME

_MOST_A_STEP = 6
_SHOWN, _MASKED, _MAX_READ_BYTES = 2000, 20_000, 300_000
_PART = re.compile(r'(?s)name="([^"]*)"(?:; filename="([^"]*)")?(?:\r\n[^\r]+)*\r\n\r\n(.*?)(?:\r\n--|\Z)')
_HIDDEN = re.compile(rf"{SECRET_NAME}|csrf|xsrf|nonce", re.IGNORECASE)


def excerpt(text: str, masker: Masker) -> str:
    """Masked before it is cut, since half a secret would not be recognised."""
    masked = masker.text(well_formed(text[:_MASKED]))
    return masked if len(masked) <= _SHOWN else f"{masked[:_SHOWN]}…"


def readable(body: str, content_type: str) -> str:
    """A form as a line for each field, and a page as its text."""
    if "html" in content_type:
        bare = re.sub(r"(?is)<(script|style)\b.*?(?:</\1>|\Z)|<[^<>]*>", " ", body)
        return " ".join(html.unescape(bare).split())
    if "multipart" in content_type:
        fields = [(name, file or value) for name, file, value in _PART.findall(body[:_MASKED])]
    elif "urlencoded" in content_type and not body.startswith(("{", "[")):
        fields = parse_qsl(body, keep_blank_values=True)
    else:
        return body
    return "\n".join(f"{name} = {MASK if _HIDDEN.search(name) else value}" for name, value in fields)


class RequestLog:
    def __init__(self, visit: Visit) -> None:
        self.asked: list[Asked] = []
        self._visit = visit
        self._answered: list[pw.Response] = []
        self._finished: set[pw.Request] = set()
        visit.context.on("response", self._note)
        visit.context.on("requestfinished", lambda request: self._finished.add(request))

    def _note(self, response: pw.Response) -> None:
        lane = self._visit.lane
        matters = response.request.resource_type in ("document", "fetch", "xhr") or response.status >= 400
        if matters and lane.login_paths is None and lane.gate.scope.allows(response.url):
            self._answered.append(response)

    async def end_step(self, number: int) -> None:
        """What was answered since the last call belongs to the step with this number."""
        answered, self._answered = self._answered, []
        telling = sorted(answered, key=lambda each: (each.status < 400, each.request.method == "GET"))[:_MOST_A_STEP]
        masker = self._visit.lane.gate.masker
        for response in (each for each in answered if each in telling):
            request = response.request
            body = (request.post_data_buffer or b"")[:_MAX_READ_BYTES].decode(errors="replace")
            self.asked.append(
                Asked(
                    step=number,
                    method=request.method,
                    url=excerpt(request.url, masker),
                    status=response.status,
                    sent=excerpt(readable(body, request.headers.get("content-type", "")), masker),
                    answer=excerpt(await self._answer(response), masker),
                )
            )

    async def _answer(self, response: pw.Response) -> str:
        headers = response.headers
        if location := headers.get("location"):
            return f"Location: {location}"
        kind, length = headers.get("content-type", ""), headers.get("content-length", "")
        is_text = re.search("json|^text/", kind) and not (length.isdecimal() and int(length) > _MAX_READ_BYTES)
        # A page that loaded is in the picture. A stream would never end.
        is_pictured = response.request.resource_type == "document" and response.status < 400
        if is_text and not is_pictured and response.request in self._finished:
            # The browser forgets a body once it has left the page.
            with contextlib.suppress(pw.Error):
                return readable((await response.body())[:_MAX_READ_BYTES].decode(errors="replace"), kind)
        return ""
