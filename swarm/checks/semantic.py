"""The page agrees with itself and with what was asked. Each relation is a module of `relations`."""

from collections.abc import Iterator

from swarm.checks import opinion
from swarm.checks.check import Check, Snippet
from swarm.checks.relations import ranges, sums
from swarm.records.findings import Violation
from swarm.records.steps import Step

_SNIPPETS = {
    "sum": sums.snippet,
    "range": ranges.snippet,
    "dates": ranges.snippet,
    "opinion": opinion.snippet,
}


def judge(step: Step) -> Iterator[Violation]:
    page = step.page
    troubled = any(r.status >= 400 or r.error for r in step.replies if r.by_script)
    if page.status == 200 and step.settled and not (page.spinners or page.withheld or troubled or step.failure):
        for relation in (sums, ranges):
            yield from relation.judge(step)


def snippet(violation: Violation) -> Snippet:
    return _SNIPPETS[violation.cause[0]](violation)


CHECK = Check("semantic", judge, snippet, lasting=True)
