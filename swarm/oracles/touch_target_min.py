"""On a touch screen, targets are at least 44×44 px. Links inside running text are exempt."""

from collections.abc import Iterator

from swarm.oracles.oracle import Oracle, is_laid_out, script_beside
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Step

# WCAG 2.2 AA asks for this much; 44 px is AAA and the platforms' advice.
_BARE_MINIMUM_PX = 24


def judge(step: Step) -> Iterator[Violation]:
    targets = step.measures.get("touch_target_min", ())
    # The smallest of a component speaks for it.
    for target in sorted(targets, key=lambda target: min(target["width"], target["height"])):
        size = f"{target['width']}×{target['height']} px"
        tiny = min(target["width"], target["height"]) < _BARE_MINIMUM_PX
        named = f'{target["role"]} "{target["name"]}"' if target["name"] else f"unnamed {target['role']}"
        yield Violation(
            cause=(target["component"],),
            severity=Severity.IMPORTANT if tiny else Severity.SUGGESTION,
            summary=f"Touch target of {size}: {target['component']}",
            observed=f"The {named} measures {size}.",
            expected="A touch target measures at least 44×44 px.",
            element=target["element"],
        )


ORACLE = Oracle(
    "touch_target_min",
    judge,
    script_beside(__name__),
    lambda page, conditions: conditions.device.touch and is_laid_out(page),
    whole_page=True,
)
