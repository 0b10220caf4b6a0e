"""Starts the third-party apps of tests/apps/."""

import contextlib
import hashlib
import os
import shlex
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest
from filelock import FileLock

from tests.support.site import closed_port_url

DJANGO_LOGIN = "login: {url: /admin/login/, accounts: [{username: swarm, password_env: APP_PASSWORD}]}\n"
APP_PASSWORD = "swarm-pass-1"
OTHER_PASSWORD = "swarm-pass-2"
_INSTALL_SECONDS = 200


def lacking(reason):
    """A missing service is a loud skip for a developer, and a failure in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@contextlib.contextmanager
def real_app(name, variables=None, seconds=_INSTALL_SECONDS):
    url = closed_port_url()
    port = int(url.rpartition(":")[2])
    script = Path(__file__).parent.parent / "apps" / f"{name}.sh"
    with tempfile.TemporaryFile("w+") as log:
        app = subprocess.Popen(
            ["bash", script, str(port)],
            stdout=log,
            stderr=log,
            env={"PYTHON": sys.executable} | os.environ | (variables or {}),
            start_new_session=True,
        )
        try:
            give_up = time.monotonic() + seconds
            while not _listens(port):
                if app.poll() is not None or time.monotonic() > give_up:
                    log.seek(0)
                    lacking(f"{name} did not start: {log.read()[-2000:]}")
                time.sleep(0.2)
            yield url
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(app.pid, signal.SIGKILL)
            app.wait()


def from_npm(package, path):
    """One file of a published package."""
    return _fetched(package, f"package/{path}", 'tar xzf "$(npm pack --silent "$0")" "$1"')


def npm_installed(package):
    """A node_modules folder that holds the package."""
    install = 'npm install --prefix . --silent --no-audit --no-fund --ignore-scripts "$0" && touch "$1"'
    return _fetched(package, "node_modules/.installed", install).parent


def npm_project(manifest):
    """A node_modules folder that holds what a package.json asks for."""
    name = f"project-{hashlib.sha256(manifest.read_bytes()).hexdigest()[:12]}"
    options = "--silent --no-audit --no-fund --no-package-lock --legacy-peer-deps"
    install = f'cp {shlex.quote(str(manifest))} package.json && npm install {options} && touch "$1"'
    return _fetched(name, "node_modules/.installed", install).parent


def from_debian(package, program):
    """Unpacked and not installed, since installing starts a server that listens on every interface."""
    return _fetched(package, f"usr/bin/{program}", 'apt-get -qq download "$0" && dpkg --extract ./*.deb .')


def from_conda_forge(package, program):
    return _fetched(package, f"env/bin/{program}", 'micromamba create -q -y -p "$PWD/env" -c conda-forge "$0"')


def _fetched(package, path, script):
    cache = Path(tempfile.gettempdir(), "swarm-apps", "packages", package.replace("/", "-"))
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "lock"):
        if not (cache / path).exists() and subprocess.run(["sh", "-c", script, package, path], cwd=cache).returncode:
            lacking(f"{package} could not be fetched")
    return cache / path


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
