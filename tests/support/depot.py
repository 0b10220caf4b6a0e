"""A single-page app, each copy of which has times, keys and counters of its own. Switches change its build."""

import datetime
import itertools
import json
import random
import uuid

from tests.support.site import PAGES, Answer

THREE_BREAKS = ("crash", "edits dropped", "create answers 404")
_SEED = {
    "tools": [("Hammer", "North", 12), ("Saw", "South", 30), ("Drill", "North", 80), ("Level", "East", 9)],
    "vans": [("Blue van", "Ida", 3), ("Red van", "Omar", 2), ("Old van", "Kim", 6)],
}
_FIELDS = {"tools": ("Name", "Shelf", "Price"), "vans": ("Name", "Driver", "Seats")}
_TIPS = ("Oil the hinges.", "Lock the gate.", "Count the keys.", "Mind the step.", "Sweep the yard.")


class Depot:
    def __init__(self, *switches, age_seconds=0):
        self._switches, self._ids, self._visits = switches, itertools.count(1), itertools.count(age_seconds)
        self._started = datetime.datetime.now() - datetime.timedelta(seconds=age_seconds)
        self._key, self._rng = str(uuid.uuid4()), random.Random(age_seconds)
        self.records = {kind: {} for kind in _SEED}
        for kind, rows in _SEED.items():
            for row in rows:
                self._add(kind, dict(zip(_FIELDS[kind], row, strict=True)), self._started)
        self.routes = {"*": self._answer}

    def _add(self, kind, values, at):
        number = next(self._ids)
        self.records[kind][str(number)] = values | {"id": number, "Added": f"{at:%H:%M:%S}"}

    def _shown(self, record):
        price, is_new = float(record.get("Price") or 0), record["id"] > 7
        return record | {"Gross": f"{price * (1.5 if is_new and 'tax on new ones' in self._switches else 1.2):.2f}"}

    def _answer(self, handler):
        if not handler.path.startswith("/api/"):
            return (PAGES / "compare/index.html").read_text().replace("SWITCHES", json.dumps(self._switches))
        status, value = self._api(
            handler.command, json.loads(handler.arrival.body or "{}"), *handler.path.split("/")[2:]
        )
        return Answer(json.dumps(value), status, {"Content-Type": "application/json", "Cache-Control": "no-store"})

    def _api(self, method, sent, kind, number=None):
        if kind not in self.records:
            about = {"started": f"{self._started:%H:%M:%S}", "visits": next(self._visits), "key": self._key}
            return 200, about | {"tip": self._rng.choice(_TIPS), "days": 6}
        records = self.records[kind]
        if method == "POST":
            if kind == "vans" and "create answers 404" in self._switches:
                return 404, {}
            self._add(kind, sent, datetime.datetime.now())
            return 201, {}
        if not number:
            return 200, [self._shown(record) for record in list(records.values())]
        if number not in records:
            return 404, {}
        if method == "PUT" and not (kind == "tools" and "edits dropped" in self._switches):
            records[number] |= sent
        return 200, records.pop(number) if method == "DELETE" else records[number]
