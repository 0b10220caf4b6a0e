"""report.html: one file that needs no network."""

import base64
import functools
import hashlib
from collections import defaultdict
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup

from swarm.findings.ledger import Ledger
from swarm.findings.order import precedence
from swarm.findings.politeness import peak_rate
from swarm.records.findings import Finding, Severity
from swarm.records.run import Summary
from swarm.records.text import counted, day_of, one_line
from swarm.records.urls import route_of
from swarm.reports.law_table import LawTable
from swarm.reports.markdown import limits_of, saved_and_read_back, writes_by_request
from swarm.reports.overlap import Overlap
from swarm.reports.summary import nights_until

_MAX_BARS = 100
_MAX_HOSTS = 3
_MAX_PICTURE_BYTES = 25 * 1024 * 1024


class Card(NamedTuple):
    finding: Finding
    screenshot: str
    # For a broken law, in place of the other pictures: the record as it was saved, and as it was read back.
    compared: list[str]
    # Each step, with the picture of what it led to.
    film: list[tuple[str, str]]
    test: str | None
    issue: str


def render_page(name: str, **values: Any) -> str:
    script, style = (
        files("swarm.reports").joinpath("templates", each).read_text("utf-8") for each in ("page.js", "page.css")
    )
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return _environment().get_template(name).render(script=Markup(script), style=Markup(style), digest=digest, **values)


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("swarm.reports"),
        autoescape=True,
        finalize=lambda value: one_line(value, 2500) if type(value) is str else value,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(counted=counted, day=day_of)
    return environment


def render_html(
    folder: Path,
    summary: Summary,
    ledger: Ledger,
    findings: list[Finding],
    tests: Mapping[str, str],
    pairs: list[Overlap],
) -> str:
    pictures, compared = _Pictures(folder), saved_and_read_back(ledger)
    issues = {name: known.issue.url for name, known in ledger.remembered.known.items() if known.issue}
    issues |= {filed.fingerprint: filed.issue.url for filed in ledger.filed}

    def card(finding: Finding) -> Card:
        cause, steps = ledger.causes.get(finding.fingerprint), finding.evidence.repro_steps
        both = list(map(pictures.source, compared.get(finding.fingerprint, ())))
        names = cause.proven()[1].film[-len(steps) :] if cause and len(steps) > 1 and not both else ()
        film = [""] * (len(steps) - len(names)) + list(map(pictures.source, names))
        issue = issues.get(finding.fingerprint, "")
        return Card(
            finding,
            "" if both else pictures.source(finding.evidence.screenshot),
            both,
            list(zip(steps, film, strict=True)),
            tests.get(finding.fingerprint),
            issue if issue.startswith(("http://", "https://")) else "",
        )

    return render_page(
        "report.html.j2",
        summary=summary,
        coverage=summary.coverage,
        ledger=ledger,
        severities=list(Severity),
        cards=[card(finding) for finding in sorted(findings, key=_importance) if finding.verified],
        unverified=[finding for finding in findings if not finding.verified],
        nights=nights_until(summary, ledger),
        routes=_routes(ledger),
        pairs={(pair.a, pair.b): pair for pair in pairs},
        rates={
            host: _rate(times)
            for host, times in sorted(ledger.sent_ms.items(), key=lambda item: -len(item[1]))[:_MAX_HOSTS]
        },
        writes=writes_by_request(ledger),
        limits=limits_of(ledger),
        table=LawTable(summary.coverage.collections),
    )


def _importance(finding: Finding) -> tuple[bool, tuple[int, int], bool]:
    return finding.status == "muted", precedence(finding), finding.status == "known"


def _routes(ledger: Ledger) -> list[tuple[str, int, int]]:
    """Each route with its steps and its verified findings."""
    found: defaultdict[str, int] = defaultdict(int)
    for cause in ledger.causes.values():
        for route in {route_of(sighting.url) for sighting in cause.sightings} if cause.verified else ():
            found[route] += 1
    return [(route, ledger.routes[route], found[route]) for route in sorted({*ledger.routes, *ledger.map.unreached})]


def _rate(times_ms: list[int]) -> tuple[list[int], int]:
    """The busiest second in each slice of the run, and the seconds that the run's requests span."""
    first, span = min(times_ms), max(times_ms) - min(times_ms) + 1
    width = max(1000, -(-span // _MAX_BARS))
    slices: list[list[int]] = [[] for _ in range(-(-span // width))]
    for time in times_ms:
        slices[(time - first) // width].append(time)
    return list(map(peak_rate, slices)), -(-span // 1000)


class _Pictures:
    """Embeds pictures while the file stays small enough to open. The rest are linked from the folder."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._room = folder, _MAX_PICTURE_BYTES

    def source(self, name: str | None) -> str:
        path = self._folder / "screenshots" / Path(name or "").name
        if not path.is_file():
            return ""
        self._room -= path.stat().st_size
        if self._room < 0:
            return f"screenshots/{path.name}"
        return Markup(f"data:image/jpeg;base64,{base64.b64encode(path.read_bytes()).decode()}")
