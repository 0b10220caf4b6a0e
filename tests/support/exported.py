"""Runs exported tests as their user would: with pytest-playwright, and with swarm out of reach."""

import json
import os
import re
import shutil
import subprocess
import sys

from swarm.proof.typescript.suite import shared_files, spec_of
from tests.support.apps import npm_installed

_PLUGINS = ("-p", "playwright", "-p", "no:cacheprovider")
_NO_OTHER_PLUGINS = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}


def outcomes(repro, base_url, environ=None):
    """The outcome of each test by its invariant and fingerprint; a failure counts only if it is the finding's."""
    (repro / "conftest.py").write_text("import sys\nsys.modules['swarm'] = sys.modules['actors'] = None\n")
    browser = os.environ.get("SWARM_BROWSER") or shutil.which("chromium-headless-shell") or shutil.which("chromium")
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-v", "--tb=line", *_PLUGINS, "--base-url", base_url, repro],
        env=os.environ | _NO_OTHER_PLUGINS | (environ or {}) | ({"BROWSER_PATH": browser} if browser else {}),
        capture_output=True,
        text=True,
    )
    found = dict(re.findall(r"::test_(\w+)(?:\[chromium\])? (PASSED|FAILED|ERROR)", result.stdout))
    assert found, result.stdout
    assert not re.search(r"playwright\._impl|cannot tell|login failed|NameError", result.stdout), result.stdout
    return found


def typescript_outcomes(repro, base_url, environ=None):
    """The same under `npx playwright test`, by the name of each test's file."""
    if not (modules := repro / "node_modules").exists():
        modules.symlink_to(npm_installed("@playwright/test@1.66"))
    if any("py.axe" in spec.read_text() for spec in repro.glob("*.spec.ts")):
        # Node looks in the folder above too.
        (above := repro.parent / "node_modules").unlink(missing_ok=True)
        above.symlink_to(npm_installed("@axe-core/playwright@4"))
    browser = os.environ.get("SWARM_BROWSER") or shutil.which("chromium-headless-shell") or shutil.which("chromium")
    result = subprocess.run(
        ["npx", "--no", "playwright", "test", "--reporter=json", "--workers=1"],
        cwd=repro,
        env=os.environ | (environ or {}) | {"BASE_URL": base_url} | ({"BROWSER_PATH": browser} if browser else {}),
        capture_output=True,
        text=True,
    )
    report = json.loads(result.stdout)
    assert not report["errors"], report["errors"]
    found = {}
    for suite in report["suites"]:
        (ran,) = suite["specs"][0]["tests"][0]["results"]
        message = ran.get("error", {}).get("message", "")
        finding = re.search(r"const FINDING = '([^\\']*)", (repro / suite["file"]).read_text())[1]
        assert not message or finding in message, message
        found[suite["file"].removesuffix(".spec.ts")] = ran["status"].upper()
    return found


RUNNERS = {"python": outcomes, "typescript": typescript_outcomes}


def in_both_languages(folder, tests):
    """Writes exported tests, and returns the folder of each language."""
    (python := folder / "python").mkdir()
    (typescript := folder / "typescript").mkdir()
    for number, test in enumerate(tests):
        (python / f"test_{number}.py").write_text(test)
        (typescript / f"{number}.spec.ts").write_text(spec_of(test))
    for name, text in shared_files(tests).items():
        (typescript / name).write_text(text)
    return {"python": python, "typescript": typescript}
