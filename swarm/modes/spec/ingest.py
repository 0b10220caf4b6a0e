"""ingest-spec: the input as scenarios. Without a model, each step that is not understood is asked about here."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

from swarm.journeys.meaning import is_plain
from swarm.modes.spec.job import SPEC_FILE
from swarm.modes.spec.reading import MAX_SCENARIOS, MAX_STEPS, Source, read_spec, with_slugs
from swarm.modes.spec.stage import Blocked, Done, ForReview, Reply, Stage, consult
from swarm.modes.spec.wording import questions_about
from swarm.modes.spec.workspace import MAX_FILE_BYTES, Workspace
from swarm.records.scenarios import Scenario, Spec, Step
from swarm.records.text import counted
from swarm.records.usertext import read_text
from swarm.reports.folder import write_text

_TASK = """Split this specification into scenarios that each stand alone. Keep every action and expected outcome, add
none, and copy names and values to the letter, ${PLACEHOLDERS} too. An expected outcome has the keyword Then.
Answer {"scenarios": [{"name": "...", "steps": [{"keyword": "Given, When or Then", "text": "one step"}]}]}."""


class _Step(BaseModel):
    keyword: Literal["Given", "When", "Then"]
    text: str = Field(min_length=1)


class _Scenario(BaseModel):
    name: str
    steps: list[_Step] = Field(min_length=1, max_length=MAX_STEPS)


class _Scenarios(Reply):
    scenarios: list[_Scenario] = Field(default=[], max_length=MAX_SCENARIOS)


def keep_source(workspace: Workspace, source: Source) -> None:
    write_text(workspace.folder / ("input.feature" if source.is_gherkin else "input.txt"), source.text)


class Ingest(Stage):
    @property
    def _source(self) -> Source:
        workspace = self.job.workspace
        is_gherkin = (workspace.folder / "input.feature").exists()
        path = workspace.folder / ("input.feature" if is_gherkin else "input.txt")
        return Source(read_text(path, MAX_FILE_BYTES), str(path), workspace.feature, is_gherkin)

    async def run(self) -> Done:
        done = await super().run()
        self.job.workspace.set_scenarios([scenario.slug for scenario in self.job.spec.scenarios])
        return done

    async def work(self, notes: Sequence[str]) -> None:
        source = self._source
        spec = read_spec(source, self.job.secrets)
        steps = [step for scenario in spec.scenarios for step in scenario.steps]
        if self.job.asker and not source.is_gherkin and not all(map(is_plain, steps)):
            spec = await self._split(source, notes)
        if questions := questions_about(self.job, spec.scenarios):
            raise Blocked(questions)
        self.job.workspace.write(SPEC_FILE, spec, "parsed-spec")

    def faults(self) -> list[str]:
        spec = self.job.spec
        unchecked = [each.name for each in spec.scenarios if not any(step.is_outcome for step in each.steps)]
        return [f"the scenario '{name}' has no expected outcome" for name in unchecked if spec.by_model]

    def for_review(self) -> ForReview | None:
        if not (spec := self.job.spec).by_model:
            return None
        work = "\n".join(line for each in spec.scenarios for line in (each.name, *(s.title for s in each.steps)))
        question = "Do these scenarios keep every action and outcome of the specification, and add none?"
        return ForReview(question, {"spec-input": self._source.text, "work": work})

    def done(self) -> Done:
        scenarios = self.job.spec.scenarios
        return Done(f"{counted(len(scenarios), 'scenario')}, {counted(sum(len(s.steps) for s in scenarios), 'step')}")

    async def _split(self, source: Source, notes: Sequence[str]) -> Spec:
        data = {"spec-input": source.text, "notes": "\n".join(notes)}
        reply = await consult(
            self.job, self.task, _TASK, data, _Scenarios, lambda it: None if it.scenarios else "it has no scenario"
        )
        scenarios = [
            Scenario(
                name=each.name,
                steps=tuple(
                    Step(
                        place=f"scenario {number}",
                        keyword=f"{step.keyword} ",
                        text=step.text,
                        is_outcome=step.keyword == "Then",
                    )
                    for step in each.steps
                ),
            )
            for number, each in enumerate(reply.scenarios, 1)
        ]
        return with_slugs(Spec(feature=source.name, scenarios=tuple(scenarios), by_model=True))
