"""`swarm demo`, from installations outside the checkout."""

import subprocess
import sys

import pytest

from tests.support.command import swarm
from tests.support.folders import RunFolder
from tests.support.installing import ROOT, is_installed_in, new_environment

pytestmark = pytest.mark.long
# Bounded by actions and not by time, so that a slow machine does the same work.
BY_ACTIONS = {"SWARM_MAX_SECONDS": "240", "SWARM_MAX_ACTIONS": "30", "SWARM_ROUNDS": "1"}


def installed(requirement, folder):
    programs = new_environment(folder)
    subprocess.run([programs / "pip", "install", "-q", "--no-deps", requirement], check=True)
    assert is_installed_in(programs)
    return str(programs / "swarm")


def test_from_a_wheel_the_demo_verifies_defects_of_many_kinds(tmp_path, out):
    subprocess.run([sys.executable, "-m", "build", "-q", "--wheel", "--outdir", tmp_path, ROOT], check=True)
    program = installed(next(tmp_path.glob("*.whl")), tmp_path / "env")
    result = swarm("demo", "--seed", 1, "--out", out, program=program, env=BY_ACTIONS)
    assert result.returncode == 0, result.stderr
    assert "\x1b" not in result.stdout
    found = {finding["invariant_violated"] for finding in RunFolder(out).verified()}
    # Which others a short run reaches depends on how its personas interleave. `make bench` scores them all.
    assert "accessible_content" in found
    assert len(found) >= 5


def test_from_a_git_url_the_clean_twin_shows_nothing(tmp_path, out):
    program = installed(f"git+file://{ROOT}", tmp_path / "env")
    result = swarm("demo", "--clean", "--seed", 1, "--out", out, program=program, env=BY_ACTIONS)
    assert result.returncode == 0, result.stderr
    folder = RunFolder(out)
    assert folder.findings == []
    assert len(folder.routes) >= 9
