"""generate-tests: code writes the test from the exploration, and the runner tries it. No model writes any of it."""

from collections.abc import Sequence
from pathlib import Path

from swarm.modes.spec import project
from swarm.modes.spec.debug import debug, diagnosis_of
from swarm.modes.spec.explore import Explore
from swarm.modes.spec.plan import misplaced
from swarm.modes.spec.runner import run_tests
from swarm.modes.spec.source import rendered, source_of_test, write_test
from swarm.modes.spec.stage import Done, ForReview, Stage, accepted_objections
from swarm.modes.spec.workspace import DEBUG, EXPLORE, Task, read_output
from swarm.records.base import InputError
from swarm.reports.folder import write_text

_REVIEW = """Does this test carry out each step of the scenario and assert each outcome, no less strictly than it is
stated? Whether it passes is not in question, nor is its style. The only means at hand is to word a step anew."""


class Generate(Stage):
    @property
    def _path(self) -> Path:
        return Path(self.job.plan.files[self.task.slug])

    async def work(self, notes: Sequence[str]) -> None:
        job, slug = self.job, self.task.slug
        if problem := misplaced(job.plan.files.get(slug, ""), job.workspace):
            raise InputError(f"test-plan.md: {problem}. Correct it, or untick plan-tests in workspace-status.md.")
        if notes and job.exploration(slug).by_model:
            # The code follows from the exploration, so that is where a fix is made.
            await job.reset()
            await Explore(job, Task(EXPLORE, slug)).work(notes)
        if job.workspace.runner == "playwright" and not project.config_file():
            config = rendered("playwright.config.ts.j2", url=job.run.url, folder=project.tests_folder().as_posix())
            write_text(Path("playwright.config.ts"), config)
            job.console.tell("Wrote playwright.config.ts, as there was none.")
        write_test(job, slug)
        job.workspace.tasks.pop(Task(DEBUG, slug), None)
        result = (await run_tests(job, [slug]))[slug]
        if result.error or job.exploration(slug).disagreements:
            await debug(job, slug, result)

    def faults(self) -> list[str]:
        is_current = self._path.is_file() and read_output(self._path) == source_of_test(self.job, self.task.slug)
        return [] if is_current else [f"{self._path} is not what the exploration gives"]

    def for_review(self) -> ForReview | None:
        # The test says what the exploration does, so an objection that was accepted there would only come again.
        is_settled = str(Task(EXPLORE, self.task.slug)) in accepted_objections(self.job.workspace)
        if is_settled or not self.job.exploration(self.task.slug).by_model:
            return None
        steps = [f"{step.keyword}{step.in_full}" for step in self.job.spec.scenario(self.task.slug).steps]
        data = {"spec-input": "\n".join(steps), "work": read_output(self._path)}
        return ForReview(_REVIEW, data)

    def done(self) -> Done:
        if not (diagnosis := diagnosis_of(self.job, self.task.slug)):
            return Done(f"{self._path} passes")
        state = {"mended": "passes", "unstable": "is unstable"}.get(diagnosis.cause, "FAILS")
        return Done(f"{self._path} {state}", [diagnosis.explanation])
