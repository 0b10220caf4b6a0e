"""events.jsonl and requests.jsonl. Every report is built from these, so what is masked here is masked everywhere."""

import contextlib
import datetime
import functools
import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from pydantic import TypeAdapter

from swarm.findings.ledger import Ledger
from swarm.records.base import InputError
from swarm.records.events import Event, RequestLogged, RunStarted
from swarm.records.secrets import Masker

EVENTS, REQUESTS = "events.jsonl", "requests.jsonl"
MAX_EVENT_BYTES = 256 * 1024 * 1024
RUN_FILES = (
    EVENTS, REQUESTS, "summary.json", "findings.json", "pairs.json", "report.md", "report.html", "junit.xml",
    "findings.sarif", "wave-*.yaml", "screenshots", "repro", "issues", "session*.json", "session.txt", "pair.json",
    "comment.md",
    "traces",
)  # fmt: skip


def open_folder(folder: Path) -> None:
    """Makes the run folder. An earlier run in it moves to a subfolder."""
    make_room(folder, EVENTS, RUN_FILES)
    (folder / "screenshots").mkdir()
    for name in (EVENTS, REQUESTS):
        (folder / name).touch()


def make_room(folder: Path, witness: str, patterns: Iterable[str]) -> None:
    """Moves the files of an earlier run aside. Without `witness` they are somebody else's, and are never touched."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if found := [path for pattern in patterns for path in folder.glob(pattern)]:
            if not (folder / witness).exists():
                raise InputError(f"{found[0]} exists and is not from a run. Choose another --out.")
            written = datetime.datetime.fromtimestamp((folder / witness).stat().st_mtime)
            earlier = folder / f"earlier-{written:%Y%m%d-%H%M%S-%f}"
            earlier.mkdir()
            for path in found:
                path.rename(earlier / path.name)
        (probe := folder / f".{witness}").touch()
        probe.unlink()
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}. Choose another --out.") from None


def unwritable(folder: Path, error: OSError) -> str:
    return f"Cannot write to {folder}: {error.strerror}. Free some space there, and continue with --resume."


@functools.cache
def _parser() -> TypeAdapter[Event]:
    return TypeAdapter(Event)


class Journal:
    def __init__(self, folder: Path, secrets: Iterable[str] = ()) -> None:
        self._folder = folder
        self._masker = Masker(secrets)
        self._read_to = {EVENTS: 0, REQUESTS: 0}

    def append(self, events: Iterable[Event]) -> None:
        lines: dict[str, list[str]] = {}
        events = list(events)
        self._masker.learn(token for each in events if isinstance(each, RequestLogged) for token in each.login_tokens)
        for event in events:
            line = json.dumps(self._masker.data(event.model_dump(mode="json")))
            lines.setdefault(REQUESTS if isinstance(event, RequestLogged) else EVENTS, []).append(line + "\n")
        for name, batch in lines.items():
            with (self._folder / name).open("a", encoding="utf-8") as file:
                file.write("".join(batch))

    def save_image(self, name: str, image: bytes) -> None:
        (self._folder / name).write_bytes(image)

    def read_start(self) -> RunStarted:
        with self._explained():
            if not isinstance(started := next(self._read(EVENTS), None), RunStarted):
                raise ValueError("no first event")
        return started

    def read_ledger(self) -> Ledger:
        """The run so far. `read_new` goes on from there."""
        ledger = Ledger(self.read_start())
        with self._explained():
            for event in self.read_new():
                ledger.add(event)
        return ledger

    def read_new(self) -> Iterator[Event]:
        """The whole lines that were appended since the last call."""
        yield from self._read(REQUESTS)
        yield from self._read(EVENTS)

    def drop_torn_lines(self) -> None:
        """After reading: removes what a writer that died had begun. Nobody was told that it was kept."""
        for name, end in self._read_to.items():
            with (self._folder / name).open("rb+") as file:
                file.truncate(end)

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(f"Cannot read {error.filename}: {error.strerror}. Give a run's folder.") from None
        except (ValueError, KeyError):
            raise InputError(
                f"{self._folder / EVENTS} is damaged, or from a newer swarm. Run the audit again."
            ) from None

    def _read(self, name: str) -> Iterator[Event]:
        with (self._folder / name).open("rb") as file:
            file.seek(self._read_to[name])
            while line := file.readline(MAX_EVENT_BYTES):
                if len(line) == MAX_EVENT_BYTES:
                    raise ValueError("no event is this long")
                if not line.endswith(b"\n"):
                    return
                self._read_to[name] += len(line)
                if line.strip():
                    yield _parser().validate_json(line)
