import os
import platform
import sys
from pathlib import Path

import pytest

from swarm import api
from swarm.browser.install import install_browser
from swarm.cli.main import main


@pytest.mark.parametrize(("system", "machine", "remedy"), [("Windows", "AMD64", "WSL"), ("Darwin", "x86_64", "Intel")])
def test_a_machine_that_is_not_supported_is_told_at_once(monkeypatch, capsys, system, machine, remedy):
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "machine", lambda: machine)
    monkeypatch.setattr(sys, "argv", ["swarm", "doctor"])
    with pytest.raises(SystemExit) as ended:
        main()
    assert (ended.value.code, remedy in capsys.readouterr().err) == (2, True)
    with pytest.raises(api.InputError, match=remedy):
        api.run("no such place")


@pytest.mark.parametrize(
    ("programs", "with_deps"),
    [
        ({}, False),
        ({"apt-get": "exit 100"}, False),
        ({"apt-get": "exit 100", "sudo": "exit 1"}, False),
        # As on Ubuntu, which has apt and not Debian's package.
        ({"apt-get": "exit 100", "sudo": 'case "$*" in *update) exit 0;; esac; exit 100'}, True),
    ],
)
def test_playwright_is_asked_for_system_libraries_only_where_it_can_install_them(monkeypatch, programs, with_deps):
    for name, script in (programs | {"python": 'echo "$@" > asked'}).items():
        Path(name).write_text(f"#!/bin/sh\n{script}\n")
        Path(name).chmod(0o755)
    monkeypatch.setenv("PATH", os.getcwd())
    monkeypatch.setattr(sys, "executable", os.path.abspath("python"))
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    install_browser()
    assert Path("asked").read_text() == f"-m playwright install {'--with-deps ' * with_deps}--only-shell chromium\n"
