"""A task in free words, carried out in turns: the model proposes plain steps, and the session takes them."""

from collections import defaultdict
from collections.abc import Sequence

from swarm.browser.plain import parse_claim, parse_step
from swarm.journeys.walk import why_a_guess
from swarm.llm.asker import NoAnswer
from swarm.modes.scenario.envelope import Outcome, Row
from swarm.modes.scenario.rewording import Check, Rewording, Turn
from swarm.modes.scenario.session import Session

STALL_TURNS = 3
ABANDONED = "the command was interrupted"


class FreeTask:
    def __init__(self, session: Session, model: Rewording, turns: int) -> None:
        self._session, self._model, self._turns_left = session, model, turns
        # Every step that the model proposed.
        self.steps: list[Row] = []
        # By the outcome's number and the claim. A claim that is checked again has its later result.
        self.checked: defaultdict[int, dict[str, Outcome]] = defaultdict(dict)

    async def carry_out(self, task: str, outcomes: dict[int, str]) -> Row:
        """`ok` takes both the model's word that the task is done, and a last step that landed."""
        first, idle_turns = len(self.steps), 0

        def ended(why_unconfirmed: str) -> Row:
            last = self.steps[-1] if len(self.steps) > first else None
            if last and last.status == "FAIL":
                return Row(status="FAIL", instruction=task, note=last.note)
            note = why_unconfirmed or ("" if last else "the model called it done, but took no action")
            return Row(status="??" if note else "ok", instruction=task, note=note)

        while self._turns_left and idle_turns < STALL_TURNS:
            if self._session.is_abandoned():
                return ended(ABANDONED)
            self._turns_left -= 1
            try:
                turn = await self._model.turn(task, outcomes)
            except NoAnswer as why:
                return Row(status="FAIL", instruction=task, note=f"the model gave no usable answer: {why}")
            if turn.blocked:
                return Row(status="FAIL", instruction=task, note=f"blocked, says the model: {turn.blocked}")
            landed = await self._take(turn, task)
            if landed == len(turn.steps):
                await self.check(turn.checks)
                if turn.done:
                    return ended("")
            idle_turns = 0 if landed or (turn.checks and not turn.steps) else idle_turns + 1
        return ended(f"nothing happened in {STALL_TURNS} turns" if self._turns_left else "it ran out of turns")

    async def check(self, checks: Sequence[Check]) -> None:
        for check in checks:
            if claim := parse_claim(check.claim):
                outcome = self.checked[check.outcome][check.claim] = await self._session.judge(check.claim, claim)
                self._model.log += outcome.lines()[:1]

    async def _take(self, turn: Turn, task: str) -> int:
        """How many of the turn's steps landed. It ends at one that does not."""
        session, changes = self._session, self._session.envelope.changes
        for landed, text in enumerate(turn.steps):
            instruction, known = parse_step(text), len(changes)
            assert instruction, "any other wording was objected to"
            failure = ABANDONED * session.is_abandoned() or why_a_guess(session.visit.page, instruction, task)
            failure = failure or await session.follow(instruction)
            self.steps.append(Row(status="FAIL" if failure else "ok", instruction=text, note=failure))
            self._model.log.append(f"{text}: {f'FAILED: {failure}' if failure else 'ok'}")
            self._model.log += [line for change in changes[known:] for line in change.lines()[1:]]
            if failure:
                return landed
        return len(turn.steps)
