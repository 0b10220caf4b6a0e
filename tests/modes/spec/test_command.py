"""`swarm spec` as a user runs it, with the real @playwright/test."""

import os
import signal
import subprocess
from pathlib import Path

import pytest

from swarm.demo.server import serve_shop
from tests.support.apps import APP_PASSWORD, DJANGO_LOGIN, real_app
from tests.support.command import read_until, start_swarm, swarm

HERE = Path(__file__).parent
ROOT = Path("docs/playwright-spec-testing")


@pytest.mark.long
def test_a_feature_for_djangos_admin_is_killed_resumed_and_passes(playwright_test):
    Path("swarm.yaml").write_text(DJANGO_LOGIN + "rps_cap: 200\n")
    variables = {"APP_PASSWORD": APP_PASSWORD}
    with real_app("django-admin") as url:
        first = start_swarm("spec", HERE / "admin.feature", "--base-url", url, env=variables)
        try:
            read_until(first, "explore-app [2/2]")
        finally:
            os.killpg(first.pid, signal.SIGKILL)
            first.communicate()
        (workspace,) = ROOT.glob("*-groups-in-the-admin")
        finished = [workspace / "parsed-spec.md", *workspace.glob("exploration/*.md")]
        written = [path.stat().st_mtime_ns for path in finished]
        result = swarm("spec", "--resume", env=variables | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert result.returncode == 0 and "2 of 2 passed" in result.stdout, result.stdout
    assert "explore-app" not in result.stdout and [path.stat().st_mtime_ns for path in finished] == written
    assert "- [ ]" not in (workspace / "workspace-status.md").read_text()
    assert "gherkin" in result.stderr and "litellm" not in result.stderr
    test = Path("tests/groups-in-the-admin/adding-the-group-cafe-d-orleans.spec.ts").read_text()
    assert "secret('APP_PASSWORD')" in next(Path("tests").glob("swarm-fixtures-*.ts")).read_text()
    assert "signIn(page, settle)" in test and "fill('Café d\\'Orléans ' + unique)" in test
    kept = [path.read_text() for folder in ("docs", "tests") for path in Path(folder).rglob("*") if path.is_file()]
    assert APP_PASSWORD not in "".join([*kept, result.stdout])


def test_the_shops_test_fails_on_the_planted_defect_and_passes_on_the_twin(playwright_test):
    with serve_shop() as url:
        result = swarm("spec", HERE / "cart.feature", "--base-url", url, "--rps-cap", "200")
    assert result.returncode == 1, result.stdout
    assert 'the app disagrees with step 4 (Then I should see "Total: $36.00")' in result.stdout
    assert "FAILED" in next(ROOT.glob("*/report.md")).read_text()
    # By the command that it printed, with the config that it wrote, and without swarm.
    command = result.stdout.partition("Run them yourself: ")[2].strip()
    with serve_shop(clean=True) as twin:
        patient = f"{command.replace(url, twin)} --timeout 200000".replace("npx ", "node_modules/.bin/")
        rerun = subprocess.run(patient, shell=True, capture_output=True, text=True)
    assert rerun.returncode == 0 and "1 passed" in rerun.stdout, rerun.stdout + rerun.stderr
