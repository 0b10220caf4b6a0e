"""`swarm demo`, from installations outside the checkout."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from tests.support.command import swarm
from tests.support.folders import RunFolder

ROOT = Path(__file__).parents[2]
# Bounded by actions and not by time, so that a slow machine does the same work.
BY_ACTIONS = {"SWARM_MAX_SECONDS": "240", "SWARM_MAX_ACTIONS": "30", "SWARM_ROUNDS": "1"}


def installed(requirement, folder):
    """A new environment with swarm from `requirement`. It borrows our dependencies, and not our checkout."""
    venv.create(folder)
    python = folder / "bin/python"
    subprocess.run(
        [sys.executable, "-m", "pip", "--python", python, "install", "-q", "--no-deps", requirement], check=True
    )
    (packages,) = folder.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    origin = subprocess.check_output(
        [python, "-c", "import actors, swarm; print(actors.__file__, swarm.__file__)"], text=True
    )
    assert [path.startswith(str(packages)) for path in origin.split()] == [True, True]
    return str(folder / "bin/swarm")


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
