"""Runs exported tests as their user would: with pytest-playwright, and with swarm out of reach."""

import os
import re
import shutil
import subprocess
import sys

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
