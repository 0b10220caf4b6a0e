"""What a check is: a pure function of a recorded step, so that a replay judges as the finder did."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib.resources import files
from typing import NamedTuple

from swarm import lexicon
from swarm.records.actions import Plan
from swarm.records.findings import Invariant, NetworkRequest, Violation
from swarm.records.persona import Conditions
from swarm.records.steps import Control, Page, Reply, Step


class Snippet(NamedTuple):
    """Python for an exported test, in which `page` is Playwright's and `target` the violation's locator.

    Text from pages goes in by `repr` alone.
    """

    # Ends with an `assert` that has no message.
    assertion: str
    # Runs before the steps.
    watch: str = ""
    imports: str = ""
    # These run just before the first step of the violation's span, and just before the last step.
    before: str = ""
    before_last: str = ""


class Probe(NamedTuple):
    """What to do next, to bring a defect to light."""

    actions: Plan
    # What the first action is aimed at.
    control: Control | None = None
    # Names the work, so that the swarm does it once. Work that differs in its last part alone is done a few times.
    once: tuple[str, ...] = ()
    # Only personas that hunt the invariant do it.
    for_hunters: bool = False


class Place(NamedTuple):
    """An element that must be there, and keep the rule, before a finding is called fixed."""

    element: str
    # JavaScript, a function of the element and the page helpers.
    script: str = "(element, { isShown }) => isShown(element)"


@dataclass(frozen=True)
class Check:
    invariant: Invariant
    judge: Callable[[Step], Iterator[Violation]]
    snippet: Callable[[Violation], Snippet]
    # JavaScript, a function of the page helpers. Its result is in `step.measures[invariant]`.
    script: Callable[[], str] | None = None
    applies: Callable[[Page, Conditions], bool] = lambda page, _: page.is_html
    # Saves measuring after a step that cannot show anything.
    is_due: Callable[[Step], bool] = lambda _: True
    # Judges how a page is built, so once per template, state and size of device is enough.
    whole_page: bool = False
    # What it sees may follow from a request that the gate refused.
    needs_answers: bool = False
    probe: Callable[[Step], Probe | None] = lambda _: None
    # Where several probes could follow a step, the lowest goes.
    turn: int = 9
    # The page may only be slow, so a violation must still show a second later.
    lasting: bool = False
    # It compares before and after, so its replay keeps other sessions from writing.
    alone: bool = False
    # An app may mend it by refusing the URL.
    fixed_by_refusing: bool = False
    # An app may mend it by no longer sending the request.
    fixed_by_asking_elsewhere: bool = False
    must_hold_on: Callable[[Violation], Place | None] = lambda _: None
    # Whether a step in which `judge` found nothing kept the rule, and was not merely excused.
    is_seen_to_hold: Callable[[Step, Violation], bool] = lambda *_: True
    # It can show by chance, so it must show in two replays running.
    varies: bool = False
    # The causes that a step shows to be untrue.
    refutes: Callable[[Step], Iterator[tuple[str, ...]]] = lambda _: iter(())


def script_beside(module: str, concept: str = "") -> Callable[[], str]:
    """Reads the .js file that has the check module's name. Its second argument is the words for `concept`."""
    package, _, name = module.rpartition(".")
    text = (files(package) / f"{name}.js").read_text("utf-8").strip().removesuffix(";")
    if concept:
        return lambda: f"(helpers) => ({text})(helpers, {json.dumps(lexicon.phrases(concept))})"
    return lambda: text


def is_laid_out(page: Page) -> bool:
    return page.is_html and 200 <= page.status < 400 and not page.unstyled


def url_pattern(route: str) -> str:
    return "//[^/]+" + "[^/?]+".join(map(re.escape, route.split(":id"))) + r"(\?|$)"


def responses_from(route: str) -> tuple[str, str]:
    """Code that gathers `responses` before the steps, and code that then picks those `on_route`."""
    return (
        "responses = []\npage.context.on('response', lambda response: responses.append(response))",
        f"on_route = [r for r in responses if re.search({url_pattern(route)!r}, r.url)]",
    )


def no_response(route: str, condition: str) -> Snippet:
    """No response from `route` meets `condition`."""
    watch, on_route = responses_from(route)
    return Snippet(f"{on_route}\nassert not [(r.status, r.url) for r in on_route if {condition}]", watch)


def download_answers(condition: str) -> Snippet:
    return Snippet(
        f"assert page.request.get(address).status {condition}", before_last="address = target.evaluate('a => a.href')"
    )


def request_of(reply: Reply) -> NetworkRequest:
    return NetworkRequest(method=reply.method, url=reply.url, status=reply.status, timestamp=reply.at_ms)
