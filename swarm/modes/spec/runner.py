"""Running generated tests with the real @playwright/test or pytest, through the gate and so under the cap."""

import asyncio
import contextlib
import importlib.util
import json
import os
import re
import shutil
import signal
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urljoin, urlsplit
from xml.etree import ElementTree

from swarm.gate.serving import open_lane
from swarm.modes.spec.documents import Result, Runner
from swarm.modes.spec.job import Job
from swarm.modes.spec.source import rendered, step_at
from swarm.modes.spec.workspace import read_output
from swarm.records.base import CouldNotAudit, InputError
from swarm.records.text import one_line

# Longer than Playwright's own, as requests queue at the gate.
_ASSERTION_MS, _ACTION_MS, _TEST_MS = 10_000, 30_000, 300_000
_COLOURS = re.compile(r"\x1b\[[\d;]*m")


def runner_command(runner: Runner) -> list[str]:
    """Raises InputError if it is not installed."""
    if runner == "pytest":
        if importlib.util.find_spec("pytest_playwright"):
            return [sys.executable, "-m", "pytest"]
        if program := shutil.which("pytest"):
            return [program]
        raise InputError("pytest is not installed. Run: pip install pytest-playwright")
    scripts = [folder / "node_modules/@playwright/test/cli.js" for folder in (Path.cwd(), *Path.cwd().parents)]
    script, node = next(filter(Path.is_file, scripts), None), shutil.which("node")
    if not (script and node):
        raise InputError(
            f"{'@playwright/test' if node else 'Node.js'} is not installed here. "
            "Run: npm install --save-dev @playwright/test, or get Python tests with --pytest."
        )
    return [node, str(script), "test"]


async def run_tests(job: Job, slugs: Sequence[str]) -> dict[str, Result]:
    files = {slug: Path(job.plan.files[slug]) for slug in slugs}
    if gone := next((path for path in files.values() if not path.is_file()), None):
        raise InputError(f"{gone} is gone. Restore it, or untick its generate-tests line in workspace-status.md.")
    for slug, path in files.items():
        _check_allowed(job, slug, path)
    await job.reset()
    run, gate = job.run, (await job.chromium()).gate
    # A runner's own files hold what was typed, passwords too, and are not kept.
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        async with open_lane(gate, "tests") as lane:
            lane.may_delete = any(job.exploration(slug).deletes for slug in slugs)
            login = urljoin(run.url, run.settings.login.url or "")
            if run.credentials.password and (run.settings.read_only or gate.scope.off_limits(login)):
                lane.login_paths = {urlsplit(login).path}
            arguments = _pytest if job.workspace.runner == "pytest" else _playwright
            output = await _execute(job, scratch, arguments(job, scratch, list(files.values()), lane.address))
        try:
            cases = list(ElementTree.parse(scratch / "junit.xml").iter("testcase"))
        except (OSError, ElementTree.ParseError):
            cases = []
    results = {}
    for slug, path in files.items():
        names = (path.as_posix(), ".".join(path.with_suffix("").parts))
        if not (own := [case for case in cases if case.get("classname", "").replace("\\", "/") in names]):
            raise CouldNotAudit(f"{path} was not run. The runner said: {one_line(job.masked(output)[-600:], 600)}")
        results[slug] = _result(job, path, own)
    return results


def _check_allowed(job: Job, slug: str, path: Path) -> None:
    """No guard reads a test's controls, so it runs only under rules that are as free as those it was explored under."""
    exploration, settings = job.exploration(slug), job.run.settings
    if exploration.allowed_destructive and not settings.allow_destructive:
        raise CouldNotAudit(f"{path} was explored with --allow-destructive. Give that flag again to run it.")
    if settings.read_only and any(move.action and move.action.wrote for move in exploration.moves):
        raise CouldNotAudit(f"{path} writes to the app, and this workspace is now read-only. Start anew from the spec.")


def _playwright(job: Job, scratch: Path, files: list[Path], proxy: str) -> list[str]:
    config = {
        "testDir": str(Path.cwd()),
        "testMatch": [f"**/{path.as_posix()}" for path in files],
        "respectGitIgnore": False,
        "outputDir": str(scratch / "results"),
        "reporter": [["junit", {"outputFile": str(scratch / "junit.xml")}], ["line"]],
        # One at a time, as they may share data.
        "workers": 1,
        "timeout": _TEST_MS,
        "expect": {"timeout": _ASSERTION_MS},
        "use": {
            "baseURL": job.run.url,
            "actionTimeout": _ACTION_MS,
            "proxy": {"server": proxy, "bypass": "<-loopback>"},
            # The certificate is the gate's, which checks the app's.
            "ignoreHTTPSErrors": True,
        },
    }
    browser = "config.use.launchOptions = { executablePath: process.env.BROWSER_PATH };"
    (scratch / "config.cjs").write_text(f"const config = module.exports = {json.dumps(config)};\n{browser}\n")
    return [f"--config={scratch / 'config.cjs'}"]


def _pytest(job: Job, scratch: Path, files: list[Path], proxy: str) -> list[str]:
    (scratch / "swarm_gate.py").write_text(rendered("gate_plugin.py.j2", proxy=proxy, timeout=_ASSERTION_MS))
    (scratch / "pytest.ini").write_text("[pytest]\n")
    return [
        *("-p", "playwright", "-p", "swarm_gate", "-p", "no:cacheprovider", "--noconftest", "--tb=short"),
        *("-c", str(scratch / "pytest.ini"), f"--rootdir={Path.cwd()}", "--import-mode=importlib"),
        *(f"--output={scratch / 'results'}", f"--junitxml={scratch / 'junit.xml'}", f"--base-url={job.run.url}"),
        *map(str, files),
    ]


async def _execute(job: Job, scratch: Path, arguments: list[str]) -> str:
    state = job.run.settings.login.storage_state
    # A test imports the fixtures beside it.
    folders = [Path(path).parent.absolute() for path in job.plan.files.values()]
    variables = {
        "BROWSER_PATH": await job.browser_path(),
        "STORAGE_STATE": str(state.absolute()) if state else "",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "PYTEST_ADDOPTS": "",
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONPATH": os.pathsep.join(dict.fromkeys(map(str, (scratch, *folders)))),
    }
    process = await asyncio.create_subprocess_exec(
        *runner_command(job.workspace.runner),
        *arguments,
        env=os.environ | job.secrets | variables,
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        output, _ = await process.communicate()
    finally:
        # On this signal, either runner closes its browser.
        with contextlib.suppress(ProcessLookupError):
            process.send_signal(signal.SIGINT)
        await process.wait()
    return _COLOURS.sub("", output.decode(errors="replace"))


def _result(job: Job, path: Path, cases: list[ElementTree.Element]) -> Result:
    """A test that was skipped has not passed."""
    problem = next((each for case in cases for each in case if each.tag in ("failure", "error", "skipped")), None)
    if problem is None:
        return Result()
    source, trace = read_output(path), problem.text or ""
    steps = (step_at(source, int(line)) for line in re.findall(rf"{re.escape(path.name)}:(\d+)", trace))
    told = re.search(r"^\s*\w*Error: .*?(?=\n\s*(?:Call log|>? *\d+ \||at )|\Z)", trace, re.MULTILINE | re.DOTALL)
    message = told[0] if told else problem.get("message", "").partition("Call log")[0]
    error = "it was skipped" if problem.tag == "skipped" else " ".join(job.masked(message).split()) or "it failed"
    return Result(error=one_line(error, 400), step=next(filter(None, steps), 0))
