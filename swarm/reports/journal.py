"""events.jsonl and requests.jsonl. Every report is built from these, so what is masked here is masked everywhere."""

import datetime
import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from pydantic import TypeAdapter

from swarm.findings.ledger import Ledger
from swarm.records.base import InputError
from swarm.records.events import Event, RequestLogged, RunStarted
from swarm.records.run import Run
from swarm.records.secrets import Masker

EVENTS, REQUESTS = "events.jsonl", "requests.jsonl"
_OUR_FILES = (EVENTS, REQUESTS, "summary.json", "findings.json", "report.md", "wave-*.yaml", "screenshots", "repro")


def open_folder(folder: Path) -> None:
    """Makes the run folder. An earlier run in it moves to a subfolder; other files are never touched."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if found := [path for pattern in _OUR_FILES for path in folder.glob(pattern)]:
            if not (folder / EVENTS).exists():
                raise InputError(f"{found[0]} exists and is not from a run. Choose another --out.")
            written = datetime.datetime.fromtimestamp((folder / EVENTS).stat().st_mtime)
            earlier = folder / f"earlier-{written:%Y%m%d-%H%M%S-%f}"
            earlier.mkdir()
            for path in found:
                path.rename(earlier / path.name)
        (folder / "screenshots").mkdir()
        for name in (EVENTS, REQUESTS):
            (folder / name).touch()
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}. Choose another --out.") from None


def read_ledger(folder: Path) -> Ledger:
    """A finished run's findings and steps."""
    parser: TypeAdapter[Event] = TypeAdapter(Event)
    try:
        with (folder / EVENTS).open("rb") as file:
            events = (parser.validate_json(line) for line in file if line.strip())
            if not isinstance(started := next(events, None), RunStarted):
                raise ValueError("no first event")
            ledger = Ledger(started)
            for event in events:
                ledger.add(event)
    except OSError as error:
        raise InputError(f"Cannot read {folder / EVENTS}: {error.strerror}. Give a run's folder.") from None
    except (ValueError, KeyError):
        raise InputError(f"{folder / EVENTS} is damaged, or from a newer swarm. Run the audit again.") from None
    return ledger


class Journal:
    def __init__(self, run: Run) -> None:
        self._folder = run.folder
        self._masker = Masker(run.credentials.secrets)
        self._read_to = {EVENTS: 0, REQUESTS: 0}
        self._parser: TypeAdapter[Event] = TypeAdapter(Event)

    def append(self, events: Iterable[Event]) -> None:
        lines: dict[str, list[str]] = {}
        for event in events:
            line = json.dumps(self._masker.data(event.model_dump(mode="json")))
            lines.setdefault(REQUESTS if isinstance(event, RequestLogged) else EVENTS, []).append(line + "\n")
        for name, batch in lines.items():
            with (self._folder / name).open("a", encoding="utf-8") as file:
                file.write("".join(batch))

    def save_image(self, name: str, image: bytes) -> None:
        (self._folder / name).write_bytes(image)

    def read_new(self) -> Iterator[Event]:
        """The whole lines that were appended since the last call."""
        for name in (REQUESTS, EVENTS):
            with (self._folder / name).open("rb") as file:
                file.seek(self._read_to[name])
                for line in file:
                    if line.endswith(b"\n"):
                        self._read_to[name] += len(line)
                        yield self._parser.validate_json(line)
