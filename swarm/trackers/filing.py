"""Brings a tracker into step with a run. The markers in its issues decide, so a lost record makes no duplicate."""

import re
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, Literal, TypeVar

from swarm.findings.ledger import Ledger
from swarm.records.events import Filed, Noted
from swarm.records.findings import Severity
from swarm.records.nights import IssueLink
from swarm.records.text import counted
from swarm.reports.issue import Draft, drafts, marker
from swarm.reports.markdown import as_text
from swarm.trackers.clients import Comment, GitHub, Issue
from swarm.trackers.http import TrackerFailed, Uncertain

_SEVERITIES = "|".join(Severity)
_OUR_WORD = re.compile(rf"<!-- swarm:state=(fixed|{_SEVERITIES}) -->\s*$")
_FIRST_WORD = re.compile(rf"\*\*Severity: ({_SEVERITIES})\.")
# We close an issue just after saying that it is fixed.
_CLOSING_TAKES = timedelta(minutes=5)
_Done = TypeVar("_Done")


class Filing:
    def __init__(self, client: GitHub, place: str, ledger: Ledger, max_issues: int) -> None:
        self._client, self._place, self._ledger = client, place, ledger
        self._room = max_issues - sum(filed.did == "created" for filed in ledger.filed)
        started = ledger.started
        self._run = as_text(f"run {started.run_id}" + (f", build {started.build}" if started.build else ""))

    def carry_out(self) -> Iterator[Filed | Noted]:
        wanted, fixed, held_back = drafts(self._ledger), self._fixed(), 0
        try:
            issues = self._client.issues() if wanted or fixed else []
        except TrackerFailed as error:
            yield Noted(kind="filing_failed", text=f"Nothing was filed, since the issues could not be listed: {error}.")
            return
        try:
            for draft in wanted:
                if issue := self._marked(issues, draft.fingerprint):
                    yield self._still_there(issue, draft)
                elif self._room > 0:
                    self._room -= 1
                    yield self._create(draft)
                else:
                    held_back += 1
            for fingerprint in fixed:
                if issue := self._marked(issues, fingerprint):
                    yield self._close(issue, fingerprint)
        except TrackerFailed as error:
            yield Noted(kind="filing_failed", text=f"Filing stopped: {error}. The next run takes it up.")
        if held_back:
            yield Noted(
                kind="filing_capped", text=f"--max-issues left {counted(held_back, 'finding')} for the next run."
            )

    def _fixed(self) -> list[str]:
        """With those of earlier runs whose issues we have not yet closed."""
        ledger = self._ledger
        return [
            *(
                name
                for name, known in ledger.fixed().items()
                if known.issue or known.severity.rank <= Severity.MAJOR.rank
            ),
            *(
                name
                for name, known in ledger.remembered.known.items()
                if known.state == "fixed" and name not in ledger.causes and known.severity.rank <= Severity.MAJOR.rank
                if not known.issue or known.issue.state == "open"
            ),
        ]

    def _marked(self, issues: list[Issue], fingerprint: str) -> Issue | None:
        ours = marker(self._ledger.started.name, fingerprint)
        marked = [issue for issue in issues if ours in (issue.body or "")]
        return min(marked, key=lambda issue: (not issue.is_open, issue.number), default=None)

    @cached_property
    def _label(self) -> Any:
        return self._client.label()

    def _create(self, draft: Draft) -> Filed:
        issue = _once(
            lambda: self._client.create(draft.title, draft.body, self._label),
            lambda: self._marked(self._client.issues(), draft.fingerprint),
        )
        return self._filed(draft.fingerprint, "created", issue)

    def _still_there(self, issue: Issue, draft: Draft) -> Filed:
        comment = self._our_last_comment(issue) if issue.comments else None
        stated = _FIRST_WORD.match(issue.body or "")
        said = _word_of(comment) or (stated[1] if stated else draft.severity)
        if not issue.is_open and not (comment and said == "fixed" and self._closed_by_us(issue, draft, comment)):
            return self._filed(draft.fingerprint, "nothing", issue)
        if said == "fixed":
            reopened = issue if issue.is_open else self._client.set_open(issue, True)
            self._say(issue, f"This is back: it was verified again in {self._run}.", draft.severity)
            return self._filed(draft.fingerprint, "commented" if issue.is_open else "reopened", reopened)
        # Only a change for the worse is news. A sample may simply have missed the worst place.
        if draft.severity.rank < Severity(said).rank:
            self._say(
                issue, f"This has got worse: it is {draft.severity} in {self._run}, and was {said}.", draft.severity
            )
            return self._filed(draft.fingerprint, "commented", issue)
        return self._filed(draft.fingerprint, "nothing", issue)

    def _close(self, issue: Issue, fingerprint: str) -> Filed:
        if not issue.is_open:
            return self._filed(fingerprint, "nothing", issue)
        if _word_of(self._our_last_comment(issue)) != "fixed":
            self._say(issue, f"Fixed: its steps ran again in {self._run}, and the defect did not show.", "fixed")
        return self._filed(fingerprint, "closed", self._client.set_open(issue, False))

    def _closed_by_us(self, issue: Issue, draft: Draft, comment: Comment) -> bool:
        if closed_at := self._our_closing(draft.fingerprint):
            return closed_at == issue.closed_at
        since = datetime.fromisoformat(issue.closed_at or comment.created_at) - datetime.fromisoformat(
            comment.created_at
        )
        return since < _CLOSING_TAKES

    def _our_closing(self, fingerprint: str) -> str:
        known = self._ledger.remembered.known.get(fingerprint)
        return known.issue.closed_at if known and known.issue and known.issue.place == self._place else ""

    def _our_last_comment(self, issue: Issue) -> Comment | None:
        return next(filter(_word_of, reversed(self._client.comments(issue))), None)

    def _say(self, issue: Issue, text: str, word: str) -> None:
        def comment() -> bool:
            self._client.comment(issue, f"{text}\n\n<!-- swarm:state={word} -->")
            return True

        _once(comment, lambda: _word_of(self._our_last_comment(issue)) == word or None)

    def _filed(
        self, fingerprint: str, did: Literal["created", "commented", "closed", "reopened", "nothing"], issue: Issue
    ) -> Filed:
        closed_at = "" if issue.is_open else issue.closed_at if did == "closed" else self._our_closing(fingerprint)
        link = IssueLink(
            place=self._place,
            number=issue.number,
            url=issue.url,
            state="open" if issue.is_open else "closed",
            closed_at=closed_at or "",
        )
        return Filed(fingerprint=fingerprint, did=did, issue=link)


def _word_of(comment: Comment | None) -> str:
    found = _OUR_WORD.search(comment.body or "") if comment else None
    return found[1] if found else ""


def _once(write: Callable[[], _Done], look: Callable[[], _Done | None]) -> _Done:
    try:
        return write()
    except Uncertain as doubt:
        if (found := look()) is not None:
            return found
        # With no answer, or only a gateway's, the tracker may still be at work on it.
        if doubt.status in (0, 502, 504):
            raise
    return write()
