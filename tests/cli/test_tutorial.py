"""The tutorial's commands, as it shows them, in one shell and on the real app."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys

import pytest
from playwright.async_api import expect

from tests.support.folders import RunFolder
from tests.support.installing import ROOT
from tests.support.reports import SIZES, opened
from tests.support.site import closed_port_url

# `make` must not install the copy into the environment that runs the tests.
PROLOGUE = 'set -e\nmake() { env -u MAKEFLAGS -u ARGS make --old-file .venv/installed "$@"; }\n'


def script():
    """A line must succeed, unless its comment gives other exit codes."""
    text = "".join(re.findall(r"(?s)```sh\n(.*?)```", (ROOT / "docs/tutorial.md").read_text()))
    for port in ("8000", "8001"):
        text = text.replace(port, closed_port_url().rpartition(":")[2])

    def with_its_codes(line):
        codes = "|".join(re.findall(r"\d+", line[2]))
        return f"code=0; {line[1]} || code=$?; [[ $code =~ ^({codes})$ ]]"

    # The later audits need only show that their commands work.
    text = text.replace("swarm findings mute", "export SWARM_MAX_SECONDS=60\nswarm findings mute")
    return PROLOGUE + re.sub(r"(?m)^(.*)# exits with (.*)$", with_its_codes, text)


@pytest.mark.long
@pytest.mark.timeout(1500)
async def test_it_leads_to_a_failing_test_for_a_real_bug(browser, tmp_path):
    checkout = shutil.copytree(ROOT, tmp_path / "swarm", ignore=shutil.ignore_patterns(".*", "__pycache__"))
    (checkout / ".venv").symlink_to(sys.prefix)
    with (log := tmp_path / "log").open("w") as output:
        shell = subprocess.Popen(["bash", "-c", script()], cwd=checkout, stdout=output, stderr=output, process_group=0)
        try:
            assert shell.wait() == 0, log.read_text()
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGTERM)
    assert re.search(r"(?s)AssertionError.*1 failed.*1 passed", log.read_text())

    folder = tmp_path / "bookshop-audit"
    assert (folder / "latest/report.html").exists()
    lost = next(f for f in RunFolder(folder / "first").verified("state_persists") if "› Genres" in f["summary"])
    for size in SIZES:
        async with opened(browser, folder / "first", size) as page:
            await expect(page.locator(".answers")).to_contain_text("Yes: ")
            await (finding := page.locator(f"#f-{lost['fingerprint']}")).locator("summary").first.click()
            await expect(finding.get_by_alt_text("The page, as read back")).to_be_visible()
            await expect(finding.locator(".frame:visible")).to_contain_text(
                re.compile("genres = .*genres = ", re.DOTALL)
            )
