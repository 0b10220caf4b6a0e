"""How each law stands on each collection. This table is the audit's coverage."""

from collections.abc import Sequence
from typing import get_args

from swarm.findings.cause import Cause
from swarm.findings.ledger import Ledger
from swarm.records.appmodel import Collection, Law
from swarm.records.events import LawChecked, RuleChecked
from swarm.records.rules import Access, Verb
from swarm.records.run import CollectionCoverage, LawResult, RoleAccess, RuleResult
from swarm.records.triage import rule_of_law

NOT_REACHED = "the run did not get to it"
TURNED_OFF = "it is turned off under `checks`"
_UNPROVEN = {
    "verified": "a monitor rejected that",
    "flaky": "only in one replay of two",
    "could_not_replay": "that could not be replayed",
    "not_attempted": "there was no time to replay that",
}


def collections_covered(ledger: Ledger) -> tuple[CollectionCoverage, ...]:
    return tuple(_covered(ledger, collection) for collection in (ledger.app.collections if ledger.app else ()))


def rules_checked(ledger: Ledger) -> tuple[RuleResult, ...]:
    """The team's own journeys, rules and prohibitions."""
    results = []
    for kind, name in dict.fromkeys((check.kind, check.name) for check in ledger.rules):
        result = _result(ledger, None, [check for check in ledger.rules if (check.kind, check.name) == (kind, name)])
        results.append(RuleResult(kind=kind, name=name, **dict(result)))
    return tuple(results)


def access_by_role(ledger: Ledger) -> tuple[RoleAccess, ...]:
    """Pages first."""
    roles = list(dict.fromkeys(check.role for check in ledger.access))
    rows: dict[tuple[Verb, str], dict[str, Access]] = {}
    for check in ledger.access:
        row = rows.setdefault((check.verb, check.what), dict.fromkeys(roles, "not checked"))
        if check.access != "not checked":
            row[check.role] = check.access
    ordered = sorted(rows, key=lambda key: (key[0] != "see", key[1], get_args(Verb).index(key[0])))
    return tuple(RoleAccess(verb=verb, what=what, roles=rows[verb, what]) for verb, what in ordered)


def findings_of_laws(ledger: Ledger) -> set[str]:
    return {ledger.aliases.reported_as(check.fingerprint) for checks in ledger.laws.values() for check in checks}


def _covered(ledger: Ledger, collection: Collection) -> CollectionCoverage:
    tidied = [each for each in ledger.tidied if each.collection == collection.key]
    removed = dict.fromkeys(tracer for each in tidied for tracer in each.removed)
    # A later try may have removed what an earlier one left.
    standing = [each for each in tidied if not each.left or set(each.left) - removed.keys()]
    forms = {"create": collection.create, "edit": collection.edit}
    return CollectionCoverage(
        key=collection.key,
        name=collection.name,
        route=collection.route,
        laws={law: _result(ledger, law, ledger.laws.get((collection.key, law), [])) for law in get_args(Law)},
        forms_refused={
            kind: form.refusal for kind, form in forms.items() if form and form.refusal and not form.accepted
        },
        removed=tuple(removed),
        left=tuple(dict.fromkeys(tracer for each in standing for tracer in each.left if tracer not in removed)),
        why_left=tuple(dict.fromkeys(each.reason for each in standing if each.reason)),
    )


def _result(ledger: Ledger, law: Law | None, checks: Sequence[LawChecked | RuleChecked]) -> LawResult:
    is_off = law and ledger.triage.is_off(rule_of_law(law))
    if is_off or any(check.fingerprint in ledger.turned_off for check in checks):
        return LawResult(outcome="not checked", reason=TURNED_OFF)
    causes = [ledger.causes.get(ledger.aliases.reported_as(c.fingerprint)) for c in checks if c.outcome == "broken"]
    if proven := {cause.fingerprint: cause for cause in causes if cause and cause.verified}:
        return LawResult(outcome="broken", reason=next(iter(proven.values())).finding().summary, findings=tuple(proven))
    if doubt := next(filter(None, map(_why_unproven, causes)), ""):
        return LawResult(outcome="not checked", reason=f"it looked broken, but {doubt}")
    for outcome in ("held", "not checked"):
        if said := [check for check in checks if check.outcome == outcome]:
            return LawResult(outcome=outcome, reason=said[-1].reason)
    return LawResult(outcome="not checked", reason="what looked broken did not show again" if causes else NOT_REACHED)


def _why_unproven(cause: Cause | None) -> str:
    """Empty for a sighting that was disproved."""
    if cause and cause.is_void:
        return ""
    return _UNPROVEN.get(cause.best_replay.proof if cause and cause.best_replay else "not_attempted", "")
