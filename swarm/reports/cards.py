"""What report.html shows of one finding."""

import base64
import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from swarm.findings.laws import findings_of_laws
from swarm.findings.ledger import Ledger
from swarm.records.findings import Finding
from swarm.records.nights import Known
from swarm.records.text import one_line
from swarm.records.urls import is_web_url
from swarm.reports.changes import label_of
from swarm.reports.markdown import saved_and_read_back
from swarm.reports.steps import ShownStep, picture_file, steps_of

# So that the file stays small enough to open. Further findings link to the folder's pictures and tests.
_MAX_PICTURE_BYTES = 25 * 1024 * 1024
_MOST_EMBEDDED = 200


class Card(NamedTuple):
    finding: Finding
    # For a broken law: the record as it was saved, and as it was read back.
    compared: list[str]
    # Their pictures are ready for `src`.
    steps: list[ShownStep]
    # The step that the viewer opens at, from 1.
    telling: int
    test: str | None
    trace: str
    issue: str
    # In a comparison, its verdict and the reason.
    against_base: str

    @property
    def facets(self) -> dict[str, str]:
        """What the filters go by."""
        finding = self.finding
        requests = (f"{each.method} {each.url} {each.status}" for step in self.steps for each in step.asked)
        texts = (
            *(finding.summary, finding.evidence.observed, finding.evidence.expected, finding.detail, finding.rule),
            self.against_base,
            *(*finding.evidence.repro_steps, *finding.locations[:4], *finding.personas[:6], *dict.fromkeys(requests)),
        )
        status = finding.status if finding.verified or finding.status == "muted" else "unverified"
        return _facets(finding.fingerprint, finding.severity, status or "", finding.invariant_violated, *texts)


def facets_of_known(fingerprint: str, known: Known, status: str, why: str = "") -> dict[str, str]:
    return _facets(fingerprint, known.severity, status, known.invariant, known.summary, why)


def _facets(fingerprint: str, severity: str, status: str, invariant: str, *texts: str) -> dict[str, str]:
    text = " ".join(one_line(each, 2500) for each in (fingerprint, severity, status, invariant, *texts))
    return {"id": f"f-{fingerprint}", "severity": severity, "status": status, "invariant": invariant, "text": text}


def triage_command(verb: str, what: str, target: str) -> str:
    return shlex.join(["swarm", "findings", verb, what, f"--target={target}", "--reason", "why it may stay"])


class Cards:
    """Ask for the most important first: they get the room in the file."""

    def __init__(self, folder: Path, ledger: Ledger, tests: Mapping[str, str]) -> None:
        self._folder, self._ledger, self._tests = folder, ledger, tests
        self._compared, self._of_laws = saved_and_read_back(ledger), findings_of_laws(ledger)
        self._issues = {name: known.issue.url for name, known in ledger.remembered.known.items() if known.issue}
        self._issues |= {filed.fingerprint: filed.issue.url for filed in ledger.filed}
        self._room, self._made = _MAX_PICTURE_BYTES, 0

    def of(self, finding: Finding) -> Card:
        self._made += 1
        name = finding.fingerprint
        compared = list(map(self._source, self._compared.get(name, ())))
        steps = steps_of(finding, self._ledger, name in self._of_laws)
        # The last page is in the comparison already, and what was sent tells more.
        wrote = [n for n, step in enumerate(steps, 1) if compared and any(each.sent for each in step.asked)]
        trace, issue = f"traces/{name}.zip", self._issues.get(name, "")
        return Card(
            finding,
            compared,
            [step._replace(picture=self._source(step.picture)) for step in steps],
            max(wrote, default=len(steps)),
            self._tests.get(name) if self._made <= _MOST_EMBEDDED else None,
            trace if (self._folder / trace).is_file() else "",
            issue if is_web_url(issue) else "",
            self._against_base(finding),
        )

    def _against_base(self, finding: Finding) -> str:
        ledger, cause = self._ledger, self._ledger.causes.get(finding.fingerprint)
        if not (ledger.started.base and cause and finding.verified):
            return ""
        return f"{label_of(finding, ledger).capitalize()}. {ledger.against_base.verdict(cause)[1]}"

    def _source(self, name: str) -> str:
        if not (name and (path := picture_file(self._folder, name))):
            return ""
        self._room -= path.stat().st_size
        if self._room < 0 or self._made > _MOST_EMBEDDED:
            return f"screenshots/{path.name}"
        return Markup(f"data:image/jpeg;base64,{base64.b64encode(path.read_bytes()).decode()}")
