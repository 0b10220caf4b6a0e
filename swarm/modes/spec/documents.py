"""What the stages hand to each other. Each is kept at the end of a Markdown file in the workspace."""

from typing import Literal

from swarm.records.actions import Action
from swarm.records.assertions import Move
from swarm.records.base import Record
from swarm.records.scenarios import Step

Runner = Literal["playwright", "pytest"]


class Explored(Record):
    step: Step
    # The plain wording that stood in for the step's own, and whether a model gave it.
    wording: tuple[str, ...] = ()
    by_model: bool = False
    moves: tuple[Move, ...] = ()
    # Why it could not be carried out. The exploration ends here.
    stuck: str = ""

    @property
    def disagreement(self) -> str:
        return next((move.instead for move in self.moves if move.instead), self.stuck)


class Exploration(Record):
    login: tuple[Action, ...] = ()
    steps: tuple[Explored, ...]
    # The gate let it delete, so it lets the test do so.
    deletes: bool = False
    allowed_destructive: bool = False
    concerns: tuple[str, ...] = ()

    @property
    def moves(self) -> list[Move]:
        return [move for each in self.steps for move in each.moves]

    @property
    def disagreements(self) -> dict[int, str]:
        """By the step's number."""
        return {number: each.disagreement for number, each in enumerate(self.steps, 1) if each.disagreement}

    @property
    def by_model(self) -> bool:
        return any(each.by_model for each in self.steps)


class Plan(Record):
    # By the scenario's slug, relative to the project.
    files: dict[str, str]
    by_model: bool = False


class Result(Record):
    """One run of one test."""

    # Empty if it passed.
    error: str = ""
    # The number of the step that failed; 0 if none did.
    step: int = 0


class Diagnosis(Record):
    # The app disagrees with the spec; a locator or a wait was mended; it passed unchanged; or none of these.
    cause: Literal["app", "mended", "unstable", "unknown"]
    attempts: tuple[str, ...] = ()
    explanation: str
