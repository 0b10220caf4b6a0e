"""The first screen: is anything broken, what changed, how far can I trust this run?"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from swarm.findings.ledger import Ledger
from swarm.findings.order import OF_LOOKS, precedence
from swarm.records.findings import Finding, Severity
from swarm.records.run import Summary
from swarm.records.text import counted, day_of
from swarm.reports.changes import describe_changes, label_of
from swarm.reports.law_table import LawTable

_RULE_TITLES = {
    "touch_target_min": "Targets are too small to tap",
    "keyboard_complete": "The keyboard alone is not enough",
    "no_horizontal_overflow": "The page scrolls sideways on a phone",
    "no_occluded_controls": "Controls are covered",
}


class Answer(NamedTuple):
    question: str
    tone: Literal["bad", "warn", "good", "plain"]
    headline: str
    details: list[str]


class RuleRow(NamedTuple):
    """The findings of one rule of accessibility or size, worst first."""

    rule: str
    findings: list[Finding]

    @property
    def title(self) -> str:
        # A summary of axe-core's is the rule's own words, and then the component.
        return _RULE_TITLES.get(self.rule) or self.findings[0].summary.partition(": ")[0]

    @property
    def severity(self) -> Severity:
        return self.findings[0].severity


def is_fresh(finding: Finding) -> bool:
    return finding.status in ("new", "regressed")


def by_severity(findings: Iterable[Finding]) -> str:
    counts = Counter(finding.severity for finding in findings)
    return ", ".join(f"{counts[severity]} {severity}" for severity in Severity if counts[severity])


class Overview:
    def __init__(self, summary: Summary, ledger: Ledger, findings: list[Finding]) -> None:
        self._summary, self._ledger = summary, ledger
        ordered = sorted(
            findings, key=lambda finding: (precedence(finding)[0], not is_fresh(finding), precedence(finding))
        )
        if ledger.started.base:
            ordered.sort(key=lambda finding: not finding.is_of_the_change)
        self.muted = [finding for finding in ordered if finding.status == "muted"]
        counting = [finding for finding in ordered if finding.status != "muted"]
        self.unverified = sorted((each for each in counting if not each.verified), key=_is_of_looks)
        # Two builds may rightly differ, so these are no bugs.
        self.differences = [finding for finding in counting if finding.change == "difference"]
        bugs = [finding for finding in counting if finding.verified and finding.change != "difference"]
        self.behaviour = [finding for finding in bugs if not _is_of_looks(finding)]
        self.looks = [finding for finding in bugs if _is_of_looks(finding)]
        self.doubtful = [f for f in self.unverified if f.severity.rank <= Severity.MAJOR.rank and not _is_of_looks(f)]
        self.still_open = [
            known
            for name, known in ledger.unconfirmed().items()
            if not (known.muted or known.invariant in OF_LOOKS or any(name == f.fingerprint for f in self.doubtful))
        ]
        by_rule = defaultdict(list)
        for finding in self.looks:
            by_rule[finding.rule].append(finding)
        self.rules = [RuleRow(rule, found) for rule, found in by_rule.items()]
        self.has_history = bool(ledger.remembered.nights or ledger.remembered.known)
        # In a comparison, the base is what counts.
        self.has_history &= not ledger.started.base
        self._says_little = summary.status != "done" or summary.depth.too_thin

    @property
    def answers(self) -> tuple[Answer, Answer, Answer]:
        return self._broken(), self._changed(), self._trust()

    def mark_of(self, finding: Finding) -> str:
        """How it stands against the base, or else against earlier runs."""
        if self._ledger.started.base:
            return label_of(finding, self._ledger)
        return (finding.status or "") * self.has_history

    def mark_of_rule(self, row: RuleRow) -> str:
        if self._ledger.started.base:
            changed = sum(finding.is_of_the_change for finding in row.findings)
            return f"{changed} from the change" if changed else self.mark_of(row.findings[0])
        fresh = sum(map(is_fresh, row.findings))
        return (f"{fresh} new" if fresh else "known") * self.has_history

    def _against_the_base(self, question: str) -> Answer:
        found, pages = [*self.behaviour, *self.looks, *self.differences], self._ledger.against_base.pages
        details = [f"{counted(pages, 'page')} compared with {self._ledger.started.base}"]
        if skimmed := len(self._ledger.against_base.skimmed):
            details.append(f"The text behind {counted(skimmed, 'link')} was compared as the server sends it")
        headline = describe_changes(found, self._ledger)
        if any(finding.change == "regression" for finding in found):
            return Answer(question, "bad", headline, details)
        if self._says_little or not pages:
            return Answer(question, "warn", "Unknown", [headline, *details] if found else details)
        is_same = all(finding.change == "both" for finding in found)
        return Answer(question, "good" if is_same else "warn", headline, details)

    def _broken(self) -> Answer:
        question = "Is anything broken?"
        doubtful, still_open = self.doubtful, self.still_open
        details = [
            by_severity(self.behaviour),
            f"Seen but not verified: {by_severity(doubtful)}" * bool(doubtful),
            f"{len(still_open)} still open from earlier runs, and not confirmed in this one" * bool(still_open),
            f"{counted(len(self.looks), 'finding')} of accessibility and size, under {counted(len(self.rules), 'rule')}"
            * bool(self.looks),
            f"{len(self.muted)} muted" * bool(self.muted),
        ]
        details = list(filter(None, details))
        if self.behaviour:
            return Answer(question, "bad", f"Yes: {counted(len(self.behaviour), 'verified bug')} in behaviour", details)
        if self._says_little:
            return Answer(question, "warn", "Unknown", ["The run did not get far enough to say", *details])
        if doubtful or still_open:
            return Answer(question, "warn", "Perhaps", details)
        if self.looks:
            return Answer(question, "plain", "Only accessibility and sizes", details)
        is_sound = self._summary.depth.verdict == "sound"
        return Answer(question, "good" if is_sound else "plain", "Nothing in what was reached", details)

    def _changed(self) -> Answer:
        question, changes, nights = "What changed?", self._summary.changes, self._ledger.remembered.nights
        if self._ledger.started.base:
            return self._against_the_base(question)
        if not self.has_history:
            why = (
                "The store is off"
                if self._ledger.started.flags.get("no_store")
                else "This is the app's first stored run"
            )
            return Answer(question, "plain", "Nothing to compare with", [why])
        news = changes.model_copy(update={"known": 0, "muted": 0}).describe()
        fresh = sum(map(is_fresh, self.behaviour))
        details = [f"{fresh} new or regressed in behaviour"] * bool(changes.new + changes.regressed and self.looks)
        if any(finding.change == "regression" for finding in (*self.behaviour, *self.looks)):
            details.append(describe_changes([*self.behaviour, *self.looks], self._ledger))
        details += [f"{changes.known} known from before"] * bool(changes.known)
        for last in nights[-1:]:
            details.append(f"The last run was on {day_of(last.at_ms)}" + f", build {last.build}" * bool(last.build))
        if changes.new or changes.regressed:
            return Answer(question, "bad" if fresh else "warn", news, details)
        if self._says_little:
            return Answer(question, "warn", "Unknown", [news] * bool(news) + details)
        return Answer(question, "good", f"Nothing new, {news}" if news else "Nothing new", details)

    def _trust(self) -> Answer:
        question, summary = "How far can I trust this run?", self._summary
        if not summary.coverage.steps and summary.status != "done":
            return Answer(question, "bad", "Not at all", ["Nothing was checked"])
        details = list(self._reach())
        if any(kind == "login_wall" for kind, _ in self._ledger.notes):
            return Answer(question, "warn", "Hardly: it was audited signed out", details)
        if summary.status != "done":
            return Answer(question, "warn", "Partly: it did not finish", details)
        if summary.depth.verdict == "thin":
            return Answer(question, "warn", f"{'Hardly' if summary.depth.too_thin else 'Partly'}: it was thin", details)
        return Answer(question, "good", "It is a sound sample", details)

    def _reach(self) -> Iterator[str]:
        coverage, started, is_api = self._summary.coverage, self._ledger.started, self._summary.surface == "api"
        reached = (
            f"{counted(coverage.steps, 'step')} on {counted(len(coverage.routes), 'operation' if is_api else 'route')}"
        )
        missed = f", {len(coverage.routes_not_reached)} not reached" * bool(coverage.routes_not_reached)
        entry = "Signed in" if started.logs_in else "No login set"
        yield f"{entry}{', read-only' * started.read_only}: {reached}{missed}"
        if coverage.controls_seen:
            tried = f"{coverage.controls_tried} of {counted(coverage.controls_seen, 'control')} tried"
            yield f"{tried}, {counted(coverage.forms_saved, 'form')} saved"
        if coverage.collections:
            yield LawTable(coverage.collections).describe()
        elif not is_api:
            yield "No law of saved data or lists was checked"
        if turned_off := started.triage.turned_off:
            yield f"Turned off: {', '.join(turned_off)}"


def _is_of_looks(finding: Finding) -> bool:
    return finding.invariant_violated in OF_LOOKS
