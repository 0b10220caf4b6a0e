"""Reading plain English without a model: a heading names a scenario, and each clause below it is a step."""

import re

from swarm.browser.plain import clauses
from swarm.journeys.meaning import is_plain
from swarm.records.base import InputError
from swarm.records.scenarios import Scenario, Spec, Step

_HEADING = re.compile(r"(?:#+ +(?:scenario *:)?|scenario *:)(.*)", re.IGNORECASE)
_BULLET = re.compile(r"^([-*•]|\d+[.)])\s+")


def read_english(text: str, source: str, name: str) -> Spec:
    """`name` is for the feature, unless the text begins with a heading that has no steps of its own."""
    sections: list[tuple[int, str, list[Step]]] = [(0, name, [])]
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if heading := _HEADING.fullmatch(line):
            sections.append((number, heading[1].strip(), []))
        elif re.search(r"\w", line):
            whole = Step(place=f"line {number}", text=_BULLET.sub("", line))
            parts = [whole.model_copy(update={"text": clause}) for clause in clauses(whole.text)]
            sections[-1][2].extend(parts if parts and all(map(is_plain, parts)) else [whole])
    if not sections[0][2]:
        del sections[0]
        if len(sections) > 1 and not sections[0][2]:
            name = sections.pop(0)[1]
    if empty := next((number for number, _, steps in sections if not steps), None):
        raise InputError(f"{source}, line {empty}: this heading has no steps. Write them, or remove it.")
    return Spec(feature=name, scenarios=tuple(Scenario(name=title, steps=tuple(steps)) for _, title, steps in sections))
