"""Findings about data that the first release stored. They have steps and facts, where a law's have a claim."""

import json

from swarm.records.actions import Locator
from swarm.records.claims import Claim, Reading
from swarm.records.findings import Violation
from swarm.records.text import NO_MATCH


def claim_of(invariant: str, violation: Violation, steps: int) -> Claim | None:
    """None for a finding that a single-step check judges."""
    facts, kind = violation.facts, violation.cause[0]

    def rows(selector: str, after: int = steps) -> Reading:
        return Reading(what="rows", target=Locator(by="css", value=selector), after=after)

    if violation.claim or invariant not in ("state_persists", "semantic"):
        return violation.claim
    if "shows" in facts and invariant == "state_persists":
        return Claim(relation="shows", arguments=(rows(facts["rows"]), (facts["shows"],)))
    if "changes" in facts:
        row = f"{facts['rows']}:has-text({json.dumps(facts['changes'], ensure_ascii=False)})"
        if violation.cause[-1] == "failed request":
            return Claim(relation="same_rows", arguments=(rows(row), rows(row, steps - 1)))
        return Claim(relation="differs", arguments=(rows(row), rows(row, max(steps - violation.span - 1, 0))))
    if invariant == "state_persists" and violation.target:
        field, holds = Reading(what="field", target=violation.target, after=steps), facts.get("holds")
        if holds in ("true", "false"):
            return Claim(relation="same_rows", arguments=(field, ("on",) * (holds == "true")))
        return (
            Claim(relation="shows", arguments=(field, (holds,)))
            if holds
            else Claim(relation="is_there", arguments=(field,))
        )
    if kind == "order":
        cells = Reading(what="text", target=Locator(by="css", value=violation.element + facts["cell"]), after=steps)
        return Claim(
            relation="runs_as_asked", arguments=(cells, (facts["unit"],) * (not facts["cell"]), (facts["falling"],))
        )
    if kind == "filter":
        is_search = facts["text"] == NO_MATCH
        return Claim(
            relation="is_empty" if is_search else "all_show",
            arguments=(rows(violation.element), *[(facts["text"],)] * (not is_search)),
        )
    if kind == "count":
        text = Reading(what="text", target=Locator(by="css", value="body"), after=steps)
        return Claim(relation="counts_them", arguments=(text, (facts["noun"],), rows(violation.element)))
    return None
