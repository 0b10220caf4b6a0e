"""`swarm spec`."""

import asyncio
from typing import Annotated

import typer

from swarm.cli.options import (
    Address,
    AllowDestructive,
    Config,
    ModelName,
    ReadOnly,
    RpsCap,
    argument,
    flags_of,
    switch,
    valued,
)
from swarm.cli.questions import ask, tell
from swarm.records.base import CouldNotAudit, InputError
from swarm.records.console import Console


def spec(
    context: typer.Context,
    source: Annotated[str, argument("SPEC", "A .feature file, a file of plain English, or the text itself.")] = "",
    url: Annotated[
        str | None, valued("URL", "The app. Default: baseURL in the Playwright config", "--base-url", "--url")
    ] = None,
    pytest: Annotated[bool, switch("--pytest", "Write tests for pytest, and not for @playwright/test.")] = False,
    resume: Annotated[str | None, valued("[ID]", "Continue a workspace. Default: the last")] = None,
    stage: Annotated[str | None, valued("NAME", "With --resume: run this pending stage alone.")] = None,
    answer: Annotated[list[str] | None, valued("TEXT", "With --resume: answers the next open question.")] = None,
    config: Config = None,
    model: ModelName = None,
    rps_cap: RpsCap = None,
    read_only: ReadOnly = None,
    allow_destructive: AllowDestructive = None,
    address: Address = None,
) -> None:
    """Turn a spec into Playwright tests. Exit 0: they pass; 1: one fails; 4: stopped, and can be resumed."""
    if bool(source) == bool(resume):
        raise InputError(
            "Give a spec, as in: swarm spec cart.feature --base-url localhost:3000; or give --resume alone."
        )
    if source and (stage or answer):
        raise InputError("--stage and --answer go with --resume.")
    if resume and pytest:
        raise InputError("A workspace keeps the runner that it began with. Leave out --pytest, or start from the spec.")
    from swarm.api import _limiter
    from swarm.modes.spec import start
    from swarm.modes.spec.job import Job
    from swarm.modes.spec.pipeline import STOPPED, run_pipeline
    from swarm.rounds.solo import own_asker

    flags = flags_of(context, "source", "url", "pytest", "resume", "stage", "answer")
    console = Console(tell, ask)
    try:
        if resume:
            workspace, run = start.resumed_workspace(resume, url, flags, console)
        else:
            workspace, run = start.new_workspace(source, url, "pytest" if pytest else "playwright", flags)
        only = start.chosen_task(workspace, stage) if stage else None
        with _limiter(run.settings.address) as limiter:
            job = Job(workspace, run, own_asker(run.settings, run.secrets), console, limiter)
            start.take_answers(job, answer or ())
            code = asyncio.run(run_pipeline(job, only))
    except OSError as error:
        raise InputError(f"Cannot use {error.filename}: {error.strerror}. Work in a folder of your own.") from None
    except CouldNotAudit as error:
        tell(f"Stopped: {error}")
        code = STOPPED
    except KeyboardInterrupt:
        tell("Interrupted. Continue with: swarm spec --resume")
        code = STOPPED
    raise typer.Exit(code)
