"""What a command is asked, and the envelope that it answers with."""

import json
from typing import Any, Literal

from pydantic import BaseModel, Field

from swarm.browser.aria import Changes
from swarm.records.base import Record
from swarm.records.text import indented_line

Status = Literal["PASSED", "FAILED", "CONTRADICTION", "not verified"]


class Call(Record):
    command: Literal["check", "do", "verify", "pw", "status"]
    arguments: tuple[str, ...] = ()
    expected: tuple[str, ...] = ()
    url: str | None = None
    attach: str | None = None
    close: bool = False
    config: str | None = None
    flags: dict[str, Any] = Field(default_factory=dict)
    environ: dict[str, str] = Field(default_factory=dict, repr=False)

    def describe(self) -> str:
        return " ".join([self.command, *self.arguments[:1]]) + "".join(f"; {more}" for more in self.arguments[1:])


class PageState(Record):
    url: str
    title: str
    state: str
    visit: int


class Row(Record):
    status: Literal["ok", "FAIL", "??"]
    instruction: str
    note: str = ""


class Outcome(Record):
    status: Status
    claim: str
    seen: str = ""
    # The assertions that held, as Playwright for Python.
    playwright: tuple[str, ...] = ()

    def lines(self) -> list[str]:
        return [f"{self.status}  {self.claim}{_aside(self.seen)}", *(f"  {code}" for code in self.playwright)]


class Instance(Record):
    session: Literal["open", "closed"]
    browser: str
    pid: int
    # The argument of `swarm status`.
    status_hash: str = ""


class Envelope(BaseModel):
    """Filled in as the command goes, so that what it did is kept whatever ends it."""

    schema_version: int = 1
    ok: bool = False
    command: str
    used: list[str] = []
    page: PageState | None = None
    value: Any = None
    changes: list[Changes] = []
    steps: list[Row] = []
    expected_outcomes: list[Outcome] = []
    warnings: list[str] = []
    answer: list[str] = []
    assertions: list[Outcome] | None = None
    failure: str = ""
    current_page: list[str] = []
    instance: Instance | None = None
    artifacts: dict[str, str] = {}

    def as_text(self) -> str:
        result = [f"ok: {json.dumps(self.ok)}", f"command: {self.command}", *(f"used: {code}" for code in self.used)]
        assertions = [line for assertion in self.assertions or () for line in assertion.lines()]
        # A read may give null, and is the one call that changes nothing.
        was_read = self.ok and self.command.startswith("pw ") and not self.changes
        sections = {
            "Result": result,
            "Page": _fields(self.page),
            "Value": [json.dumps(self.value, ensure_ascii=False)] if was_read else [],
            "Changes": [line for changes in self.changes for line in changes.lines()],
            "Steps": [f"{row.status:<4} {row.instruction}{_aside(row.note)}" for row in self.steps],
            "Expected outcomes": [line for outcome in self.expected_outcomes for line in outcome.lines()],
            "Warning": [f"- {warning}" for warning in self.warnings],
            "Answer": [f"- {line}" for line in self.answer],
            "Assertions": ["none ran"] if self.assertions == [] else assertions,
            "Failure": [f"error: {self.failure}"] if self.failure else [],
            "Current page": self.current_page,
            "Instance": _fields(self.instance),
            "Artifacts": [f"{name}: {path}" for name, path in self.artifacts.items()],
        }
        # Every line begins with words of ours and stays one line, so a page cannot forge a section or a result.
        blocks = ["\n".join([f"### {name}", *map(indented_line, lines)]) for name, lines in sections.items() if lines]
        return "\n\n".join(blocks)


def _fields(record: Record | None) -> list[str]:
    return [f"{name.replace('_', ' ')}: {value}" for name, value in record or () if value != ""]


def _aside(note: str) -> str:
    return f" ({note})" if note else ""
