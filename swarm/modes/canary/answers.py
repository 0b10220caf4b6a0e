"""What the network has said about each field of the manifest."""

import dataclasses
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs, urlsplit

from swarm.modes.canary.manifest import Collection, EngineField, Manifest, Source, Surface, matches
from swarm.modes.canary.values import MISSING, as_shown, at_path

MAX_ANSWERS = 1024


@dataclass(frozen=True)
class Asked:
    method: str
    url: str
    body: Any = MISSING


@dataclass(frozen=True)
class Moment:
    """When an answer arrived: as which of the run's answers, in which step, and on which of its page loads."""

    order: int
    step: int
    load: int


@dataclass(frozen=True)
class Truth:
    value: Any
    # A row's key, with its JSON type.
    key: Any
    url: str
    moment: Moment


@dataclass
class Feed:
    """One field of one surface, and each answer's values for it. A field that is no row has the key None."""

    surface: Surface
    field: EngineField
    source: Source
    collection: Collection | None
    answers: list[tuple[Moment, dict[str | None, Truth]]] = dataclasses.field(default_factory=list)
    # Why the rows of an answer could not be told apart.
    problem: str = ""

    def wants(self, asked: Asked) -> bool:
        source, query = self.source, parse_qs(urlsplit(asked.url).query, keep_blank_values=True)

        def holds(location: str, path: str, value: Any) -> bool:
            if location == "query-string":
                return as_shown(value) in query.get(path.removeprefix("$."), ())
            return (sent := at_path(asked.body, path)) is not MISSING and as_shown(sent) == as_shown(value)

        return (
            matches(source.url_pattern, asked.url)
            and (not self.collection or matches(self.collection.url_pattern, asked.url))
            and not (source.exclude_url_pattern and matches(source.exclude_url_pattern, asked.url))
            and source.method in (None, asked.method)
            and all(holds(each.location, each.json_path, each.value) for each in source.request_matchers)
            and (
                not source.operation_name
                or any(holds(place, "operationName", source.operation_name) for place in ("body-json", "query-string"))
            )
        )

    def take(self, url: str, document: Any, moment: Moment) -> None:
        if not self.collection:
            if (value := at_path(document, self.source.json_path)) is not MISSING:
                self._keep(moment, {None: self._truth(value, None, url, moment)})
        elif (rows := self._rows(self.collection, document)) is not None:
            paths = (self.source.json_path, self.field.field)
            path = next((each for each in paths if "[]" in each), paths[0]).rpartition("[]")[2]
            found = (self._truth(at_path(row, path), key, url, moment) for key, row in rows)
            self._keep(moment, {as_shown(truth.key): truth for truth in found})

    def in_window(self, step: int) -> list[dict[str | None, Truth]]:
        whole_run = self.source.capture_window == "step-end"
        return [values for moment, values in self.answers if whole_run or moment.step == step]

    def truths(self, step: int) -> dict[str | None, Truth]:
        """Row by row, so that the pages of a list add up."""
        answers = self.in_window(step)
        winner_last = answers if self.source.winner_rule == "latest" else reversed(answers)
        return {key: truth for values in winner_last for key, truth in values.items() if truth.value is not MISSING}

    def _truth(self, value: Any, key: Any, url: str, moment: Moment) -> Truth:
        counts_a_list = self.field.type == "count" and isinstance(value, list)
        return Truth(len(value) if counts_a_list else value, key, url, moment)

    def _keep(self, moment: Moment, values: dict[str | None, Truth]) -> None:
        self.answers.append((moment, values))
        # A short body is read sooner than a long one that arrived before it.
        self.answers.sort(key=lambda answer: answer[0].order)

    def _rows(self, collection: Collection, document: Any) -> list[tuple[Any, Any]] | None:
        held, key_field = at_path(document, collection.json_path.removesuffix("[]")), collection.key_field
        if not isinstance(held, list | dict):
            # A pattern for a list tends to match the URLs of its single records too.
            if not self.answers:
                self.problem = f"{collection.json_path} is neither an array nor a map"
            return None
        self.problem = ""
        if key_field == "$key":
            if isinstance(held, dict):
                return list(held.items())
            self.problem = f"{collection.json_path} is an array, and the keyField $key is for maps"
            return None
        rows = [(at_path(row, key_field), row) for row in (held.values() if isinstance(held, dict) else held)]
        keyed = [(key, row) for key, row in rows if isinstance(key, str | int | float)]
        if len(keyed) < len(rows):
            self.problem = f"{len(rows) - len(keyed)} of {len(rows)} rows have no {key_field}"
        return keyed if keyed or not rows else None


class Truths:
    def __init__(self, manifest: Manifest) -> None:
        collections = {collection.id: collection for collection in manifest.collections}
        self.surfaces = manifest.surfaces
        self.feeds: list[Feed] = []
        for surface in manifest.surfaces:
            collection = collections.get(surface.scope or "")
            for each in surface.engine_fields if collection or not surface.scope else ():
                source = each.network_source
                if collection and not source:
                    source = Source(url_pattern=collection.url_pattern, json_path=each.field)
                if source:
                    self.feeds.append(Feed(surface, each, source, collection))
        self.has_forgotten = False

    def wanting(self, asked: Asked) -> list[Feed]:
        return [feed for feed in self.feeds if feed.wants(asked)]

    def take(self, asked: Asked, document: Any, moment: Moment) -> None:
        for feed in self.wanting(asked):
            feed.take(asked.url, document, moment)
        while len({moment for feed in self.feeds for moment, _ in feed.answers}) > MAX_ANSWERS:
            # What is polled makes room, not what was said once. Its first answer stays, for `winnerRule: first`.
            busiest = max((feed.answers for feed in self.feeds), key=len)
            del busiest[min(1, len(busiest) - 1)]
            self.has_forgotten = True
