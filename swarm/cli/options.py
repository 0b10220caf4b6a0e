"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer


def valued(metavar: str, text: str, *names: str) -> Any:
    # Values stay text here. Settings checks them, so that a flag, a variable and a file are held to one rule.
    return typer.Option(*names, metavar=metavar, help=text, show_default=False)


def switch(name: str, text: str) -> Any:
    return typer.Option(name, help=text, show_default=False)


def argument(metavar: str, text: str) -> Any:
    return typer.Argument(metavar=metavar, help=text, show_default=False)


def flags_of(context: typer.Context, *others: str) -> dict[str, Any]:
    """The command's parameters that are settings."""
    return {name: value for name, value in context.params.items() if name not in others}


Config = Annotated[Path | None, valued("FILE", "The settings file. Default: swarm.yaml, if it is here")]
RpsCap = Annotated[str | None, valued("N", "Most requests a second to any host, 1 to 1000. Default: 10")]
Out = Annotated[str | None, valued("DIR", "The run folder. Default: .swarm/runs/<run id>")]
MaxSeconds = Annotated[str | None, valued("S", "Bound on the whole command, start-up and report included.")]
Seed = Annotated[str | None, valued("N", "Seed of the personas' choices. Default: random")]
Watch = Annotated[bool | None, switch("--watch", "Show what each persona is doing.")]
Focus = Annotated[str | None, valued("A,B", "Routes or collections to put first, such as /orders,Customers.")]
Rounds = Annotated[str | None, valued("N", "Rounds of exploring and replaying, 1 to 10. Default: 3")]
FailOn = Annotated[str | None, valued("SEVERITY", "Exit with 3 on a verified finding this bad or worse.")]
OnlyNew = Annotated[bool | None, switch("--only-new", "Let findings that are known from earlier runs pass --fail-on.")]
OnlyRegressions = Annotated[
    bool | None,
    switch("--only-regressions", "Let all pass --fail-on but what held on the base, or on an earlier night."),
]
MaxIssues = Annotated[str | None, valued("N", "Most issues to create for an app. Default: 10")]
NoIssues = Annotated[bool | None, switch("--no-issues", "File nothing, and write no drafts.")]
NoStore = Annotated[bool | None, switch("--no-store", "Neither read nor write the store.")]
ReadOnly = Annotated[bool | None, switch("--read-only", "Send nothing but reads and the login.")]
AllowDestructive = Annotated[
    bool | None, switch("--allow-destructive", "Also delete, edit the account in use, and write to third parties.")
]
Address = Annotated[str | None, valued("HOST:PORT", "A Ray cluster to join, whose request cap is then shared.")]
ModelName = Annotated[str | None, valued("NAME", "A LiteLLM model, such as openai/my-model. Default: none", "--model")]
MetricsPort = Annotated[str | None, valued("P", "Serve Prometheus metrics on this port.")]
MetricsHost = Annotated[str | None, valued("H", "The address to serve them on. Default: 127.0.0.1")]
Pushgateway = Annotated[str | None, valued("URL", "Push the metrics to this Pushgateway.")]
Resume = Annotated[
    str | None, valued("[ID]", "Continue from the last barrier. Give an id or a folder; default: the last")
]
