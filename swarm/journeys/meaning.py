"""What a step means without a model. Wording that is not known here means nothing, and is asked about."""

import re

from swarm.browser.plain import Claim, Instruction, Target, clauses, parse_claim, parse_step
from swarm.records.scenarios import Step

Meaning = Instruction | Claim
_WHO = r"(?:given )?(?:I am|I'm|(?:the |a )?user is)"
_SIGNED_IN = re.compile(rf"{_WHO} (?:logged|signed) (?:in|on)\.?", re.IGNORECASE)
_SIGNED_OUT = re.compile(rf"{_WHO} (?:not (?:logged|signed) (?:in|on)|(?:logged|signed) out)\.?", re.IGNORECASE)
_FOLLOWING = r"(?: the following| these)?"
_FILLS = re.compile(rf"(?:I )?(?:fill(?: in| out)?|enter)(?: the form)?(?: with)?{_FOLLOWING}(?: fields)? ?:?", re.I)
_SEES = re.compile(rf"(?:I )?(?:should |do )?(not )?see{_FOLLOWING} ?:?", re.IGNORECASE)


def says_signed_in(step: Step) -> bool:
    return not step.is_outcome and bool(_SIGNED_IN.fullmatch(step.in_full))


def says_signed_out(step: Step) -> bool:
    return not step.is_outcome and bool(_SIGNED_OUT.fullmatch(step.in_full))


def is_plain(step: Step) -> bool:
    return bool(meaning_of(step, is_first=False)) or says_signed_in(step) or says_signed_out(step)


def meaning_of(step: Step, is_first: bool) -> list[Meaning]:
    """Empty unless the whole step is understood, with its table or docstring."""
    if step.table:
        return _of_table(step.text, step.table) if step.docstring is None else []
    # In prose, `I am on "/x"` is a step at the start, and a claim after that.
    prefers_claim = step.is_outcome or not (step.keyword or is_first)
    if step.docstring is None:
        return read_plain(step.text, prefers_claim)
    match read_plain(f'{step.text.rstrip(": ")} "…"', prefers_claim):
        case [Instruction(kind="fill", value="…") as typing]:
            return [typing.model_copy(update={"value": step.docstring})]
        case [Claim(kind="visible", target=Target(name="…")) as claim] if step.docstring.strip():
            return [claim.model_copy(update={"target": Target(name=" ".join(step.docstring.split()))})]
    return []


def read_clause(clause: str, prefers_claim: bool) -> Meaning | None:
    return parse_claim(clause) or parse_step(clause) if prefers_claim else parse_step(clause) or parse_claim(clause)


def read_plain(text: str, prefers_claim: bool) -> list[Meaning]:
    read = [read_clause(clause, prefers_claim) for clause in clauses(text)]
    return [each for each in read if each] if all(read) else []


def _of_table(text: str, table: tuple[tuple[str, ...], ...]) -> list[Meaning]:
    width = len(table[0])
    if _FILLS.fullmatch(text):
        if width == 2:
            has_header = table[0][0].casefold() in ("field", "label") and table[0][1].casefold() == "value"
            pairs = [(name, value) for name, value in table[has_header:]]
        else:
            pairs = list(zip(*table, strict=True)) if len(table) == 2 else []
        if all(name for name, _ in pairs):
            return [Instruction(kind="fill", target=Target(name=name), value=value) for name, value in pairs]
    # In a grid, nothing tells a header from a row that must be on the page.
    elif (sees := _SEES.fullmatch(text)) and 1 in (width, len(table)):
        cells = [cell for row in table for cell in row if cell]
        return [Claim(kind="visible", target=Target(name=cell), negated=bool(sees[1])) for cell in cells]
    return []
