"""What a model may answer. It can name no address, selector or code: only a control, words and a text."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, model_validator

from swarm.records.base import Record
from swarm.records.findings import PageWords, Priority
from swarm.records.persona_session import Worked
from swarm.records.text import one_line

MAX_MOVES = 12
Prose = Annotated[str, AfterValidator(one_line)]
Lower = BeforeValidator(lambda value: str(value).strip().lower())


class Reply(Record):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_unset(cls, given: Any) -> Any:
        return {key: value for key, value in given.items() if value is not None} if isinstance(given, dict) else given


class MentalModel(Reply):
    background: Prose
    intent: Annotated[Prose, Field(min_length=1)]
    first_actions: tuple[Prose, Prose, Prose]
    patience: Annotated[Literal["low", "medium", "high"], Lower]
    # So many steps in a row that do not work.
    abandonment_threshold: int = Field(ge=1, le=12)
    changes_state: bool = False


class Move(Reply):
    do: Annotated[
        Literal[
            "click", "double_click", "hover", "drag", "type", "select", "tick", "untick", "enter", "press", "scroll",
            "back", "reload", "home", "more",
        ],
        Lower,
    ]  # fmt: skip
    # A control's number, or words on the page.
    on: int | Prose | None = Field(default=None, union_mode="left_to_right")
    text: str = Field(default="", max_length=1000)

    @property
    def needs_control(self) -> bool:
        if self.do == "press" and self.text in ("Escape", "Tab"):
            return self.on is not None
        return self.do not in ("scroll", "back", "reload", "home", "more")


class Complaint(Reply):
    title: Annotated[Prose, Field(min_length=1)]
    element: Prose = ""
    quote: Prose
    observed: Annotated[Prose, Field(min_length=1)]
    expected: Prose = ""
    fix: Prose = ""
    severity: Annotated[Priority, BeforeValidator(lambda value: str(value).strip().upper()[:2])]
    confidence: float = Field(ge=0, le=1)
    should_show: Prose = ""
    should_not_show: Prose = ""

    @property
    def assertion(self) -> PageWords | None:
        text = self.should_show or self.should_not_show
        return PageWords(shows=bool(self.should_show), text=text) if text else None


class Decision(Reply):
    """The reflection on one step, and the plan for the next."""

    worked: Annotated[Worked | Literal[""], Lower] = ""
    note: Prose = ""
    findings: tuple[Complaint, ...] = Field(default=(), max_length=5)
    # For each lifecycle check that this page settles, the words that do.
    checks: dict[str, Prose] = Field(default_factory=dict)
    plan: Prose = ""
    actions: tuple[Move, ...] = Field(default=(), max_length=MAX_MOVES)
    stop: Annotated[Literal["", "goal-reached", "give-up", "barred"], Lower] = ""
    proof: Prose = ""


class _Rule(Reply):
    name: Annotated[Prose, Field(min_length=1)]
    steps: tuple[Prose, ...] = Field(min_length=1, max_length=MAX_MOVES)


class Rules(Reply):
    rules: tuple[_Rule, ...] = Field(default=(), max_length=3)
