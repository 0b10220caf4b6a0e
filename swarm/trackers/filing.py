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
from swarm.trackers.http import TrackerFailed, Unavailable, Uncertain

_SEVERITIES = "|".join(Severity)
_OUR_WORD = re.compile(rf"<!-- swarm:state=(fixed|{_SEVERITIES}) -->\s*$")
_FIRST_WORD = re.compile(rf"\*\*Severity: ({_SEVERITIES})\.")
# We close an issue just after saying that it is fixed.
_CLOSING_TAKES = timedelta(minutes=5)
_FAILURES_RUNNING = 3
_Done = TypeVar("_Done")


class Filing:
    def __init__(self, client: GitHub, place: str, ledger: Ledger, max_issues: int) -> None:
        self._client, self._place, self._ledger = client, place, ledger
        self._room = max_issues - sum(filed.did == "created" for filed in ledger.filed)
        started = ledger.started
        self._run = as_text(f"run {started.run_id}" + (f", build {started.build}" if started.build else ""))

    def carry_out(self, listed: Callable[[], list[Issue]] | None = None) -> Iterator[Filed | Noted]:
        wanted: dict[str, Draft | None] = {draft.fingerprint: draft for draft in drafts(self._ledger)}
        wanted |= dict.fromkeys(self._fixed())
        try:
            issues = (listed or self._client.issues)() if wanted else []
        except TrackerFailed as error:
            yield Noted(kind="filing_failed", text=f"Nothing was filed, since the issues could not be listed: {error}.")
            return
        held_back = failures = 0
        for fingerprint, draft in wanted.items():
            try:
                if issue := self._marked(issues, fingerprint) or self._transferred(fingerprint):
                    yield self._still_there(issue, draft) if draft else self._close(issue, fingerprint)
                elif draft and self._room > 0:
                    self._room -= 1
                    yield self._create(draft)
                elif draft:
                    held_back += 1
                failures = 0
            except TrackerFailed as error:
                # Trouble with one issue must not keep the others from being filed, night after night.
                failures += not (error.status in (403, 404, 410) and self._marked(issues, fingerprint))
                is_over = isinstance(error, Unavailable) or failures >= _FAILURES_RUNNING
                what = "Filing stopped" if is_over else f"The issue of {fingerprint} was passed over"
                yield Noted(kind="filing_failed", text=f"{what}: {error}. The next run takes it up.")
                if is_over:
                    break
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

    def _transferred(self, fingerprint: str) -> Issue | None:
        link = self._link(fingerprint)
        issue = self._client.unlisted(link.number) if link else None
        return self._marked([issue], fingerprint) if issue else None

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
        news = f"This is back: it was verified again in {self._run}."
        if not issue.is_open:
            if not self._was_closed_as_fixed(issue, draft, comment):
                return self._filed(draft.fingerprint, "nothing", issue)
            reopened = self._client.set_open(issue, True)
            self._say(issue, news, draft.severity)
            return self._filed(draft.fingerprint, "reopened", reopened)
        if said != "fixed":
            # Only a change for the worse is news. A sample may simply have missed the worst place.
            is_worse = draft.severity.rank < Severity(said).rank
            news = f"This has got worse: it is {draft.severity} in {self._run}, and was {said}." * is_worse
        did_say = news and self._say(issue, news, draft.severity)
        return self._filed(draft.fingerprint, "commented" if did_say else "nothing", issue)

    def _was_closed_as_fixed(self, issue: Issue, draft: Draft, comment: Comment | None) -> bool:
        if issue.is_declined:
            return False
        if comment and _word_of(comment) == "fixed" and self._closed_by_us(issue, draft, comment):
            return True
        if issue.state_reason == "completed":
            # A run that began before the closing cannot have seen the fix.
            closed = datetime.fromisoformat(issue.closed_at).timestamp() if issue.closed_at else 0
            return closed * 1000 < self._ledger.started.at_ms
        # With no reason given, only a run that saw the defect gone shows that it was a fix.
        return self._ledger.status_of(self._ledger.causes[draft.fingerprint]) == "regressed"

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
        return link.closed_at if (link := self._link(fingerprint)) else ""

    def _link(self, fingerprint: str) -> IssueLink | None:
        known = self._ledger.remembered.known.get(fingerprint)
        return known.issue if known and known.issue and known.issue.place == self._place else None

    def _our_last_comment(self, issue: Issue) -> Comment | None:
        return next(filter(_word_of, reversed(self._client.comments(issue))), None)

    def _say(self, issue: Issue, text: str, word: str) -> bool:
        """False if the issue is locked against this token."""

        def comment() -> bool:
            self._client.comment(issue, f"{text}\n\n<!-- swarm:state={word} -->")
            return True

        try:
            return _once(comment, lambda: _word_of(self._our_last_comment(issue)) == word or None)
        except TrackerFailed as error:
            if issue.locked and error.status == 403 and not isinstance(error, Unavailable):
                return False
            raise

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
