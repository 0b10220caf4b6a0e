"""A GET changes nothing: asked for again and again, a URL does not count up, grow or flip."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile
from urllib.parse import urlsplit

from swarm import lexicon
from swarm.checks.check import Check, Probe, Snippet
from swarm.checks.history import general
from swarm.records.actions import goto
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Page, Step
from swarm.records.text import MADE_UP, one_line
from swarm.records.urls import names_an_action, route_of, short_url

_LOADS = 4
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


def _asked_again(step: Step) -> list[Step]:
    """The run of loads of one URL that ends with this step."""
    if step.action.kind != "goto":
        return []
    same = takewhile(lambda s: s.action == step.action and not s.wrote, reversed((*step.earlier, step)))
    return [s for s in same if s.page.status == 200][::-1]


def _lines(page: Page) -> list[str]:
    pieces = page.lines if page.is_html else re.split(r"[,{}\n]", "".join(page.lines))
    return [piece.strip() for piece in pieces if not re.search(r"\d:\d\d", piece) or page.listings]


def _drift(pages: list[Page]) -> str | None:
    """A line, without its numbers, that changes in the same way with each load."""
    loads = [_lines(page) for page in pages]
    shapes = [Counter(map(general, lines)) for lines in loads]
    for shape in sorted({shape for counts in shapes for shape in counts}):
        # What a script's GET has made shows only in the id that comes back.
        makes = shape.replace(" ", "") == '"id":#' and names_an_action(pages[0].url)
        is_tally = lexicon.says("tally", shape) and not makes
        if is_tally or "#:#" in shape[:12] or not re.search(r"[^\W\d]", shape):
            continue
        times = [counts[shape] for counts in shapes]
        sums = [sum(map(_worth, (line for line in lines if general(line) == shape))) for lines in loads]
        for series in (times, sums) if "#:#" not in shape else (times,):
            moves = [round(after - before, 2) for before, after in pairwise(series)]
            steady = len(set(moves)) == 1 or (makes and min(moves) > 0)
            flips = series is times and all(one == -other for one, other in pairwise(moves))
            if moves[0] and (steady or flips):
                return shape
    return None


def _worth(line: str) -> float:
    return sum(map(float, _NUMBER.findall(MADE_UP.sub("", line).replace(",", ""))))


def probe(step: Step) -> Probe | None:
    loads = _asked_again(step)
    if 1 < len(loads) < _LOADS:
        return Probe((step.action,)) if _drift([load.page for load in loads]) else None
    if step.wrote or len(loads) > 1 or step.action.fault or step.page.status != 200:
        return None
    reads = [r for r in step.replies if r.first_party and r.method == "GET" and r.status < 400 and not r.refused]
    acting = [r.asked_url for r in reads if r.resource in ("document", "fetch", "xhr") and names_an_action(r.asked_url)]
    if acting and step.control and (not step.loaded or step.loaded.asked_url != step.loaded.url):
        return Probe((goto(acting[0]),) * 2, once=("again", route_of(acting[0]), ""))
    if not step.loaded and step.page.url == step.url_before:
        return None
    # The document may have been another tab's.
    url = step.loaded.asked_url if step.loaded and step.loaded.url == step.page.url else step.page.url
    again = (goto(url),) * (2 - len(loads))
    return Probe(again, once=("again", route_of(url), ""), for_hunters=True)


def judge(step: Step) -> Iterator[Violation]:
    loads = _asked_again(step)[-_LOADS:]
    about_traffic = lexicon.says("tally", urlsplit(step.page.url).path)
    if len(loads) == _LOADS and not about_traffic and (shape := _drift([load.page for load in loads])):
        seen = [[line for line in _lines(load.page) if general(line) == shape] for load in loads]
        told = [f'{len(lines)} × "{one_line(lines[-1], 60)}"' if lines else "none" for lines in seen]
        yield Violation(
            cause=(route_of(step.action.value),),
            severity=Severity.MAJOR,
            summary=f"Each GET of {route_of(step.action.value)} changes data",
            observed=f"Four loads of {short_url(step.action.value)} show, in turn: {', '.join(told)}.",
            expected="Loading a URL again shows the same. Browsers prefetch and reload without asking.",
            needs_action=True,
            span=step.since(loads[0]),
            facts={"shape": shape, "url": short_url(step.action.value)},
            tentative=True,
        )


def snippet(violation: Violation) -> Snippet:
    pieces = (r"\s+".join(map(re.escape, piece.split(" "))) for piece in violation.facts["shape"].split("#"))
    pattern = r"[\w#]+".join(pieces)
    return Snippet(
        f"shown = re.findall({pattern!r}, page.inner_text('body'))\n"
        f"page.goto({violation.facts['url']!r})\n"
        "settle(page)\n"
        f"assert re.findall({pattern!r}, page.inner_text('body')) == shown"
    )


CHECK = Check("idempotent_get", judge, snippet, probe=probe, turn=5, alone=True, fixed_by_refusing=True)
