"""explore-app: a scenario's steps in a real browser. A model only rewords a step; the page decides what holds."""

from collections.abc import Mapping, Sequence

from pydantic import Field

from swarm.browser.plain import WORDING, parse_step, why_not_plain
from swarm.journeys.meaning import read_plain, says_signed_out
from swarm.journeys.placeholders import hidden, rewritten
from swarm.journeys.walk import Stuck, Walk, says_what_is_shown
from swarm.modes.spec.counterexample import why_unproven
from swarm.modes.spec.documents import Exploration, Explored
from swarm.modes.spec.stage import Blocked, Done, ForReview, Reply, Stage, consult
from swarm.modes.spec.wording import APP_IS_WRONG, blames_app, here, is_about_login, questions_about, reading_of
from swarm.records.scenarios import Scenario, Step
from swarm.records.text import counted

_TURNS = 5
_TASK = f"""Reword the one step in <step> for a browser, and do nothing beyond it. {WORDING}
If the step names something that is missing, it is blocked: use nothing in its place. An expected outcome takes claims
alone, with the values of the step and never those of the page.
Answer {{"steps": [up to 5 next steps], "claims": [up to 5, checked after them], "done": true if that is all}}."""
_REVIEW = f"""Each step of the scenario is followed by its plain wording. Does that say the same, no less and no more?
Whether the app meets it is not in question. The means at hand are these. {WORDING}"""


class _Turn(Reply):
    steps: list[str] = Field(default=[], max_length=5)
    claims: list[str] = Field(default=[], max_length=5)
    done: bool = False


