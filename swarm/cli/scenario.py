"""`swarm check`, `do`, `verify`, `pw` and `status`."""

import json
import os
import sys
from typing import Annotated, Any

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
from swarm.records.base import InputError
from swarm.records.text import well_formed

MAX_CHARACTERS = 20_000
# With -P, a file in the working folder cannot stand in for one of our modules.
_HOST = (sys.executable, "-P", "-m", "swarm.cli.scenario_host")

Url = Annotated[str | None, valued("URL", "Open the session at this URL, or take it there.", "--url")]
Attach = Annotated[str | None, valued("PORT", "Use the browser that has this debugging port, or HOST:PORT.")]
Close = Annotated[bool, switch("--close", "End the session after this call.")]
AsJson = Annotated[bool, switch("--json", "Print the envelope as JSON.")]
Expected = Annotated[list[str] | None, valued("CLAIM", "An outcome to check. May be repeated. Default: the scenario")]


def check(
    context: typer.Context,
    words: Annotated[str, argument("SCENARIO", "Steps and claims, or with a model any words.")],
    expected: Expected = None,
    url: Url = None,
    attach: Attach = None,
    close: Close = False,
    as_json: AsJson = False,
    config: Config = None,
    model: ModelName = None,
    rps_cap: RpsCap = None,
    read_only: ReadOnly = None,
    allow_destructive: AllowDestructive = None,
    address: Address = None,
) -> None:
    """Go through a scenario from the current page, and check its outcomes."""
    _call(context, [words])


def do(
    context: typer.Context,
    words: Annotated[list[str], argument("INSTRUCTION...", 'Such as: click "Save"')],
    url: Url = None,
    attach: Attach = None,
    close: Close = False,
    as_json: AsJson = False,
    config: Config = None,
    model: ModelName = None,
    rps_cap: RpsCap = None,
    read_only: ReadOnly = None,
    allow_destructive: AllowDestructive = None,
    address: Address = None,
) -> None:
    """Carry out instructions on the current page, in order."""
    _call(context, words)


def verify(
    context: typer.Context,
    words: Annotated[str, argument("CLAIM", 'Such as: "Saved" is visible')],
    url: Url = None,
    attach: Attach = None,
    close: Close = False,
    as_json: AsJson = False,
    config: Config = None,
    model: ModelName = None,
    rps_cap: RpsCap = None,
    read_only: ReadOnly = None,
    address: Address = None,
) -> None:
    """Check a claim about the current page."""
    _call(context, [words])


def pw(
    context: typer.Context,
    words: Annotated[str, argument("EXPRESSION", "Such as: page.get_by_role('button', name='Save').click()")],
    url: Url = None,
    attach: Attach = None,
    close: Close = False,
    as_json: AsJson = False,
    config: Config = None,
    rps_cap: RpsCap = None,
    read_only: ReadOnly = None,
    allow_destructive: AllowDestructive = None,
    address: Address = None,
) -> None:
    """Make one Playwright call on the current page."""
    _call(context, [words])


def status(
    context: typer.Context,
    words: Annotated[str | None, argument("HASH", "An earlier call's status hash. Default: the page now")] = None,
    url: Url = None,
    attach: Attach = None,
    close: Close = False,
    as_json: AsJson = False,
    config: Config = None,
    rps_cap: RpsCap = None,
    read_only: ReadOnly = None,
    address: Address = None,
) -> None:
    """Show a page and the paths of its files. With --close, end the session."""
    _call(context, [] if words is None else [words])


def _call(context: typer.Context, words: list[str]) -> None:
    from swarm.modes.scenario import client, states
    from swarm.modes.scenario.envelope import Call, Envelope

    given, name = context.params, context.command.name
    fields = {key: given.get(key) for key in ("expected", "url", "attach", "close", "config") if given.get(key)}
    flags = flags_of(context, "words", "expected", "url", "attach", "close", "config", "as_json")
    call = Call(**_sendable({"command": name, "arguments": words, "flags": flags, "environ": {**os.environ}, **fields}))
    envelope, texts = Envelope(command=call.command), (*call.arguments, *call.expected)
    try:
        if not all(map(str.strip, texts)):
            raise InputError(f"An argument is empty. See: swarm {name} --help")
        if sum(map(len, texts)) > MAX_CHARACTERS:
            raise InputError(f"One call takes up to {MAX_CHARACTERS} characters. Split it into several.")
        if name != "status" or not words:
            envelope = client.ask(call, _HOST)
        elif fields:
            raise InputError("A hash names a page of the past. Leave it out to open, move or close the session.")
        else:
            states.recall(call.arguments[0], envelope)
    except InputError as error:
        envelope.failure = well_formed(str(error))
    print(json.dumps(envelope.model_dump(mode="json")) if given["as_json"] else envelope.as_text())
    raise typer.Exit(0 if envelope.ok else 1)


def _sendable(value: Any) -> Any:
    """Arguments and variables may hold bytes that are no text."""
    if isinstance(value, dict):
        return {well_formed(key): _sendable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_sendable(item) for item in value]
    return well_formed(str(value)) if isinstance(value, str | os.PathLike) else value
