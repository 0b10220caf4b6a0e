"""analyze-codebase: how this project keeps its tests. The file is reused by later workspaces, and may be edited."""

from collections.abc import Sequence

from pydantic import Field

from swarm.modes.spec import project
from swarm.modes.spec.stage import Done, ForReview, Reply, Stage, consult
from swarm.modes.spec.workspace import ROOT
from swarm.records.usertext import read_text
from swarm.reports.folder import write_text
from swarm.reports.markdown import template

CONTEXT = ROOT / "project-context.md"
_LISTED, _SAMPLED, _SAMPLE_LENGTH = 30, 3, 3000
_TASK = """These are some of a project's tests. How does it name and group its test files?
Answer {"conventions": [up to 10 short rules that the files show]}."""


class _Conventions(Reply):
    conventions: list[str] = Field(default=[], max_length=10)


def project_context() -> str:
    return read_text(CONTEXT, project.MAX_FILE_BYTES) if CONTEXT.exists() else ""


class Analyze(Stage):
    async def run(self) -> Done:
        is_disputed = str(self.task) in self.job.workspace.questions
        return Done(f"reused {CONTEXT}") if project_context().strip() and not is_disputed else await super().run()

    async def work(self, notes: Sequence[str]) -> None:
        tests, conventions = project.existing_tests(), []
        if self.job.asker and tests:
            data = {"tests": _samples(), "notes": "\n".join(notes)}
            conventions = (await consult(self.job, self.task, _TASK, data, _Conventions)).conventions
        text = template("project-context.md.j2", __package__).render(
            config=project.config_file(),
            folder=project.tests_folder(),
            count=len(tests),
            tests=tests[:_LISTED],
            conventions=conventions,
        )
        write_text(CONTEXT, text)

    def faults(self) -> list[str]:
        return [] if project_context().strip() else [f"{CONTEXT} is empty"]

    def for_review(self) -> ForReview | None:
        if not project.existing_tests():
            return None
        data = {"tests": _samples(), "work": project_context()}
        return ForReview("Do the tests bear out each convention that it names?", data)

    def done(self) -> Done:
        return Done(f"wrote {CONTEXT}")


def _samples() -> str:
    tests = project.existing_tests()
    parts = [str(path) for path in tests[:_LISTED]]
    for path in tests[:_SAMPLED]:
        with path.open(encoding="utf-8", errors="replace") as file:
            parts.append(f"--- {path}\n{file.read(_SAMPLE_LENGTH)}")
    return "\n".join(parts)
