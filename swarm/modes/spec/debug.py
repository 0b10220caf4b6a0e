"""debug-test: why a test fails. It may get fresh locators or one more thing to wait for, and never expects less."""

from pathlib import Path

from swarm.browser.plain import WORDING, parse_claim
from swarm.modes.spec.documents import Diagnosis, Exploration, Result
from swarm.modes.spec.explore import Explore
from swarm.modes.spec.job import Job
from swarm.modes.spec.runner import run_tests
from swarm.modes.spec.source import write_test
from swarm.modes.spec.stage import Reply, consult
from swarm.modes.spec.workspace import DEBUG, EXPLORE, Task, read_output
from swarm.records.actions import Locator
from swarm.records.assertions import Assertion

MAX_ATTEMPTS = 3
_TASK = f"""This test failed, though its steps worked in a browser that waits for the page to be still. If it only
runs ahead of the page, name a claim to wait for before the step that failed. Nothing else can be changed. {WORDING}
Answer {{"explanation": "the likely cause", "wait_for": "a claim, or null"}}."""
_REPEATABLE = "If the scenario leaves data behind, put ${unique} in the names that it types, or set `reset`"


class _Advice(Reply):
    explanation: str = ""
    wait_for: str | None = None


def diagnosis_of(job: Job, slug: str) -> Diagnosis | None:
    was_debugged = job.workspace.tasks.get(Task(DEBUG, slug))
    return job.workspace.read(f"debug/{slug}.md", Diagnosis) if was_debugged else None


def why_app_is_wrong(exploration: Exploration, result: Result) -> str:
    """Empty unless the test failed just where the exploration saw the app stray from the spec."""
    if result.step != min(exploration.disagreements, default=None):
        return ""
    explored = exploration.steps[result.step - 1]
    step = f"step {result.step} ({explored.step.title})"
    if explored.disagreement == explored.stuck:
        return f"the test ends at {step}, which the app did not allow when it was explored: {explored.stuck}"
    return f"the app disagrees with {step}: {explored.disagreement}"


async def debug(job: Job, slug: str, result: Result) -> None:
    attempts: list[str] = []
    diagnosis = (await _diagnose(job, slug, result, attempts)).but(attempts=tuple(attempts))
    job.workspace.write(f"debug/{slug}.md", diagnosis, "debug", name=job.spec.scenario(slug).name, result=result)
    job.workspace.finish(Task(DEBUG, slug))


async def _diagnose(job: Job, slug: str, result: Result, attempts: list[str]) -> Diagnosis:
    path, first = Path(job.plan.files[slug]), result
    waits: dict[int, str] = {}
    is_changed = False
    while True:
        exploration = job.exploration(slug)
        if why := why_app_is_wrong(exploration, result):
            return Diagnosis(cause="app", explanation=why)
        if not result.error and is_changed and not exploration.disagreements:
            return Diagnosis(cause="mended", explanation=f"it failed at first, and was mended: {attempts[-1]}")
        if not result.error:
            before = "; ".join(exploration.disagreements.values()) or first.error
            return Diagnosis(cause="unstable", explanation=f"it passed, but the same steps had failed before: {before}")
        failure = f"it fails {f'at step {result.step}' if result.step else 'before its first step'}: {result.error}"
        if len(attempts) == MAX_ATTEMPTS:
            return Diagnosis(cause="unknown", explanation=f"after {MAX_ATTEMPTS} attempts {failure}")
        advice = await _advice(job, slug, path, failure)
        wanted = waits | ({result.step: advice.wait_for} if advice.wait_for and result.step else {})
        await job.reset()
        again = await Explore(job, Task(EXPLORE, slug)).again(wanted)
        said = f" (the model says: {advice.explanation})" * bool(advice.explanation)
        if new := again.disagreements.keys() - exploration.disagreements.keys():
            step, seen = min(new), again.disagreements[min(new)].rstrip(".")
            attempts.append(f"explored again, and step {step} did not hold: {seen}{said}")
            if wanted == waits:
                change = f"step {step} held when first explored, and does not now: {seen}"
                return Diagnosis(cause="unknown", explanation=f"{change}. {_REPEATABLE}")
            continue
        # What the app got wrong once stays on record, whatever it does the next time.
        if again.disagreements.keys() == exploration.disagreements.keys() and _expects(exploration) <= _expects(again):
            job.keep_exploration(slug, again)
        before, waits = read_output(path), wanted
        write_test(job, slug)
        is_changed = read_output(path) != before
        attempts.append(f"explored again, which gave {'other locators or waits' if is_changed else 'the same'}{said}")
        result = (await run_tests(job, [slug]))[slug]


def _expects(exploration: Exploration) -> set[Assertion]:
    assertions = (move.assertion for move in exploration.moves if move.assertion)
    return {assertion.but(locator=_text_sought(assertion.locator)) for assertion in assertions}


def _text_sought(locator: Locator | None) -> Locator | None:
    """Text is part of what is expected. Any other locator is only a way to a control."""
    return locator.but(frames=()) if locator and locator.shown else None


async def _advice(job: Job, slug: str, path: Path, failure: str) -> _Advice:
    def objection(advice: _Advice) -> str | None:
        return "wait_for is not one of the claims" if advice.wait_for and not parse_claim(advice.wait_for) else None

    if not job.asker:
        return _Advice()
    data = {"work": read_output(path), "log": failure, "notes": job.workspace.answer(str(Task(DEBUG, slug)))}
    return await consult(job, Task(DEBUG, slug), _TASK, data, _Advice, objection)
