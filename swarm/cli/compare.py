"""`swarm compare`."""

import inspect
from typing import Annotated, Any

import typer

from swarm.cli import options
from swarm.cli.options import argument, valued
from swarm.cli.run import audit, run
from swarm.records.base import InputError


def _own_parameters(
    context: typer.Context,
    base: Annotated[str, argument("BASE_URL", "The build before the change.")] = "",
    head: Annotated[str, argument("HEAD_URL", "The build with the change, on the same data.")] = "",
    ignore: Annotated[list[str] | None, valued("REGEX", "Texts, fields, columns or addresses not to compare.")] = None,
) -> None:
    """Those that come before the flags of `swarm run`."""


def compare(context: typer.Context, base: str, head: str, **given: Any) -> None:
    """Say what a change broke or altered, with the old build as the oracle. It writes to both."""
    flags = options.flags_of(context, "base", "head", "config", "resume")
    if not ((base and head) or given["resume"]):
        raise InputError("Give both builds, the old one first, as in: swarm compare localhost:3000 localhost:3001")
    raise typer.Exit(audit(head, given["config"], flags | {"ignore": flags["ignore"] or None}, given["resume"], base))


_PARAMETERS = [
    *inspect.signature(_own_parameters).parameters.values(),
    *(each for each in inspect.signature(run).parameters.values() if each.name not in ("context", "url")),
]
# Typer reads a command's flags from these, so that the two commands cannot drift apart.
vars(compare)["__signature__"] = inspect.Signature(_PARAMETERS)
compare.__annotations__ = {each.name: each.annotation for each in _PARAMETERS}
