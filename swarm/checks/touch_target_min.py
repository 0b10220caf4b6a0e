"""On a touch screen, targets are at least 44×44 px. Links inside running text are exempt."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from swarm.checks.check import Check, Place, Snippet, is_laid_out, script_beside
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Step

# WCAG 2.2 AA asks for this much; 44 px is AAA and the platforms' advice.
_BARE_MINIMUM_PX = 24
_KINDS = {"link": "links", "button": "buttons", "tab": "tabs", "menuitem": "menu items"}
_KINDS |= dict.fromkeys(("checkbox", "radio", "switch"), "tick boxes")
_EXAMPLES = 4


def judge(step: Step) -> Iterator[Violation]:
    groups: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    for target in sorted(step.measures.get("touch_target_min", ()), key=_narrowest):
        # An icon is sized by a rule of its own. Links, fields and buttons that are merely too low share
        # their region's base style, and one change mends them all.
        kind = f"{target['region']} {_KINDS.get(target['role'], 'fields')}"
        # Icons that share a class share its rule, whatever their tag.
        icon = re.sub(r" [\w-]+(?=\.[\w-]+$)", " ", target["component"])
        groups[f"the icon {icon}" if target["is_icon"] else kind].append(target)
    for group, targets in groups.items():
        smallest = targets[0]
        examples = {target["component"]: target for target in reversed(targets)}.values()
        yield Violation(
            cause=(group,),
            severity=Severity.IMPORTANT if _narrowest(smallest) < _BARE_MINIMUM_PX else Severity.SUGGESTION,
            summary=f"Too small to tap: {group} ({smallest['width']}×{smallest['height']} px)",
            observed=" ".join(map(_describe, sorted(examples, key=_narrowest)[:_EXAMPLES])),
            expected="A touch target measures at least 44×44 px.",
            element=smallest["element"],
            facts={"surface": smallest["surface"]},
        )


def _narrowest(target: dict[str, Any]) -> int:
    return int(min(target["width"], target["height"]))


def _describe(target: dict[str, Any]) -> str:
    named = f'{target["role"]} "{target["name"]}"' if target["name"] else f"unnamed {target['role']}"
    return f"The {named} ({target['component']}) measures {target['width']}×{target['height']} px."


def snippet(violation: Violation) -> Snippet:
    parts = (
        "e => [e, ...e.querySelectorAll('*'), ...(e.labels ?? [])].map(part => part.getBoundingClientRect().toJSON())"
    )
    surface = violation.facts.get("surface", violation.element)
    return Snippet(
        f"boxes = page.locator({surface!r}).first.evaluate(\n    {parts!r}\n)\n"
        "assert max(round(min(box['width'], box['height'])) for box in boxes) >= 44"
    )


def must_hold_on(violation: Violation) -> Place:
    too_small = f"(await ({script_beside(__name__)()})(helpers, element)).length"
    return Place(violation.element, f"async (element, helpers) => helpers.isOperable(element) && !{too_small}")


CHECK = Check(
    "touch_target_min",
    judge,
    snippet,
    script_beside(__name__),
    lambda page, conditions: conditions.device.touch and is_laid_out(page),
    whole_page=True,
    must_hold_on=must_hold_on,
)
