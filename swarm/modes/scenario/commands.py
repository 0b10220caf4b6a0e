"""`do`, `verify` and `check`. Each fills in the session's envelope, and sets its failure unless all went well."""

import re
from collections.abc import Sequence

from swarm.browser.plain import Claim, Instruction, clauses, parse_claim, parse_step
from swarm.journeys.meaning import read_clause
from swarm.llm.asker import NoAnswer
from swarm.modes.scenario.envelope import Outcome, Row, Status
from swarm.modes.scenario.free_task import ABANDONED, FreeTask
from swarm.modes.scenario.rewording import Rewording
from swarm.modes.scenario.session import Session
from swarm.records.base import InputError

CHECK_TURNS = 30
MOST_DO_TURNS = 24
_STEP_EXAMPLES = 'click "Save" or fill "Email" with "a@b.test"'
_NOT_A_CLAIM = 'it is not plainly worded, as "Saved" is visible is, and no model is set'
_WORST_FIRST: tuple[Status, ...] = ("FAILED", "not verified", "PASSED")


async def do(session: Session, model: Rewording | None, instructions: Sequence[str]) -> None:
    plans = [_plain_steps(text) for text in instructions]
    free_task = FreeTask(session, model, min(2 * len(instructions) + 2, MOST_DO_TURNS)) if model else None
    if not free_task and [] in plans:
        raise InputError(_needs_model(instructions[plans.index([])]))
    for text, plan in zip(instructions, plans, strict=True):
        await _take(session, text, plan, free_task)
        if model:
            model.log.append(f"The earlier task '{text}' is over.")


async def verify(session: Session, model: Rewording | None, statement: str) -> None:
    envelope = session.envelope
    envelope.assertions = []
    claims, why_none = await _claims_in(model, statement)
    for text, claim in claims:
        envelope.assertions.append(await session.judge(text, claim))
    why_none = why_none or "the model found no assertion that says it"
    envelope.failure = _tally(envelope.assertions, _WORST_FIRST[:2]) if claims else f"not verified: {why_none}"


async def check(session: Session, model: Rewording | None, scenario: str, expected: Sequence[str]) -> None:
    envelope = session.envelope
    # `I am on "/x"` is a step at the start, and a claim after that.
    script = [(text, read_clause(text, prefers_claim=number > 0)) for number, text in enumerate(clauses(scenario))]
    if unread := [text for text, meaning in script if meaning is None] or ([] if script else [scenario]):
        if not model:
            raise InputError(_needs_model(unread[0]))
        await _guided(session, model, scenario, expected or [scenario])
    else:
        if sum(isinstance(meaning, Instruction) for _, meaning in script) > CHECK_TURNS:
            raise InputError(f"A scenario has at most {CHECK_TURNS} steps. Split it: the page stays as it is left.")
        await _scripted(session, model, script, expected)
        if not envelope.expected_outcomes:
            envelope.expected_outcomes.append(_not_verified(scenario, "it states no outcome; add --expected"))
    outcomes = envelope.expected_outcomes
    none_verified = all(outcome.status == "not verified" for outcome in outcomes)
    envelope.failure = (
        envelope.failure or _tally(outcomes, ("FAILED", "CONTRADICTION")) or "no outcome was verified" * none_verified
    )


def passwords_in(text: str) -> list[str]:
    """Known from the wording alone, so that one is masked even if its field is never found."""
    fills = [step for clause in clauses(text) if (step := parse_step(clause)) and step.kind == "fill"]
    named = [
        step.value for step in fills if step.target and re.search(r"pass(word|code|phrase)", step.target.name, re.I)
    ]
    called = re.findall(r"""password.*[(,]\s*["'`](.+)["'`]\s*\)[;\s]*$""", text, re.I) if "fill(" in text else []
    return named + called


async def _scripted(
    session: Session,
    model: Rewording | None,
    script: Sequence[tuple[str, Instruction | Claim | None]],
    expected: Sequence[str],
) -> None:
    envelope, unfinished = session.envelope, "the run did not get that far"
    for text, meaning in script:
        if isinstance(meaning, Claim):
            outcome = _not_verified(text, unfinished) if envelope.failure else await session.judge(text, meaning)
            envelope.expected_outcomes.append(outcome)
        elif meaning:
            await _take(session, text, [meaning])
    for text in expected:
        outcome = _not_verified(text, unfinished) if envelope.failure else await _outcome(session, model, text)
        envelope.expected_outcomes.append(outcome)


