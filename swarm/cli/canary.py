"""`swarm canary`."""

import asyncio
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.text import Text
from typer.core import TyperCommand

from swarm.cli import options
from swarm.cli.options import argument, valued
from swarm.cli.terminal import complain, plain
from swarm.cli.terminal import out as terminal
from swarm.records.base import CouldNotAudit, InputError

if TYPE_CHECKING:
    from swarm.modes.canary.session import Session

_BAD_INPUT = 3
_MOST_LINES = 50
_STYLES = {"healthy": "bold green", "broken": "bold red"}


class Command(TyperCommand):
    """Here exit 2 means that expectations were not met, so a mistyped flag must not give it."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except Exception as error:
            # Typer does not export the class of usage errors.
            if getattr(error, "exit_code", 0):
                vars(error)["exit_code"] = _BAD_INPUT
            raise


def canary(
    context: typer.Context,
    name: Annotated[str, argument("NAME", "The canary in .persona-test/canaries/NAME.json.")] = "",
    named: Annotated[str, valued("NAME", "Another way to give NAME.", "--canary")] = "",
    url: Annotated[str, valued("URL", "Where the app is.", "--url")] = "",
    out: Annotated[
        Path | None, valued("PATH", "The ledger's folder, or its .json file. Default: .persona-test/sessions")
    ] = None,
    repo_root: Annotated[Path, valued("DIR", "The folder that holds .persona-test. Default: this one")] = Path(),
    await_ms: Annotated[str | None, valued("MS", "How long a step waits for each source. Default: 3000")] = None,
    config: options.Config = None,
    rps_cap: options.RpsCap = None,
    allow_destructive: options.AllowDestructive = None,
    model: options.ModelName = None,
    address: options.Address = None,
) -> None:
    """Walk a scripted journey, and compare what the page claims with what the network said.

    Exit 0: healthy; 2: expectations unmet; 3: bad input, or browser lost; 4: ledger unwritable; 5: no browser;
    6: an action failed.
    """
    from swarm.api import _catching_interrupts, _limiter
    from swarm.modes.canary.ledger import Exit, LedgerUnwritable
    from swarm.modes.canary.prepare import prepare_canary
    from swarm.modes.canary.session import Session
    from swarm.records.config import load_settings

    root, names = repo_root.expanduser(), {each.strip() for each in (name, named)} - {""}
    if not os.path.isdir(root):
        complain(f"--repo-root: {root} is not a folder. Give the one that holds .persona-test.")
        raise typer.Exit(Exit.FATAL)
    flags = options.flags_of(context, "name", "named", "url", "out", "repo_root", "await_ms", "config")
    try:
        session = Session(min(names, default=""), root, out and out.expanduser())
        try:
            if len(names) != 1 or not url:
                raise InputError("Give one canary and the app's URL, as in: swarm canary desk --url localhost:3000")
            settings = load_settings(config, flags, os.environ)
            prepared = prepare_canary(names.pop(), root, url, settings, os.environ, _milliseconds(await_ms))
            with _catching_interrupts() as interrupt, _limiter(settings.address) as limiter:
                code = asyncio.run(session.run(prepared, limiter, interrupt.is_set))
        except (InputError, CouldNotAudit) as error:
            code = session.end(Exit.FATAL, str(error))
    except LedgerUnwritable as error:
        complain(str(error))
        raise typer.Exit(Exit.LEDGER_UNWRITABLE) from None
    _show(session)
    raise typer.Exit(code)


def _milliseconds(given: str | None) -> int | None:
    from swarm.modes.canary.manifest import MAX_WAIT_MS

    if given is not None and not (given.strip().isdecimal() and 1 <= float(given) <= MAX_WAIT_MS):
        raise InputError(f"--await-ms: give a whole number from 1 to {MAX_WAIT_MS}.")
    return int(given) if given else None


def _show(session: "Session") -> None:
    from swarm.modes.canary import report

    ledger = session.ledger
    terminal.print(plain(report.heading(ledger), _STYLES.get(ledger.rig_verdict, "bold yellow")))
    if ledger.failure_reason and ledger.truncated:
        complain(ledger.failure_reason)
    elif ledger.failure_reason:
        terminal.print(plain(ledger.failure_reason, limit=2000))
    if ledger.steps:
        terminal.print(report.totals(ledger))
    findings, warnings = report.findings(ledger), report.warnings(ledger)
    for what, detail in findings[:_MOST_LINES]:
        terminal.print(Text("\n") + plain(what, "bold") + Text("\n   ") + plain(detail, limit=600))
    if findings or warnings:
        terminal.print()
    for warning in warnings[:_MOST_LINES]:
        terminal.print(plain(f"Warning: {warning}", "yellow", 600))
    if left_out := len(findings[_MOST_LINES:] + warnings[_MOST_LINES:]):
        terminal.print(f"{left_out} more are in the ledger.")
    terminal.print(plain(f"Ledger: {session.path}", limit=1000))
