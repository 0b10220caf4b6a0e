"""What a journey can say beyond steps and claims: who is logged in, what to remember, and how a value has changed."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Literal, cast

from swarm.browser.plain import Claim, Instruction, Target, clauses, read_sentence, seconds_in, target_in
from swarm.journeys.meaning import meaning_of, says_signed_in, says_signed_out
from swarm.records.base import Record
from swarm.records.scenarios import Step

How = Literal["same", "other", "plus", "minus", "greater", "less", "sum"]


class NotUnderstood(Exception):
    """The message gives the remedy."""


class LogIn(Record):
    # A role or a username; empty for the first account, and None for no account at all.
    account: str | None = ""


class Value(Record):
    """What a target shows, or how many of it there are."""

    target: Target
    counts: bool = False

    def describe(self) -> str:
        if self.counts:
            return f"the number of {self.target.describe()}"
        return self.target.describe().removeprefix("control ")


class Remember(Record):
    value: Value
    name: str


class Compare(Record):
    value: Value
    how: How
    # Each is a remembered name, or a number. For a sum, `other` is the header of a column.
    other: str
    by: str = ""
    seconds: float | None = None


Statement = Instruction | Claim | LogIn | Remember | Compare
EXAMPLES = 'click "Save", fill "Email" with "a@b.test", or "Saved" is visible'
_LOGS_IN = r"(?:(?:I'm|am|is|are) (?:logged|signed)|logs?|signs?) (?:in|on) as (?:the |an? )?(?P<who>\"\d+\"|[\w.@-]+)"
_VALUES = ((r"the number of <COUNTED>", True), (r"(?:the (?:value|text) of )?<TARGET>", False))
_NUMBER = r"-?\d+(?:\.\d+)?"
_COMPARISONS = (
    rf'<IS> <VALUE> (?P<how>plus|minus|\+|-) (?P<by>"\d+"|{_NUMBER})',
    r"<IS> (?P<how>greater|more|higher|less|fewer|lower) than <VALUE>",
    r"<IS>(?: the same as| equal to)? <VALUE>",
)
_HOW = {"+": "plus", "-": "minus", "more": "greater", "higher": "greater", "fewer": "less", "lower": "less"}


def statements_in(steps: Sequence[Step]) -> Iterator[list[Statement]]:
    """Those of each step. Raises NotUnderstood at the first that is not."""
    remembered: set[str] = set()
    is_first = True
    for step in steps:
        statements = statements_of(step, remembered, is_first)
        remembered |= {each.name for each in statements if isinstance(each, Remember)}
        is_first &= all(isinstance(each, LogIn) for each in statements)
        yield statements


def statements_of(step: Step, remembered: Collection[str], is_first: bool) -> list[Statement]:
    """Raises NotUnderstood."""
    if says_signed_in(step) or says_signed_out(step):
        return [LogIn(account="" if says_signed_in(step) else None)]
    is_one_line = not step.table and step.docstring is None
    parts = [step.model_copy(update={"text": clause}) for clause in clauses(step.text)] if is_one_line else [step]
    statements: list[Statement] = []
    for part in parts or [step]:
        known = {*remembered, *(each.name for each in statements if isinstance(each, Remember))}
        own = is_one_line and (_log_in(part) or _remember(part.text) or _compare(part.text, known))
        if not (meant := [own] if own else meaning_of(part, is_first)):
            raise NotUnderstood(f"it is not plainly worded. Say it as in: {EXAMPLES}")
        statements += meant
    return statements


def value_named(text: str) -> Value | None:
    return next((value for value, _ in _about_a_value("{}", text)), None)


def _about_a_value(pattern: str, text: str) -> Iterator[tuple[Value, dict[str, str]]]:
    for subject, counts in _VALUES:
        if (said := read_sentence(pattern.replace("{}", subject), text)) and (target := target_in(said)):
            yield Value(target=target, counts=counts), said


def _log_in(step: Step) -> LogIn | None:
    said = read_sentence(_LOGS_IN, step.text)
    # After Then it would be a claim, which logging in would make true.
    return LogIn(account=said["who"]) if said and "who" in said and not step.is_outcome else None


def _remember(text: str) -> Remember | None:
    for value, said in _about_a_value(r'(?:remembers?|notes?) {} as (?P<called>"\d+")', text):
        if said.get("called", "").strip() and not re.fullmatch(_NUMBER, said["called"]):
            return Remember(value=value, name=said["called"])
    return None


def _compare(text: str, remembered: Collection[str]) -> Compare | None:
    for value, said in _about_a_value("{} <IS> the sum of the <VALUE> column", text):
        return None if "no" in said else Compare(value=value, how="sum", other=said.get("value", ""))
    for comparison in _COMPARISONS:
        for value, said in _about_a_value("{} " + comparison, text):
            how, other, by = said.get("how", "").lower(), said.get("value", ""), said.get("by", "")
            if not how and other not in remembered:
                return None
            if how and "no" in said:
                raise NotUnderstood("it says what a number is not. Say what it is, or what it is greater or less than")
            for name in (other, *[by] * bool(by)):
                if name not in remembered and not re.fullmatch(_NUMBER, name):
                    raise NotUnderstood(f'nothing is remembered as "{name}". Put I remember ... as "{name}" before it')
            how = _HOW.get(how, how) or ("other" if "no" in said else "same")
            return Compare(value=value, how=cast(How, how), other=other, by=by, seconds=seconds_in(said))
    return None
