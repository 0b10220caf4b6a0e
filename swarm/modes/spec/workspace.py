"""A workspace: its files, and workspace-status.md, which is all the state there is."""

import datetime
import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

from pydantic import ValidationError

from swarm.modes.spec.documents import Runner
from swarm.records.base import InputError, Record
from swarm.records.text import one_line
from swarm.records.userfiles import read_bounded
from swarm.records.usertext import read_text, slug
from swarm.reports.folder import write_text
from swarm.reports.markdown import template

ROOT = Path("docs", "playwright-spec-testing")
STATUS = "workspace-status.md"
ANALYZE, INGEST, EXPLORE, PLAN = "analyze-codebase", "ingest-spec", "explore-app", "plan-tests"
GENERATE, DEBUG, SUITE = "generate-tests", "debug-test", "run-suite"
MAX_FILE_BYTES = 4 * 1024 * 1024
_ORDER = (ANALYZE, INGEST, EXPLORE, PLAN, GENERATE, DEBUG, SUITE)
_STAGE = re.compile(rf"^[-*] \[([xX ]?)\] ({'|'.join(_ORDER)})(?:: ([a-z0-9-]+))? *$", re.MULTILINE)
_QUESTION = re.compile(r"^- About: (.*)\n+ *Question: (.*)\n+ *Answer:(.*)", re.MULTILINE)
_DATA = re.compile(r"^```json\n(.*)\n+```\s*\Z", re.MULTILINE | re.DOTALL)
_Document = TypeVar("_Document", bound=Record)


class Task(NamedTuple):
    stage: str
    slug: str = ""

    def __str__(self) -> str:
        return f"{self.stage}: {self.slug}" if self.slug else self.stage

    def needs(self, other: "Task") -> bool:
        return _ORDER.index(other.stage) < _ORDER.index(self.stage) and (
            not (self.slug and other.slug) or self.slug == other.slug
        )


class Question(NamedTuple):
    text: str
    answer: str = ""


