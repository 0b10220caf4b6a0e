"""`swarm findings`."""

import datetime
import json
import re
from typing import TYPE_CHECKING, Annotated, get_args

import typer
from rich.text import Text

from swarm.cli.options import Config, argument, switch, valued
from swarm.cli.store import open_store
from swarm.cli.terminal import finding_row, out, plain
from swarm.records.base import InputError
from swarm.records.text import day_of, one_line

if TYPE_CHECKING:
    from swarm.store.findings import Kept

app = typer.Typer(help="List, show and mute the findings of all runs.")
Target = Annotated[str | None, valued("NAME", "One app, by its name.")]
Fingerprint = Annotated[str, argument("FINGERPRINT", "The finding's fingerprint, or its start.")]


@app.callback(invoke_without_command=True)
def _list_by_default(context: typer.Context) -> None:
    if not context.invoked_subcommand:
        list_()


@app.command("list")
def list_(
    target: Target = None,
    status: Annotated[str | None, valued("STATUS", "new, regressed, known, muted or fixed. Default: all")] = None,
    as_json: Annotated[bool, switch("--json", "Print JSON.")] = False,
    config: Config = None,
) -> None:
    """List findings by app, worst first."""
    from swarm.records.findings import Status
    from swarm.records.userfiles import nearest, spelled
    from swarm.store.findings import kept_findings

    if status and spelled(status) not in get_args(Status):
        raise InputError(f"--status: {nearest(spelled(status), list(get_args(Status)))}")
    store = open_store(config)
    found = [kept for kept in kept_findings(store, target) if not status or kept.status == spelled(status)]
    if as_json:
        print(json.dumps([kept.model_dump(mode="json") for kept in found], indent=2))
        return
    for number, kept in enumerate(found):
        if not number or kept.target != found[number - 1].target:
            out.print(plain(kept.target, "bold"))
        out.print(
            Text(f"  {kept.finding.fingerprint}  {kept.status:<10}")
            + finding_row(kept.finding.severity, kept.finding.summary)
        )
    if not found:
        out.print(plain(f"No such findings in {store.name}.", limit=1000))


@app.command()
def show(fingerprint: Fingerprint, target: Target = None, config: Config = None) -> None:
    """Show a finding with its steps and its history."""
    from swarm.store.findings import nights_of, one_finding

    store = open_store(config)
    kept = one_finding(store, target, fingerprint)
    finding, evidence = kept.finding, kept.finding.evidence
    out.print(finding_row(finding.severity, finding.summary))
    facts = {
        "App": kept.target,
        "Status": f"{kept.status}; first seen {day_of(kept.first_seen_ms)}",
        "Muted": _mute(kept) if kept.status == "muted" else "",
        "Invariant": f"{finding.invariant_violated} ({finding.fingerprint})",
        "Observed": evidence.observed,
        "Expected": evidence.expected,
        "Where": ", ".join(finding.locations[:5]),
        "Issue": kept.issue,
        **{f"Step {number}": step for number, step in enumerate(evidence.repro_steps, 1)},
    }
    for label, text in facts.items():
        if text:
            out.print(Text(f"{label:<11}", "dim") + plain(text, limit=1000))
    for at_ms, run_id, build, status in nights_of(store, kept):
        out.print(
            Text(f"{day_of(at_ms):<11}", "dim")
            + plain(f"{status} in run {run_id}{f', build {build}' if build else ''}")
        )


@app.command()
def mute(
    fingerprint: Fingerprint,
    reason: Annotated[str, valued("TEXT", "Why it may stay.")],
    until: Annotated[str | None, valued("DATE|Nd", "Its last day, as 2031-01-31, or a number of days, as 30d.")] = None,
    target: Target = None,
    config: Config = None,
) -> None:
    """Keep a finding from failing a run, and from being filed."""
    from swarm.store.findings import one_finding, set_mute

    if not one_line(reason):
        raise InputError("--reason is empty. Say why the finding may stay.")
    until_ms, store = _end_of(until) if until else None, open_store(config)
    kept = one_finding(store, target, fingerprint)
    set_mute(store, kept, one_line(reason, 1000), until_ms)
    out.print(plain(f"Muted {kept.finding.fingerprint}: {_mute(one_finding(store, kept.target, fingerprint))}"))


@app.command()
def accept(
    fingerprints: Annotated[list[str], argument("FINGERPRINT...", "Differences, by their fingerprints' starts.")],
    reason: Annotated[str, valued("TEXT", "Why it is intended.")] = "",
    target: Target = None,
    config: Config = None,
) -> None:
    """Take a difference that `swarm compare` found as intended. `unmute` takes that back."""
    from swarm.store.findings import one_finding, set_mute

    store = open_store(config)
    found = [one_finding(store, target, each) for each in fingerprints]
    if defect := next((kept.finding for kept in found if kept.finding.invariant_violated != "same_as_base"), None):
        raise InputError(
            f"{defect.fingerprint} breaks {defect.invariant_violated}, and is no difference between two builds. "
            "To let it stay, use `swarm findings mute`."
        )
    for kept in found:
        set_mute(store, kept, ": ".join(filter(None, ("accepted as intended", one_line(reason, 1000)))))
        out.print(plain(f"Accepted {kept.finding.fingerprint}: {kept.finding.summary}"))


@app.command()
def unmute(fingerprint: Fingerprint, target: Target = None, config: Config = None) -> None:
    """Let a muted finding count again."""
    from swarm.store.findings import one_finding, set_mute

    store = open_store(config)
    set_mute(store, kept := one_finding(store, target, fingerprint), None)
    out.print(f"{kept.finding.fingerprint} is not muted.")


def _mute(kept: "Kept") -> str:
    return f"{kept.muted_reason}" + (f" (through {day_of(kept.muted_until_ms - 1)})" if kept.muted_until_ms else "")


def _end_of(until: str) -> int:
    today = datetime.date.today()
    try:
        days = re.fullmatch(r"(\d{1,4}) ?d(ays?)?", until.strip().lower())
        last = today + datetime.timedelta(int(days[1])) if days else datetime.date.fromisoformat(until.strip())
        ends = datetime.datetime.combine(last + datetime.timedelta(1), datetime.time()).timestamp()
    except (ValueError, OverflowError):
        raise InputError("--until: give a date such as 2031-01-31, or a number of days such as 30d.") from None
    if last < today:
        raise InputError(f"--until: {last} is over. Give today or a later day.")
    return int(ends * 1000)
