"""Which words a step goes by: its own, or those that the user gave when asked."""

from collections.abc import Iterable

from swarm.journeys.meaning import Meaning, meaning_of, read_plain, says_signed_in, says_signed_out
from swarm.journeys.statements import EXAMPLES
from swarm.modes.spec.job import Job
from swarm.records.scenarios import Scenario, Step

APP_IS_WRONG = "the app is wrong"


def here(step: Step) -> str:
    """What a question is about when it concerns this step alone, and not every step with its words."""
    return f"{step.place}: {step.in_full}"


def blames_app(job: Job, step: Step) -> bool:
    return job.workspace.answer(here(step)).casefold().strip(".'\" ") in (APP_IS_WRONG, "app is wrong")


def reading_of(job: Job, step: Step, is_first: bool = False) -> tuple[str, list[Meaning]]:
    """The user's answer about the step, if there is one, and what the step then means."""
    own = "" if blames_app(job, step) else job.workspace.answer(here(step))
    answer = own or job.workspace.answer(step.in_full)
    return answer, read_plain(answer, step.is_outcome) if answer else meaning_of(step, is_first)


def is_about_login(job: Job, scenario: Scenario, step: Step) -> bool:
    """Whether it only says how the scenario begins, in a way that the settings can bring about."""
    given = job.run.credentials
    if step is not scenario.steps[0]:
        return False
    can_sign_out = not (given.storage_state or given.cookies or given.headers)
    return (says_signed_in(step) and given.given) or (says_signed_out(step) and can_sign_out)


def questions_about(job: Job, scenarios: Iterable[Scenario]) -> dict[str, str]:
    """For the steps that nobody is there to understand."""
    if job.asker:
        return {}
    questions = {}
    for scenario in scenarios:
        for step in scenario.steps:
            answer, plain = reading_of(job, step)
            if answer and not plain:
                about = here(step) if job.workspace.answer(here(step)) == answer else step.in_full
                questions[about] = f"Your answer '{answer}' is not plainly worded. Say it as in: {EXAMPLES}."
            elif not (plain or is_about_login(job, scenario, step)):
                login = (
                    "set `login` in swarm.yaml and make it the first step" if says_signed_in(step) else "give --model"
                )
                questions.setdefault(
                    step.in_full,
                    f"This step ({step.place}) is not plainly worded. Say it as in: {EXAMPLES}; or {login}.",
                )
    return questions