class Explore(Stage):
    @property
    def _scenario(self) -> Scenario:
        return self.job.spec.scenario(self.task.slug)

    async def work(self, notes: Sequence[str]) -> None:
        if questions := questions_about(self.job, [self._scenario]):
            raise Blocked(questions)
        self.job.keep_exploration(self.task.slug, await self._explore(notes, None, {}))

    async def again(self, waits: Mapping[int, str]) -> Exploration:
        """With the same wording, so that nothing is expected less. `waits` are claims to check before a step."""
        return await self._explore((), self.job.exploration(self.task.slug), waits)

    def faults(self) -> list[str]:
        scenario, explored = self._scenario, self.job.exploration(self.task.slug).steps
        if len(explored) < len(scenario.steps) and not explored[-1].stuck:
            return ["not every step was explored"]
        return [
            f"nothing was done or checked for '{each.step.title}'"
            for each, step in zip(explored, scenario.steps, strict=False)
            if not (each.moves or each.stuck or is_about_login(self.job, scenario, step))
        ]

    def for_review(self) -> ForReview | None:
        exploration = self.job.exploration(self.task.slug)
        if not exploration.by_model:
            return None
        # The reviewer is not told what held, so that it cannot steer towards a pass.
        work = [f"{each.step.keyword}{each.step.in_full}\n  {'; '.join(each.wording)}" for each in exploration.steps]
        return ForReview(_REVIEW, {"spec-input": "\n".join(work)})

    def done(self) -> Done:
        exploration = self.job.exploration(self.task.slug)
        checks = sum(bool(move.assertion) for move in exploration.moves)
        concerns = [f"step {n} does not hold: {why}" for n, why in exploration.disagreements.items()]
        concerns += ["it checks no outcome"] * (not checks and not concerns)
        summary = f"{counted(len(exploration.steps), 'step')}, {counted(checks, 'assertion')}"
        return Done(summary, [*concerns, *exploration.concerns])

    async def _explore(
        self, notes: Sequence[str], earlier: Exploration | None, waits: Mapping[int, str]
    ) -> Exploration:
        job, scenario = self.job, self._scenario
        explored: list[Explored] = []
        async with job.visit(scenario.slug, signed_in=not says_signed_out(scenario.steps[0])) as visit:
            walk = Walk(visit, job.secrets, why_unproven)
            for number, step in enumerate(scenario.steps[: len(earlier.steps) if earlier else None], 1):
                known = earlier.steps[number - 1] if earlier else None
                wording, stuck, walk.moves = list(known.wording if known else ()), "", []
                by_model = known.by_model if known else False
                try:
                    await walk.follow(read_plain(waits.get(number, ""), prefers_claim=True))
                    if wording:
                        await walk.follow([each for text in wording for each in read_plain(text, step.is_outcome)])
                    elif not is_about_login(job, scenario, step):
                        answer, plain = reading_of(job, step, is_first=not any(each.moves for each in explored))
                        if plain:
                            wording += [answer] * bool(answer)
                            await walk.follow(plain)
                        else:
                            by_model = True
                            await self._with_model(walk, step, answer, notes, wording)
                    if not self._says_what_is_shown(scenario.steps[number:]):
                        walk.check_arrival()
                except Stuck as why:
                    stuck = str(why)
                    # After the app has strayed from the spec, a step that cannot follow is no news.
                    has_strayed = any(each.disagreement for each in explored)
                    if not (earlier or has_strayed or (why.may_be_the_app and blames_app(job, step))):
                        blame = f", or answer '{APP_IS_WRONG}' to get a test that fails here" * why.may_be_the_app
                        advice = f"Reword the step{blame}; or mend the cause and resume with no answer."
                        raise Blocked({here(step): f"In '{scenario.name}', {stuck.rstrip('.')}. {advice}"}) from None
                moves = tuple(walk.moves)
                explored.append(
                    Explored(step=step, wording=tuple(wording), by_model=by_model, moves=moves, stuck=stuck)
                )
                if stuck:
                    break
            password = f"${{{job.run.settings.login.accounts[0].password_env}}}" if visit.login_steps else ""
            login = [
                action.but(value=password)
                if action.label == "password"
                else rewritten(walk.portable(action), lambda text: hidden(text, job.secrets))
                for action in visit.login_steps
            ]
        return Exploration(
            login=tuple(login),
            steps=tuple(explored),
            deletes=walk.deletes,
            allowed_destructive=job.run.settings.allow_destructive,
            concerns=tuple(dict.fromkeys(walk.concerns)),
        )

    def _says_what_is_shown(self, following: Sequence[Step]) -> bool:
        if not following:
            return False
        _, plain = reading_of(self.job, following[0])
        return says_what_is_shown(plain[0]) if plain else following[0].is_outcome

    async def _with_model(self, walk: Walk, step: Step, answer: str, notes: Sequence[str], wording: list[str]) -> None:
        """Adds to `wording` what was carried out. The model never hears whether a claim held."""
        log: list[str] = []
        task = f"{step.in_full} {answer}"

        def objection(turn: _Turn) -> str | None:
            problems = [why_not_plain(turn.steps, turn.claims)]
            problems += [walk.why_not_proposed(it, task) for text in turn.steps if (it := parse_step(text))]
            if step.is_outcome and (turn.steps or not turn.claims):
                problems.append("an expected outcome takes claims, and no steps")
            return next(filter(None, problems), None)

        for _ in range(_TURNS):
            data = {
                "spec-input": "\n".join(each.title for each in self._scenario.steps),
                "page": await walk.outline(),
                "step": f"{step.keyword}{step.in_full}",
                "log": "\n".join(log),
                "notes": "\n".join(filter(None, (*notes, answer))),
            }
            with walk.visit.resting():
                turn = await consult(self.job, self.task, _TASK, data, _Turn, objection, about=here(step))
            for text in turn.steps:
                try:
                    await walk.follow(read_plain(text, prefers_claim=False))
                except Stuck as why:
                    if why.touched_page:
                        raise
                    log.append(f"{text}: FAILED: {why}")
                    break
                wording.append(text)
                log.append(f"{text}: ok")
            else:
                wording += turn.claims
                await walk.follow([each for text in turn.claims for each in read_plain(text, prefers_claim=True)])
                if turn.done or turn.claims:
                    return
        raise Stuck(f"the model did not finish it in {_TURNS} turns ({'; '.join(log[-2:])})", may_be_the_app=False)
