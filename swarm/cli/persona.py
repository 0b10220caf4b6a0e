"""`swarm persona` and `swarm pair`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from swarm.cli import options
from swarm.cli.options import Config, argument, switch, valued
from swarm.cli.store import open_store
from swarm.cli.terminal import complain, err, out, plain
from swarm.records.base import InputError

if TYPE_CHECKING:
    from swarm.modes.persona.run import Request

app = typer.Typer(no_args_is_help=True, help="Send one described person through an app, with a goal.")
_WHO = "A registered name, or a description."
Url = Annotated[str, argument("URL", "Where the app starts. Default: PERSONA_TEST_APP_URL")]
Focus = Annotated[str, argument("FOCUS", "What to look at, such as checkout.")]
Device = Annotated[
    str | None, valued("NAME", "mobile-small, mobile, tablet, desktop or desktop-large. Default: by the description")
]
Steps = Annotated[int, valued("N", "The most steps that a session may take, up to 50.")]
NoCorrelate = Annotated[bool, switch("--no-correlate", "Do not compare the findings with imported code audits.")]
Repo = Annotated[
    str | None, valued("OWNER/NAME", "The app's repository. Default: PERSONA_TEST_REPO_NAME, or git's origin")
]


@app.command()
def add(
    name: Annotated[str, argument("NAME", "What to call the persona.")],
    description: Annotated[str, argument("DESCRIPTION", "Who they are, and on what device.")],
    url: Url = "",
    app_name: Annotated[str, argument("APP", "The app's name.")] = "",
    notes: Annotated[str, valued("TEXT", "Notes for yourself.")] = "",
    repo: Repo = None,
    config: Config = None,
) -> None:
    """Register a persona for an app, or update it."""
    from swarm.modes.persona.repo import repo_name
    from swarm.modes.persona.run import app_url, stored_url, typed_text
    from swarm.store.personas import Registered, register

    persona = Registered(
        name=typed_text(name, "name"),
        description=typed_text(description, "description"),
        app_url=stored_url(app_url(url, os.environ)),
        app_name=typed_text(app_name, "app's name") or None,
        notes=typed_text(notes, "note") or None,
        repo_name=repo_name(repo or "") or None,
    )
    if not (0 < len(persona.name) <= 100 and persona.description):
        raise InputError("Give a name of up to 100 characters, and a description.")
    did = "Added" if register(open_store(config), persona) else "Updated"
    out.print(plain(f"{did} {persona.name} for {persona.app_url}"))


@app.command("list")
def list_(
    url: Annotated[str, argument("URL", "One app. Default: PERSONA_TEST_APP_URL, or all")] = "", config: Config = None
) -> None:
    """List the personas, and suggest which to test next."""
    from swarm.modes.persona.report import render_roster
    from swarm.modes.persona.run import app_url, stored_url
    from swarm.store.personas import roster

    url = url or os.environ.get("PERSONA_TEST_APP_URL", "")
    found = roster(open_store(config), url and stored_url(app_url(url, os.environ)))
    out.print(render_roster(found) if found else "No personas. Add one: swarm persona add NAME DESCRIPTION URL")


@app.command()
def history(url: Url = "", config: Config = None) -> None:
    """Show an app's last sessions, and the findings that keep coming back."""
    from swarm.modes.persona.report import render_history
    from swarm.modes.persona.run import app_url, stored_url
    from swarm.store.personas import sessions_at

    url = stored_url(app_url(url, os.environ))
    reports = sessions_at(open_store(config), url)
    out.print(render_history(url, reports) if reports else plain(f"No sessions on {url}. Run: swarm persona test"))


@app.command("test")
def test_(
    context: typer.Context,
    who: Annotated[str, argument("PERSONA", _WHO)],
    url: Url = "",
    focus: Focus = "",
    device: Device = None,
    steps: Steps = 12,
    model: options.ModelName = None,
    config: Config = None,
    out: options.Out = None,
    rps_cap: options.RpsCap = None,
    seed: options.Seed = None,
    no_store: options.NoStore = None,
    no_correlate: NoCorrelate = False,
    read_only: options.ReadOnly = None,
    allow_destructive: options.AllowDestructive = None,
    address: options.Address = None,
) -> None:
    """Run one session. Personas submit forms, so use a staging app."""
    from swarm.modes.persona.run import Request

    _run_sessions(Request([who], url, focus, device, not no_correlate, steps), config, _flags(context))


def pair(
    context: typer.Context,
    a: Annotated[str, argument("A", _WHO)],
    b: Annotated[str, argument("B", _WHO)],
    url: Url = "",
    focus: Focus = "",
    device: Device = None,
    steps: Steps = 12,
    model: options.ModelName = None,
    config: Config = None,
    out: options.Out = None,
    rps_cap: options.RpsCap = None,
    seed: options.Seed = None,
    no_store: options.NoStore = None,
    no_correlate: NoCorrelate = False,
    read_only: options.ReadOnly = None,
    allow_destructive: options.AllowDestructive = None,
    address: options.Address = None,
) -> None:
    """Run two personas' sessions, and compare what they found."""
    from swarm.modes.persona.run import Request

    _run_sessions(Request([a, b], url, focus, device, not no_correlate, steps), config, _flags(context))


def _flags(context: typer.Context) -> dict[str, Any]:
    return options.flags_of(context, "who", "a", "b", "url", "focus", "device", "steps", "config", "no_correlate")


def _run_sessions(request: "Request", config: Path | None, flags: dict[str, Any]) -> None:
    from swarm.api import _run_personas
    from swarm.findings.ledger import Ledger
    from swarm.modes.persona.run import PersonaRun
    from swarm.records.events import Event, PhaseStarted, StepTaken

    def show(event: Event, _: Ledger) -> None:
        if isinstance(event, StepTaken):
            err.print(plain(f"{event.persona}: {event.action}", "dim", 120))
        elif isinstance(event, PhaseStarted) and event.phase == "verify":
            err.print(plain("Replaying what was found", "dim"))

    persona_run = PersonaRun(request, config, flags, os.environ)
    text, warnings, ending, exit_code = _run_personas(persona_run, show)
    out.print(text)
    for warning in warnings:
        out.print(plain(warning, "yellow", 1000))
    out.print(plain(f"Folder: {persona_run.audit.run.folder}", limit=1000))
    if ending.outcome != "done":
        complain(ending.reason, "Interrupted" if ending.outcome == "interrupted" else "Could not test")
    raise typer.Exit(exit_code)
