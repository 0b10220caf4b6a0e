"""The collections × laws table, as the reports and the terminal show it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, get_args

from swarm.records.appmodel import Law, Outcome
from swarm.records.run import CollectionCoverage
from swarm.records.text import counted


class LawTable(NamedTuple):
    rows: Sequence[CollectionCoverage]
    laws: tuple[Law, ...] = get_args(Law)

    @property
    def notes(self) -> dict[str, int]:
        """The number of each reason for not checking, the commonest first."""
        results = (result for row in self.rows for result in row.laws.values())
        reasons = Counter(result.reason for result in results if result.outcome == "not checked")
        return {reason: number for number, (reason, _) in enumerate(reasons.most_common(), 1)}

    @property
    def removed(self) -> int:
        return sum(len(row.removed) for row in self.rows)

    @property
    def left(self) -> int:
        return sum(len(row.left) for row in self.rows)

    def by_interest(self) -> "LawTable":
        """Collections with a broken law first, and then those that were checked most."""
        rows = sorted(self.rows, key=lambda row: (not row.laws_that("broken"), -len(row.laws_that("held"))))
        return self._replace(rows=rows)

    def describe(self) -> str:
        outcomes = Counter(result.outcome for row in self.rows for result in row.laws.values())
        counts = ", ".join(f"{outcomes[outcome]} {outcome}" for outcome in get_args(Outcome))
        return f"Laws on {counted(len(self.rows), 'collection')}: {counts}"

    def describe_tidying(self) -> str:
        return f"Of the records that experiments made, {self.removed} removed and {self.left} left"
