"""Runs the installed `swarm` command as a user would."""

import os
import subprocess
import sys
from pathlib import Path

from typer.testing import CliRunner

from swarm.cli.main import app

SWARM = str(Path(sys.executable).with_name("swarm"))


def start_swarm(*arguments, env=None, program=SWARM):
    return subprocess.Popen(
        [program, *map(str, arguments)],
        env=os.environ | (env or {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )


def finish(process, seconds=560):
    try:
        stdout, stderr = process.communicate(timeout=seconds)
    finally:
        process.terminate()
    assert "Traceback" not in stdout + stderr, stderr
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


def swarm(*arguments, **options):
    return finish(start_swarm(*arguments, **options))


def read_until(process, text):
    for line in process.stdout:
        if text in line:
            return
    raise AssertionError(f"swarm ended without printing {text!r}: {process.stderr.read()}")


def in_process(*arguments):
    """What a command that starts no browser prints. Its errors are raised."""
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout
