"""What a check is: a pure function of a recorded step, so that a replay judges as the finder did."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib.resources import files
from typing import NamedTuple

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
    # It can show by chance, so it must show in two replays running.
    varies: bool = False
    # The causes that a step shows to be untrue.
    refutes: Callable[[Step], Iterator[tuple[str, ...]]] = lambda _: iter(())


def script_beside(module: str) -> Callable[[], str]:
    """Reads the .js file that has the check module's name."""
    package, _, name = module.rpartition(".")
    text = (files(package) / f"{name}.js").read_text("utf-8").strip().removesuffix(";")
    return lambda: text


def is_laid_out(page: Page) -> bool:
    return page.is_html and 200 <= page.status < 400 and not page.unstyled


def url_pattern(route: str) -> str:
    return "//[^/]+" + "[^/?]+".join(map(re.escape, route.split(":id"))) + r"(\?|$)"


def no_response(route: str, condition: str) -> Snippet:
    """No response from `route` meets `condition`."""
    pattern = url_pattern(route)
    return Snippet(
        watch="responses = []\npage.context.on('response', lambda response: responses.append(response))",
        assertion=f"on_route = [r for r in responses if re.search({pattern!r}, r.url)]\n"
        f"assert not [(r.status, r.url) for r in on_route if {condition}]",
    )


def download_answers(condition: str) -> Snippet:
    return Snippet(
        f"assert page.request.get(address).status {condition}", before_last="address = target.evaluate('a => a.href')"
    )


def request_of(reply: Reply) -> NetworkRequest:
    return NetworkRequest(method=reply.method, url=reply.url, status=reply.status, timestamp=reply.at_ms)
