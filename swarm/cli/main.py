"""The `swarm` command. Commands import what they need when they run, so that `--help` is quick."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from swarm.cli import (
    audit,
    canary,
    compare,
    demo,
    doctor,
    findings,
    fleet,
    init,
    login,
    persona,
    replay,
    report,
    roleplay,
    run,
    scenario,
    schema,
    spec,
    store,
)
from swarm.cli.map import map_
from swarm.cli.terminal import complain
from swarm.records.base import InputError, our_failure
from swarm.records.platforms import refuse_other_machines

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for command in (run.run, fleet.fleet, persona.pair, replay.replay, report.report, demo.demo, doctor.doctor, init.init):
    app.command()(command)
app.command()(compare.compare)
app.command("map")(map_)
app.command()(schema.schema)
app.command()(login.login)
app.command()(roleplay.roleplay)
app.command()(spec.spec)
app.command(cls=canary.Command)(canary.canary)
for question in (scenario.check, scenario.do, scenario.verify, scenario.pw, scenario.status):
    app.command()(question)
app.add_typer(persona.app, name="persona")
app.add_typer(audit.app, name="audit")
app.add_typer(findings.app, name="findings")
app.add_typer(store.app, name="store")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"swarm {version('persona-swarm')}")
        raise typer.Exit


@app.callback()
def _swarm(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    """Audit a running web app with a swarm of personas."""


def _with_resume_value(arguments: list[str]) -> list[str]:
    """Typer has no option whose value may be left out."""
    following = [*arguments[1:], "-"]
    return [
        "--resume=last" if argument == "--resume" and after.startswith("-") else argument
        for argument, after in zip(arguments, following, strict=False)
    ]


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        refuse_other_machines()
        app(_with_resume_value(sys.argv[1:]), prog_name="swarm")
    except InputError as error:
        complain(str(error))
        sys.exit(2)
    except Exception as error:
        # Python would exit with 1, which from these commands means that the cap was breached.
        if sys.argv[1:2] not in (["run"], ["compare"], ["fleet"], ["demo"]) or sys.flags.dev_mode:
            raise
        complain(our_failure(error), "Could not audit")
        sys.exit(4)
