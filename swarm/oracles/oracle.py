"""What an oracle is: a pure function of a recorded step, so that a replay judges as the finder did."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib.resources import files

from swarm.records.findings import Invariant, NetworkRequest, Violation
from swarm.records.persona import Conditions
from swarm.records.steps import Page, Reply, Step


@dataclass(frozen=True)
class Oracle:
    invariant: Invariant
    judge: Callable[[Step], Iterator[Violation]]
    # JavaScript, a function of the page helpers. Its result is in `step.measures[invariant]`.
    script: Callable[[], str] | None = None
    applies: Callable[[Page, Conditions], bool] = lambda page, _: page.is_html
    # Judges how a page is built, so once per template, state and size of device is enough.
    whole_page: bool = False
    # What it sees may follow from a request that the gate refused.
    needs_answers: bool = False


def script_beside(module: str) -> Callable[[], str]:
    """Reads the .js file that has the oracle module's name."""
    package, _, name = module.rpartition(".")
    text = (files(package) / f"{name}.js").read_text("utf-8").strip().removesuffix(";")
    return lambda: text


def is_laid_out(page: Page) -> bool:
    return page.is_html and 200 <= page.status < 400 and not page.unstyled


def request_of(reply: Reply) -> NetworkRequest:
    return NetworkRequest(method=reply.method, url=reply.url, status=reply.status, timestamp=reply.at_ms)
