"""`swarm findings`."""

import datetime
import json
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, get_args

import typer
from rich.text import Text

from swarm.cli.options import Config, argument, switch, valued
from swarm.cli.store import open_store
from swarm.cli.terminal import finding_row, out, plain
from swarm.records.base import InputError
from swarm.records.text import counted, day_of, one_line

if TYPE_CHECKING:
    from swarm.records.settings import Settings
    from swarm.records.triage import Mute
    from swarm.store.database import Store
    from swarm.store.findings import Kept

app = typer.Typer(help="List, show and mute the findings of all runs.")
Target = Annotated[str | None, valued("NAME", "One app, by its name.")]
Fingerprint = Annotated[str, argument("FINGERPRINT", "The finding's fingerprint, or its start.")]
Fingerprints = Annotated[list[str] | None, argument("[FINGERPRINT]...", "Findings, by their fingerprints' starts.")]
ByInvariant = Annotated[str | None, valued("NAME", "All findings of an invariant, such as touch_target_min.")]
ByRule = Annotated[str | None, valued("NAME", "All findings of a law or an axe-core rule, such as color-contrast.")]
ByRoute = Annotated[str | None, valued("PATH", "All findings seen on this route alone; * stands for anything.")]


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
    listed = kept_findings(store, target, settings=_settings(config))
    found = [kept for kept in listed if not status or kept.status == spelled(status)]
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
    kept = one_finding(store, target, fingerprint, _settings(config))
    finding, evidence = kept.finding, kept.finding.evidence
    out.print(finding_row(finding.severity, finding.summary))
    facts = {
        "App": kept.target,
        "Status": f"{kept.status}; first seen {day_of(kept.first_seen_ms)}",
        "Muted": _mute(kept) if kept.status == "muted" else "",
        "Invariant": f"{finding.invariant_violated} ({finding.fingerprint})",
        "Rule": finding.rule if finding.rule != finding.invariant_violated else "",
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
    reason: Annotated[str, valued("TEXT", "Why they may stay.")],
    fingerprints: Fingerprints = None,
    invariant: ByInvariant = None,
    rule: ByRule = None,
    route: ByRoute = None,
    until: Annotated[str | None, valued("DATE|Nd", "Its last day, as 2031-01-31, or a number of days, as 30d.")] = None,
    target: Target = None,
    config: Config = None,
) -> None:
    """Keep findings from failing a run, and from being filed. A mute by rule covers later findings too."""
    from swarm.store.findings import kept_findings, one_finding, set_mute
    from swarm.store.mutes import add_mute

    if not one_line(reason):
        raise InputError("--reason is empty. Say why the finding may stay.")
    until_ms = _end_of(until) if until else None
    last_day = until_ms and day_of(until_ms - 1)
    by_rule = _by_rule(fingerprints, invariant=invariant, rule=rule, route=route, reason=reason, until=last_day)
    store = open_store(config)
    if by_rule:
        name = _only_target(store, target, config)
        before = sum(kept.status == "muted" for kept in kept_findings(store, name))
        add_mute(store, name, by_rule)
        now = sum(kept.status == "muted" for kept in kept_findings(store, name))
        covered = f"{counted(now - before, 'more finding')} now, and any that come later"
        out.print(plain(f"Muted {by_rule.selector} of {name} ({covered}): {by_rule.describe()}", limit=1000))
    # All are looked up first, so that a mistake in one changes nothing.
    for kept in [one_finding(store, target, each) for each in fingerprints or ()]:
        set_mute(store, kept, one_line(reason, 1000), until_ms)
        name = kept.finding.fingerprint
        out.print(plain(f"Muted {name}: {_mute(one_finding(store, kept.target, name))}"))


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
def unmute(
    fingerprints: Fingerprints = None,
    invariant: ByInvariant = None,
    rule: ByRule = None,
    route: ByRoute = None,
    target: Target = None,
    config: Config = None,
) -> None:
    """Let muted findings count again. Name them as they were named to `mute`."""
    from swarm.store.findings import one_finding, set_mute
    from swarm.store.mutes import remove_mute

    by_rule = _by_rule(fingerprints, invariant=invariant, rule=rule, route=route, reason="unmuted")
    store = open_store(config)
    if by_rule:
        if not remove_mute(store, name := _only_target(store, target, config), by_rule.selector):
            raise InputError(f"{name} has no mute of {by_rule.selector} in the store. See `swarm findings mutes`.")
        out.print(plain(f"Removed the mute of {by_rule.selector}."))
    for kept in [one_finding(store, target, each) for each in fingerprints or ()]:
        set_mute(store, kept, None)
        name = kept.finding.fingerprint
        if one_finding(store, kept.target, name, _settings(config)).status == "muted":
            out.print(f"{name} is still muted, by a rule. See `swarm findings mutes`.")
        else:
            out.print(f"{name} is not muted.")


@app.command()
def mutes(target: Target = None, config: Config = None) -> None:
    """List the mutes by rule, from the settings and from the store."""
    from swarm.store.mutes import stored_mutes, targets_in

    store = open_store(config)
    names = [target] if target else targets_in(store)
    found = [("the settings", each) for each in _settings(config).mutes]
    with store.reading() as connection:
        found += [(f"the store, for {name}", each) for name in names for each in stored_mutes(connection, name)]
    for source, each in found:
        out.print(plain(f"{each.selector}: {each.describe()} [in {source}]", limit=1000))
    if not found:
        out.print("There is no mute by rule.")


def _settings(config: Path | None) -> "Settings":
    from swarm.records.config import load_settings

    return load_settings(config, {}, os.environ)


def _by_rule(fingerprints: list[str] | None, **given: object) -> "Mute | None":
    from swarm.records.triage import Mute
    from swarm.records.userfiles import checked

    names_a_rule = any(given[key] for key in ("invariant", "rule", "route"))
    if names_a_rule == bool(fingerprints):
        raise InputError("Give either fingerprints, or any of --invariant, --rule and --route.")
    return checked(Mute, given, lambda key: f"--{key}") if names_a_rule else None


def _only_target(store: "Store", target: str | None, config: Path | None) -> str:
    from swarm.records.userfiles import nearest
    from swarm.store.mutes import targets_in

    names, target = targets_in(store), target or _settings(config).name
    if not names:
        raise InputError(f"{store.name} has no run yet. Run an audit first, or put the mute in swarm.yaml.")
    if target and target not in names:
        raise InputError(f"{store.name} has no app named {target!r}. {nearest(target, names)}")
    if not target and len(names) > 1:
        raise InputError(f"The store has {', '.join(names)}. Choose one with --target.")
    return target or names[0]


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