async def _guided(session: Session, model: Rewording, scenario: str, expected: Sequence[str]) -> None:
    envelope, free_task = session.envelope, FreeTask(session, model, CHECK_TURNS)
    numbered = dict(enumerate(expected, 1))
    free = {number: text for number, text in numbered.items() if not _plain_claims(text)}
    ending = await free_task.carry_out(scenario, free)
    envelope.steps += free_task.steps
    outcomes: dict[int, Outcome] = {}
    try:
        review = await model.review(scenario, free)
        envelope.answer += [f"the model says: {review.summary}"] * bool(review.summary)
        # The review decides after a stall, but cannot make up for a step that did not land.
        if ending.status == "FAIL" or not review.finished:
            envelope.failure = f"the run is unfinished: {ending.note or 'so the review found'}"
        else:
            await free_task.check(review.checks)
            outcomes = {n: await _outcome(session, None, text) for n, text in numbered.items() if n not in free}
        outcomes |= {n: _combined(free[n], list(checks.values())) for n, checks in free_task.checked.items()}
        passed = {number: outcome.lines()[0] for number, outcome in outcomes.items() if outcome.status == "PASSED"}
        for conflict in await model.conflicts(passed):
            seen = f"{outcomes[conflict.outcome].seen}; the model sees in the screenshot: {conflict.shows}"
            outcomes[conflict.outcome] = Outcome(status="CONTRADICTION", claim=numbered[conflict.outcome], seen=seen)
    except NoAnswer as why:
        envelope.failure = f"the run is unfinished: the model gave no usable answer: {why}"
    unchecked = "the run did not get that far" if envelope.failure else "no assertion was made for it"
    envelope.expected_outcomes += [outcomes.get(n) or _not_verified(text, unchecked) for n, text in numbered.items()]


async def _outcome(session: Session, model: Rewording | None, text: str) -> Outcome:
    claims, why_none = await _claims_in(model, text)
    if why_none:
        return _not_verified(text, why_none)
    return _combined(text, [await session.judge(worded, claim) for worded, claim in claims])


async def _claims_in(model: Rewording | None, text: str) -> tuple[list[tuple[str, Claim]], str]:
    """Each with its wording; or else why the text could not be read."""
    if claims := _plain_claims(text):
        return claims, ""
    if not model:
        return [], _NOT_A_CLAIM
    try:
        return [pair for worded in await model.claims(text) for pair in _plain_claims(worded)], ""
    except NoAnswer as why:
        return [], f"the model gave no usable answer: {why}"


def _combined(text: str, parts: Sequence[Outcome]) -> Outcome:
    if not parts:
        return _not_verified(text, "no assertion can say it")
    status = min((part.status for part in parts), key=_WORST_FIRST.index)
    seen = "; ".join(part.seen for part in parts if part.status == status)
    return Outcome(status=status, claim=text, seen=seen, playwright=sum((part.playwright for part in parts), ()))


async def _take(session: Session, text: str, plan: Sequence[Instruction], free_task: FreeTask | None = None) -> None:
    """Adds its row to the envelope. Without a plan, the model finds the steps."""
    envelope, row = session.envelope, Row(status="ok", instruction=text)
    if envelope.failure:
        row = row.but(status="??", note="not run")
    elif free_task and not plan:
        row = await free_task.carry_out(text, {})
    else:
        for instruction in plan:
            if failure := ABANDONED if session.is_abandoned() else await session.follow(instruction):
                row = row.but(status="FAIL", note=failure)
                break
    envelope.steps.append(row)
    envelope.failure = envelope.failure or row.note


def _plain_steps(text: str) -> list[Instruction]:
    """Empty unless every clause is plain."""
    steps = [parse_step(clause) for clause in clauses(text)]
    return [step for step in steps if step] if all(steps) else []


def _plain_claims(text: str) -> list[tuple[str, Claim]]:
    claims = [(clause, parse_claim(clause)) for clause in clauses(text)]
    return [(clause, claim) for clause, claim in claims if claim] if all(claim for _, claim in claims) else []


def _not_verified(text: str, why: str) -> Outcome:
    return Outcome(status="not verified", claim=text, seen=why)


def _tally(outcomes: Sequence[Outcome], statuses: Sequence[Status]) -> str:
    counts = {status: sum(outcome.status == status for outcome in outcomes) for status in statuses}
    return ", ".join(f"{count} of {len(outcomes)} {status}" for status, count in counts.items() if count)


def _needs_model(text: str) -> str:
    return f"Nothing was done: '{text}' is not plainly worded. Write it as in {_STEP_EXAMPLES}, or give --model."
