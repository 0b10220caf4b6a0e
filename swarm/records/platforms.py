"""The machines that swarm runs on."""

import platform

from swarm.records.base import InputError

_SUPPORTED = "swarm runs on Linux, and on macOS with Apple silicon."


def refuse_other_machines() -> None:
    if platform.system() == "Windows":
        raise InputError(f"{_SUPPORTED} On Windows, install it in WSL, or use the image of deploy/Dockerfile.")
    if (platform.system(), platform.machine()) == ("Darwin", "x86_64"):
        raise InputError(
            f"{_SUPPORTED} Ray has no build for an Intel Mac: use the image of deploy/Dockerfile. "
            "On Apple silicon, use a Python built for arm64."
        )
