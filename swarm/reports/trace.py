"""A finding as a trace for Playwright's viewer, made from its proof's steps, pictures and requests.

Playwright's own recorder is not used: its traces hold the login's cookies and whatever secrets a page shows,
and its snapshots change the DOM that the checks are watching.
"""

import base64
import datetime
import hashlib
import io
import json
import zipfile
from pathlib import Path
from typing import Any

from swarm.records.events import Asked
from swarm.records.findings import Finding
from swarm.records.persona import Device
from swarm.reports.steps import ShownStep, picture_file

# Later viewers convert a trace of this version as they open it.
_VERSION = 8
# The steps were not timed, so they are spaced evenly.
_STEP_MS = 1000
_PAGE = {"pageId": "page@proof"}


def trace_of(folder: Path, finding: Finding, steps: list[ShownStep], device: Device, at_ms: int) -> bytes:
    trace = _Trace(finding, device, at_ms)
    for number, step in enumerate(steps, 1):
        picture = picture_file(folder, step.picture)
        trace.add_step(number, step, picture.read_bytes() if picture else b"", is_last=number == len(steps))
    return trace.zipped()


class _Trace:
    def __init__(self, finding: Finding, device: Device, at_ms: int) -> None:
        self._finding, self._at_ms = finding, at_ms
        self._size = {"width": device.width, "height": device.height}
        self._resources: dict[str, bytes] = {}
        self._network: list[dict[str, Any]] = []
        self._events: list[dict[str, Any]] = [
            {
                "type": "context-options",
                "version": _VERSION,
                "origin": "library",
                "browserName": "chromium",
                "title": finding.summary,
                "options": {"viewport": self._size},
                "wallTime": at_ms,
                "monotonicTime": 0,
                "sdkLanguage": "python",
            }
        ]

    def add_step(self, number: int, step: ShownStep, picture: bytes, is_last: bool) -> None:
        call, start, end = f"call@{number}", (number - 1) * _STEP_MS + 1, number * _STEP_MS
        named = {"class": "Page", "method": "step", "title": step.text, "params": {}}
        self._events.append({"type": "before", "callId": call, "startTime": start, **named, **_PAGE})
        after: dict[str, Any] = {"type": "after", "callId": call, "endTime": end}
        if is_last:
            evidence = self._finding.evidence
            after["error"] = {"name": "Finding", "message": f"Expected: {evidence.expected}\nGot: {evidence.observed}"}
        self._events.append(after | ({"afterSnapshot": f"after@{call}"} if picture else {}))
        if picture:
            self._add_picture(call, picture, end)
        self._network += [self._entry(asked, start + 1 + order) for order, asked in enumerate(step.asked)]

    def zipped(self) -> bytes:
        files = {f"resources/{name}": content for name, content in self._resources.items()}
        for name, events in (("trace.trace", self._events), ("trace.network", self._network)):
            files[name] = "\n".join(map(json.dumps, events)).encode()
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            for name, content in files.items():
                # With no time in it, the same journal gives the same file.
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
        return buffer.getvalue()

    def _add_picture(self, call: str, picture: bytes, time: int) -> None:
        frame = {"type": "screencast-frame", "sha1": self._keep(picture, ".jpeg"), "timestamp": time}
        image = [
            "IMG",
            {"src": f"data:image/jpeg;base64,{base64.b64encode(picture).decode()}", "style": "display:block"},
        ]
        snapshot = {
            "callId": call,
            "snapshotName": f"after@{call}",
            "frameId": "frame@proof",
            "frameUrl": "",
            "doctype": "html",
            "html": ["HTML", {}, ["BODY", {"style": "margin:0"}, image]],
            "viewport": self._size,
            "timestamp": time,
            "collectionTime": 0,
            "resourceOverrides": [],
            "isMainFrame": True,
        }
        self._events += [frame | self._size | _PAGE, {"type": "frame-snapshot", "snapshot": snapshot | _PAGE}]

    def _entry(self, asked: Asked, time: int) -> dict[str, Any]:
        """In the format of a HAR file."""
        bare = {"httpVersion": "HTTP/1.1", "cookies": [], "headers": [], "headersSize": -1, "bodySize": -1}
        request = bare | {"method": asked.method, "url": asked.url, "queryString": []}
        if asked.sent:
            request["postData"] = {"mimeType": "text/plain", "text": asked.sent, "params": []}
        answer = asked.answer.encode()
        content = {"size": len(answer), "mimeType": "text/plain", "_sha1": self._keep(answer, ".txt")}
        sent_at = datetime.datetime.fromtimestamp((self._at_ms + time) / 1000, datetime.UTC)
        entry = {
            "pageref": _PAGE["pageId"],
            "startedDateTime": sent_at.isoformat(),
            "time": 0,
            "request": request,
            "response": bare | {"status": asked.status, "statusText": "", "content": content, "redirectURL": ""},
            "cache": {},
            "timings": {"send": -1, "wait": -1, "receive": -1},
            "_monotonicTime": time,
        }
        return {"type": "resource-snapshot", "snapshot": entry}

    def _keep(self, content: bytes, suffix: str) -> str:
        name = hashlib.sha256(content).hexdigest()[:40] + suffix
        self._resources[name] = content
        return name
