"""Scenarios as their author wrote them, in Gherkin or in plain English."""

from swarm.records.base import Record


class Step(Record):
    # As in "line 7". Scenarios that share a step, as those of a background do, share its place.
    place: str
    keyword: str = ""
    text: str
    # It follows Then, so it says what must be so.
    is_outcome: bool = False
    table: tuple[tuple[str, ...], ...] = ()
    docstring: str | None = None

    @property
    def title(self) -> str:
        return f"{self.keyword}{self.text}"

    @property
    def in_full(self) -> str:
        rows = [f"| {' | '.join(row)} |" for row in self.table]
        return " ".join([self.text, *rows, *([] if self.docstring is None else [f'"""{self.docstring}"""'])])


class Scenario(Record):
    name: str
    slug: str = ""
    tags: tuple[str, ...] = ()
    steps: tuple[Step, ...]


class Spec(Record):
    feature: str
    scenarios: tuple[Scenario, ...]
    by_model: bool = False

    def scenario(self, slug: str) -> Scenario:
        return next(scenario for scenario in self.scenarios if scenario.slug == slug)
