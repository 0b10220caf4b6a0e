"""The README's commands, as it shows them, in a copy of the checkout."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.folders import RunFolder
from tests.support.installing import ROOT, is_installed_in, new_environment

# Runs are kept short, and `make test` runs one file.
BRIEFLY = {
    "SWARM_PERSONA": "power_user",
    "SWARM_ROUNDS": "1",
    "SWARM_MAX_ACTIONS": "2",
    "PYTEST_ADDOPTS": "tests/records/test_urls.py --maxprocesses 1",
}


@pytest.mark.xdist_group("whole runs")
def test_each_command_works_in_its_turn(serve, tmp_path):
    site = serve({"/": "<p>Hello, undefined</p>"})
    checkout = shutil.copytree(ROOT, tmp_path / "checkout", ignore=shutil.ignore_patterns(".*", "__pycache__"))
    (checkout / ".venv").symlink_to(sys.prefix)
    programs = new_environment(tmp_path / "env")
    # `make` must not install this copy into the environment that runs the tests.
    environment = os.environ | BRIEFLY | {"PATH": f"{programs}:{os.environ['PATH']}"}
    prologue = 'make() { env -u MAKEFLAGS -u ARGS make --old-file .venv/installed "$@"; }'
    printed = {}
    for block in re.findall(r"(?s)```sh\n(.*?)```", (ROOT / "README.md").read_text()):
        for line in block.splitlines():
            script = f"{prologue}\n{line.replace('http://localhost:3000', site.url)}"
            done = subprocess.run(["bash", "-c", script], cwd=checkout, env=environment, capture_output=True, text=True)
            assert done.returncode == (3 if "--fail-on" in line else 0), f"{line}\n{done.stdout}{done.stderr}"
            printed[" ".join(line.split()[:2])] = done.stdout
    assert is_installed_in(programs)
    runs = [RunFolder(folder) for folder in (checkout / ".swarm/runs").iterdir()]
    assert [run.summary["status"] for run in runs] == ["done"] * 3
    assert " passed" in printed["make test"]
    assert all("undefined" in printed[command] for command in ("make run", "swarm run", "swarm findings"))


def test_each_link_between_the_docs_leads_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = Path(page.parent, path or page)
            assert target.is_file(), f"{page.name}: {path}"
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower()) if anchor else []
            anchors = [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
            assert not anchor or anchor in anchors, f"{page.name}: {path}#{anchor}"
