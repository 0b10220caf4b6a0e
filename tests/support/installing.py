"""Environments that hold a swarm of their own."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).parents[2]


def new_environment(folder):
    """Returns its `bin`. It borrows our dependencies and our pip, and not our checkout."""
    venv.create(folder)
    (packages,) = folder.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    (pip := folder / "bin/pip").write_text(f'#!/bin/sh\nexec "{sys.executable}" -m pip --python "{folder}" "$@"\n')
    pip.chmod(0o755)
    return folder / "bin"


def is_installed_in(programs):
    script = "import actors, swarm; print(actors.__file__); print(swarm.__file__)"
    origins = subprocess.check_output([programs / "python", "-P", "-c", script], text=True).splitlines()
    return all(Path(origin).is_relative_to(programs.parent) for origin in origins)
