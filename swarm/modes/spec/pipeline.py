"""The stages in their order, and what happens when one has a question."""

import asyncio
from collections.abc import Mapping, Sequence

import playwright.async_api as pw

from swarm.browser.visit import VisitOver
from swarm.journeys.placeholders import hidden
from swarm.llm.asker import NoAnswer
from swarm.modes.spec.analyze import Analyze
from swarm.modes.spec.explore import Explore
from swarm.modes.spec.generate import Generate
from swarm.modes.spec.ingest import Ingest
from swarm.modes.spec.job import Job
from swarm.modes.spec.plan import PlanTests
from swarm.modes.spec.screening import screen
from swarm.modes.spec.stage import Blocked, Stage
from swarm.modes.spec.suite import run_suite
from swarm.modes.spec.workspace import ANALYZE, EXPLORE, GENERATE, INGEST, PLAN, SUITE, Task
from swarm.records.base import CouldNotAudit, InputError
from swarm.records.text import one_line

PASSED, FAILED, STOPPED = 0, 1, 4
_SIDE_BY_SIDE = 4
_STAGES: dict[str, type[Stage]] = {
    ANALYZE: Analyze, INGEST: Ingest, EXPLORE: Explore, PLAN: PlanTests, GENERATE: Generate,
}  # fmt: skip


async def run_pipeline(job: Job, only: Task | None) -> int:
    """The exit code. With `only`, it runs that task alone."""
    workspace, tell = job.workspace, job.console.tell
    resume = f"swarm spec --resume {workspace.id}"
    try:
        async with job.held:
            for stage in _STAGES:
                while tasks := [task for task in workspace.pending(stage) if only in (None, task)]:
                    if (open_questions := await _run(job, tasks)) and not _answered(job, open_questions):
                        answers = " --answer '...'" * len(open_questions)
                        tell(f"Stopped for an answer. Give it in {workspace.folder}/workspace-status.md, or with:")
                        tell(resume + answers)
                        return STOPPED
            if only not in (None, Task(SUITE)):
                return PASSED
            all_pass = await run_suite(job)
            workspace.finish(Task(SUITE))
            return PASSED if all_pass else FAILED
    except NoAnswer as why:
        tell(f"Stopped: the model gave no usable answer ({why}).")
    except (VisitOver, pw.Error) as why:
        tell(f"Stopped: the browser failed ({one_line(job.masked(str(why)))}).")
    except CouldNotAudit as why:
        tell(f"Stopped: {job.masked(str(why))}")
    tell(f"Continue with: {resume}")
    return STOPPED


def take_answer(job: Job, about: str, answer: str) -> None:
    answer = one_line(hidden(answer, job.secrets), 2000)
    screen(answer, "The answer", job.secrets)
    job.workspace.questions[about] = job.workspace.questions[about]._replace(answer=answer)


async def _run(job: Job, tasks: Sequence[Task]) -> list[str]:
    """What the open questions are about. One task's trouble does not cost the others their work."""
    workspace, is_exploring = job.workspace, tasks[0].stage == EXPLORE
    seats = asyncio.Semaphore((job.run.settings.seats or _SIDE_BY_SIDE) if is_exploring else 1)
    stopped: list[Exception] = []
    asked: dict[Task, Mapping[str, str]] = {}

    async def run_one(task: Task) -> None:
        async with seats:
            if stopped:
                return
            try:
                done = await _STAGES[task.stage](job, task).run()
            except Blocked as blocked:
                asked[task] = blocked.questions
                return
            except (CouldNotAudit, InputError, NoAnswer, VisitOver, pw.Error) as error:
                stopped.append(error)
                return
            workspace.finish(task)
            own = [each for each in workspace.tasks if each.stage == task.stage]
            count = f"{sum(workspace.tasks[each] for each in own)}/{len(own)}"
            summary = f"{task.slug}: {done.summary}" if task.stage == EXPLORE else done.summary
            job.console.tell(f"✅ [{workspace.id}] {task.stage} [{count}] — {summary}")
            for concern in done.concerns:
                job.console.tell(f"Concern: {concern}")

    if is_exploring:
        await job.reset()
    await asyncio.gather(*map(run_one, tasks))
    # In the spec's order, whichever scenario got there first.
    for about, question in (pair for task in tasks for pair in asked.get(task, {}).items()):
        workspace.ask(about, job.masked(question))
    workspace.save()
    if stopped:
        raise stopped[0]
    return [about for about, question in workspace.questions.items() if not question.answer]


def _answered(job: Job, subjects: Sequence[str]) -> bool:
    """Whether the user has answered them all. With no terminal, they are only shown."""
    unanswered = False
    for number, about in enumerate(subjects, 1):
        question = f"Question {number} of {len(subjects)}, about: {about}\n{job.workspace.questions[about].text}"
        answer = None if unanswered else job.console.ask(question)
        if answer is None:
            job.console.tell(question)
        if answer:
            take_answer(job, about, answer)
            job.workspace.save()
        unanswered |= not answer
    return not unanswered
