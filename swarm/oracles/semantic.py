"""The page agrees with itself and with what was asked. Each relation is a module of `relations`."""

from collections.abc import Iterator

from swarm.oracles import opinion
from swarm.oracles.oracle import Check, Oracle
from swarm.oracles.relations import filters, order, ranges, sums
from swarm.records.findings import Violation
from swarm.records.steps import Step

_CHECKS = {
    "order": order.check,
    "filter": filters.check,
    "sum": sums.check,
    "count": sums.check,
    "range": ranges.check,
    "dates": ranges.check,
    "opinion": opinion.check,
}


def judge(step: Step) -> Iterator[Violation]:
    page = step.page
    troubled = any(r.status >= 400 or r.error for r in step.replies if r.by_script)
    if page.status == 200 and step.settled and not (page.spinners or page.withheld or troubled or step.failure):
        for relation in (order, filters, sums, ranges):
            yield from relation.judge(step)


def check(violation: Violation) -> Check:
    return _CHECKS[violation.cause[0]](violation)


ORACLE = Oracle("semantic", judge, check, lasting=True)
