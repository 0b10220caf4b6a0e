"""`swarm roleplay`."""

import asyncio
import os
from pathlib import Path
from typing import Annotated

import typer

from swarm.cli.options import Config, ModelName, argument
from swarm.cli.questions import ask, tell
from swarm.records.console import Console

_EXIT_CODES = {"pass": 0, "fail": 1, "incomplete": 4}


def roleplay(
    profile: Annotated[str, argument("PROFILE", "A profile in docs/agent-profiles/, or the name of a skill.")] = "",
    model: ModelName = None,
    config: Config = None,
) -> None:
    """Test a SKILL.md against a simulated user. Exit 0: pass; 1: fail; 4: the role-play did not finish."""
    from swarm.modes.roleplay.run import try_skill
    from swarm.records.config import load_settings
    from swarm.rounds.solo import own_asker

    asker = own_asker(load_settings(config, {"model": model}, os.environ))
    verdict = asyncio.run(try_skill(Path.cwd(), profile, asker, Console(tell, ask)))
    raise typer.Exit(_EXIT_CODES[verdict])
