"""report.html: one file that needs no network."""

import base64
import functools
import hashlib
from collections import defaultdict
from collections.abc import Mapping
from importlib.resources import files
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup, escape

from swarm.findings.ledger import Ledger
from swarm.findings.politeness import peak_rate
from swarm.records.findings import Finding, Severity
from swarm.records.run import Summary
from swarm.records.text import counted, day_of, one_line
from swarm.records.urls import origin_of, route_of, short_url
from swarm.reports.cards import Cards, facets_of_known, triage_command
from swarm.reports.law_table import LawTable
from swarm.reports.markdown import limits_of
from swarm.reports.overlap import Overlap
from swarm.reports.overview import Overview
from swarm.reports.refused_forms import refused_forms
from swarm.reports.summary import nights_until, warnings
from swarm.reports.writes import changes_by_record, writes_by_request

_MAX_BARS = 100
_MAX_HOSTS = 3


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
    environment.filters.update(counted=counted, day=day_of, origin=origin_of, short_url=short_url, lines=_lines)
    environment.filters["facets_in"] = lambda fingerprint, facets: facets[fingerprint]
    environment.globals["triage_command"] = triage_command
    return environment


def _lines(text: str) -> Markup:
    """Tamed like any text, but with its line breaks."""
    return escape("\n".join(one_line(line, 2500) for line in text.splitlines()))


def render_html(
    folder: Path,
    summary: Summary,
    ledger: Ledger,
    findings: list[Finding],
    tests: Mapping[str, str],
    pairs: list[Overlap],
) -> str:
    overview, maker = Overview(summary, ledger, findings), Cards(folder, ledger, tests)
    # Every rule gets its first pictures in before any gets its last.
    looks = filter(None, chain.from_iterable(zip_longest(*(row.findings for row in overview.rules))))
    leading = (*overview.behaviour, *overview.differences, *overview.unverified[:10])
    cards = {f.fingerprint: maker.of(f) for f in (*leading, *looks)}
    cards |= {f.fingerprint: maker.of(f) for f in (*overview.unverified[10:], *overview.muted)}
    fixed = ledger.fixed()
    still_open = {name: known for name, known in ledger.unconfirmed().items() if name not in cards}
    facets = {name: card.facets for name, card in cards.items()}
    facets |= {name: facets_of_known(name, known, "fixed") for name, known in fixed.items()}
    for name, known in still_open.items():
        facets[name] = facets_of_known(name, known, known.status, ledger.why_unconfirmed(name))
    return render_page(
        "report.html.j2",
        summary=summary,
        coverage=summary.coverage,
        ledger=ledger,
        overview=overview,
        warnings=list(warnings(summary, ledger)),
        severities=list(Severity),
        cards=cards,
        facets=facets,
        fixed=fixed,
        still_open=dict(sorted(still_open.items(), key=lambda item: item[1].severity.rank)),
        untried=sorted((lead for lead in ledger.map.untried if lead.label), key=lambda lead: lead.route),
        refused_forms=refused_forms(ledger),
        nights=nights_until(summary, ledger),
        routes=_routes(ledger),
        pairs={(pair.a, pair.b): pair for pair in pairs},
        rates={
            host: _rate(times)
            for host, times in sorted(ledger.sent_ms.items(), key=lambda item: -len(item[1]))[:_MAX_HOSTS]
        },
        writes=writes_by_request(ledger.writes),
        touched=changes_by_record(ledger.writes),
        limits=limits_of(ledger),
        table=LawTable(summary.coverage.collections).by_interest(),
    )


def _routes(ledger: Ledger) -> list[tuple[str, int, int]]:
    """Each route with its steps and its verified findings."""
    found: defaultdict[str, int] = defaultdict(int)
    for cause in ledger.causes.values():
        for route in {route_of(sighting.url) for sighting in cause.sightings} if cause.verified else ():
            found[route] += 1
    known = {*ledger.routes, *ledger.map.unreached, *ledger.survey.operations}
    return [(route, ledger.routes[route], found[route]) for route in sorted(known)]


def _rate(times_ms: list[int]) -> tuple[list[int], int]:
    """The busiest second in each slice of the run, and the seconds that the run's requests span."""
    first, span = min(times_ms), max(times_ms) - min(times_ms) + 1
    width = max(1000, -(-span // _MAX_BARS))
    slices: list[list[int]] = [[] for _ in range(-(-span // width))]
    for time in times_ms:
        slices[(time - first) // width].append(time)
    return list(map(peak_rate, slices)), -(-span // 1000)