@dataclass
class Workspace:
    folder: Path
    created: str
    feature: str
    url: str
    runner: Runner
    # Those that a resume keeps, so that a forgotten --read-only lets nothing through.
    flags: dict[str, Any]
    # Whether each is done.
    tasks: dict[Task, bool]
    # By what they are about.
    questions: dict[str, Question] = field(default_factory=dict)

    @classmethod
    def create(cls, feature: str, url: str, runner: Runner, flags: dict[str, Any]) -> Self:
        now = datetime.datetime.now()
        ROOT.mkdir(parents=True, exist_ok=True)
        while True:
            folder = ROOT / f"{now:%Y%m%d-%H%M%S}-{slug(feature, 'spec')}"
            try:
                folder.mkdir()
            except FileExistsError:
                now += datetime.timedelta(seconds=1)
            else:
                tasks = dict.fromkeys(map(Task, (ANALYZE, INGEST, PLAN, SUITE)), False)
                return cls(folder, f"{now:%Y-%m-%d %H:%M:%S}", feature, url, runner, flags, tasks)

    @classmethod
    def load(cls, folder: Path) -> Self:
        text = read_text(folder / STATUS, MAX_FILE_BYTES)
        head = {name: _unspanned(value) for name, value in re.findall(r"^(\w+): (.*)", text, re.MULTILINE)}
        tasks = {Task(stage, name): mark in ("x", "X") for mark, stage, name in _STAGE.findall(text)}
        asked = [tuple(map(_unspanned, parts)) for parts in _QUESTION.findall(text)]
        try:
            if len(tasks) != len(re.findall(r"^[-*] \[", text, re.MULTILINE)) or Task(SUITE) not in tasks:
                raise ValueError
            runner: Runner = "pytest" if head["Runner"] == "pytest" else "playwright"
            flags, questions = dict(json.loads(head["Flags"])), {about: Question(*rest) for about, *rest in asked}
            return cls(folder, head["Created"], head["Feature"], head["URL"], runner, flags, tasks, questions)
        except (KeyError, TypeError, ValueError):
            raise InputError(f"{folder / STATUS} is damaged. Restore it, or start anew from the spec.") from None

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def percent(self) -> int:
        return 100 * sum(self.tasks.values()) // len(self.tasks)

    @property
    def ordered(self) -> list[Task]:
        return sorted(self.tasks, key=lambda task: _ORDER.index(task.stage))

    def pending(self, stage: str) -> list[Task]:
        return [task for task in self.ordered if task.stage == stage and not self.tasks[task]]

    def answer(self, about: str) -> str:
        return self.questions.get(one_line(about, 2000), Question("")).answer

    def ask(self, about: str, question: str) -> None:
        self.questions[one_line(about, 2000)] = Question(question)

    def set_scenarios(self, slugs: list[str]) -> None:
        self.tasks = {task: done for task, done in self.tasks.items() if not task.slug}
        self.tasks |= {Task(stage, name): False for stage in (EXPLORE, GENERATE) for name in slugs}

    def finish(self, task: Task) -> None:
        """What was built on an earlier output of this task is pending again."""
        for later in self.tasks:
            if later.needs(task) and task.stage != ANALYZE and later.stage != DEBUG:
                # The plan names files, whatever an exploration found.
                self.tasks[later] &= (task.stage, later.stage) == (EXPLORE, PLAN)
        self.tasks[task] = True
        self.questions.pop(str(task), None)
        self.save()

    def save(self) -> None:
        head = {"Created": self.created, "Feature": _span(self.feature), "URL": _span(self.url), "Runner": self.runner}
        lines = [f"# Workspace: {self.id}", "", *(f"{name}: {value}" for name, value in head.items())]
        lines += [f"Flags: {_span(json.dumps(self.flags))}", "", "## Stages", ""]
        lines += [f"- [{'x' if self.tasks[task] else ' '}] {task}" for task in self.ordered]
        lines += ["", "## Questions", ""] * bool(self.questions)
        for about, (question, answer) in self.questions.items():
            lines += [f"- About: {_span(about)}", f"  Question: {_span(question)}", f"  Answer: {_span(answer)}"]
        write_text(self.folder / STATUS, "\n".join(map(str.rstrip, lines)) + "\n")

    def write(self, name: str, document: Record, layout: str, /, **values: Any) -> None:
        """Prose for people, and below it the data that later stages read."""
        prose = template(f"{layout}.md.j2", __package__).render(dict(document), **values)
        data = document.model_dump_json(indent=1, exclude_defaults=True)
        write_text(self.folder / name, f"{prose.rstrip()}\n\n## Data\n\n```json\n{data}\n```\n")

    def read(self, name: str, kind: type[_Document]) -> _Document:
        path = self.folder / name
        data = _DATA.search(read_output(path)) if path.is_file() else None
        try:
            return kind.model_validate_json(data[1] if data else "")
        except ValidationError:
            raise InputError(
                f"{path} is missing or damaged. Restore it, or untick its stage in {STATUS} to have it made again."
            ) from None


def read_output(path: Path) -> str:
    """What a stage wrote. Not read as the user's prose is: a name from a page must stay as it is, to the letter."""
    return read_bounded(path, MAX_FILE_BYTES).decode("utf-8", "replace").replace("\r\n", "\n")


def workspaces() -> list[Path]:
    """The oldest first."""
    return sorted(status.parent for status in ROOT.glob(f"*/{STATUS}"))


def _span(text: str) -> str:
    """As code, in which Markdown reads no markup."""
    line = one_line(text, 2000)
    fence = "`" * (max(map(len, re.findall("`+", line)), default=0) + 1)
    pad = " " * (len(fence) > 1)
    return line and f"{fence}{pad}{line}{pad}{fence}"


def _unspanned(text: str) -> str:
    spanned = re.fullmatch(r"(`+)(.*)\1", text.strip())
    return (spanned[2] if spanned else text).strip()
