"""Markup that a user types comes back as text. Personas type an element that no sanitiser would let through."""

from collections.abc import Iterator

from swarm.checks.check import Check, Snippet, script_beside
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Step
from swarm.records.text import TAG


def judge(step: Step) -> Iterator[Violation]:
    for sink in step.measures.get("input_stays_text", ()):
        # Another session's tag cannot be traced to the field that took it.
        entries = ((s, part) for s in (*step.earlier, step) for part in s.action.parts or (s.action,))
        typing, entry = next(((s, part) for s, part in entries if sink["tag"] in "".join(part.typed)), (None, None))
        if typing and entry:
            yield Violation(
                cause=(sink["component"],),
                severity=Severity.CRITICAL,
                summary=f"Markup typed into {entry.label} becomes part of the page, in {sink['component']}",
                observed=f"The typed <{sink['tag']}> is an element inside {sink['component']}.",
                expected="Typed text is escaped wherever it is shown. Otherwise a script can be injected there.",
                element=sink["element"],
                needs_action=True,
                span=step.since(typing),
                facts={"tag": sink["tag"]},
            )


def snippet(violation: Violation) -> Snippet:
    return Snippet(f"assert not page.locator({violation.facts['tag']!r}).count()")


CHECK = Check(
    "input_stays_text", judge, snippet, script_beside(__name__), is_due=lambda step: any(map(TAG.search, step.typed))
)
