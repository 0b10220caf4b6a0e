"""Reads a run folder as a user's script would."""

import json


class RunFolder:
    def __init__(self, path):
        self.path = path
        self.summary = json.loads((path / "summary.json").read_text())
        listed = json.loads((path / "findings.json").read_text())
        self.findings, self.fixed = listed["findings"], listed.get("fixed", [])
        self.report = (path / "report.md").read_text()
        self.requests = self._lines("requests.jsonl")
        self.routes = set(self.summary["coverage"]["routes"])

    def events(self, kind):
        return [event for event in self._lines("events.jsonl") if event["type"] == kind]

    def verified(self, invariant=None):
        return [f for f in self.findings if f["verified"] and invariant in (None, f["invariant_violated"])]

    def seen(self, invariant):
        return [finding for finding in self.findings if finding["invariant_violated"] == invariant]

    def deferred(self):
        return {event["what"]: event["reason"] for event in self.events("deferred")}

    def notes(self, kind):
        return [event["text"] for event in self.events("note") if event["kind"] == kind]

    def holds(self, text):
        """The names of the files that contain `text`."""
        return [path.name for path in self.path.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]

    def _lines(self, name):
        return [json.loads(line) for line in (self.path / name).read_text().splitlines()]
