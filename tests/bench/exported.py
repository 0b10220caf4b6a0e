"""Runs each exported test on a freshly started faulty app of its own, and on a clean twin."""

import shutil
import statistics
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.support.exported import outcomes

# The tests spend most of their time waiting.
_AT_ONCE = 4


def _problem(job):
    app, test, clean = job
    with tempfile.TemporaryDirectory() as folder, app.serve(clean=clean) as url:
        shutil.copy(test, folder)
        try:
            (outcome,) = outcomes(Path(folder), url, app.environ).values()
        except AssertionError:
            outcome = "broke off"
    return outcome != ("PASSED" if clean else "FAILED") and f"{test} on the {'twin' if clean else 'app'}: {outcome}"


def check_exported_tests(findings, at_once=_AT_ONCE):
    """Each of `findings` is an app, a run on it, and a finding of that run."""
    if not findings:
        return
    files = [(app, run.path / finding["repro_test"]) for app, run, finding in findings]
    # Seeds often give the very same test.
    tests = list({(app.name, file.read_text()): (app, file) for app, file in files}.values())
    print(f"{len(files)} exported tests, {len(tests)} of them distinct.")
    with ThreadPoolExecutor(at_once) as pool:
        for clean, wanted in ((False, "fail on a fresh faulty app"), (True, "pass on the twin")):
            problems = list(filter(None, pool.map(_problem, [(*test, clean) for test in tests])))
            print(f"{len(tests) - len(problems)} of {len(tests)} {wanted}.", *problems, sep="\n", flush=True)
    steps = statistics.median(len(finding["evidence"]["repro_steps"]) for *_, finding in findings)
    print(f"Median steps after the login: {steps:g}.")
