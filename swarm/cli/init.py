"""`swarm init`."""

from importlib.resources import files
from pathlib import Path

from swarm.cli.terminal import out
from swarm.records.base import InputError


def init() -> None:
    """Write a commented swarm.yaml here."""
    from swarm.records.config import find_config

    if existing := find_config(None, {}):
        raise InputError(f"{existing} already exists. Edit it, or move it away first.")
    try:
        Path("swarm.yaml").write_bytes((files("swarm.cli") / "swarm.yaml").read_bytes())
    except OSError as error:
        raise InputError(f"Cannot write swarm.yaml: {error.strerror}. Run this in a folder of your own.") from None
    out.print("Wrote swarm.yaml. Set what you need, then: swarm run URL")
