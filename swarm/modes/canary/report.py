"""A ledger in words. What several steps found is said once."""

from collections import defaultdict

from swarm.modes.canary.ledger import Ledger, RigVerdict
from swarm.records.text import counted

_HEADINGS: dict[RigVerdict, str] = {
    "healthy": "PASSED",
    "broken": "⚠ RIG BROKEN",
    "partial": "STOPPED",
    "fatal": "COULD NOT RUN",
    "app-error": "JOURNEY FAILED",
}


def heading(ledger: Ledger) -> str:
    return f"{_HEADINGS[ledger.rig_verdict]}: canary {ledger.canary_name}"


def totals(ledger: Ledger) -> str:
    claims = sum(len(step.witness.dom_claims) + len(step.witness.undeclared_dom_claims) for step in ledger.steps)
    found = len(list(ledger.contradictions()))
    read = f"{counted(len(ledger.steps), 'step')}, {counted(claims, 'claim')} read, {counted(found, 'contradiction')}"
    return f"{read}, which expectedContradictions allows" if found and ledger.rig_verdict == "healthy" else read


def findings(ledger: Ledger) -> list[tuple[str, str]]:
    """What and where, and the detail. By severity, then by surface."""
    seen: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    in_steps = ((each, step) for step in ledger.steps for each in step.contradictions)
    for each, step in sorted(in_steps, key=lambda pair: pair[0].rank):
        place = " ".join(filter(None, (each.surface_id, each.engine_field, each.key and f"[{each.key}]")))
        what = f"{each.severity} {each.kind}  {place}  at {each.selector}"
        seen[what, each.detail][f'{step.step_index + 1} "{step.plan}"'] = None
    return [(what, f"After step {', '.join(steps)}: {detail}") for (what, detail), steps in seen.items()]


def warnings(ledger: Ledger) -> list[str]:
    every = (*(each for step in ledger.steps for each in step.warnings), *ledger.run_warnings)
    return [
        f"{each.kind}{f' ({each.surface_id})' if each.surface_id else ''}: {each.detail}"
        for each in dict.fromkeys(every)
    ]
