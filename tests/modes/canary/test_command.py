"""The files that users write, and the command's exit codes."""

import json
import os
import sys
import unicodedata
from pathlib import Path

import pytest
from typer.testing import CliRunner

from swarm.cli.main import app
from swarm.modes.canary.files import MAX_FILE_BYTES, load_canary, load_manifest
from tests.support.canary import OPEN, as_json, claim, fetching, surface, write_repo
from tests.support.command import swarm
from tests.support.site import closed_port_url

MANIFEST, CANARY = Path(".persona-test/surfaces.json"), Path(".persona-test/canaries/desk.json")


def canary(*arguments):
    return CliRunner().invoke(app, ["canary", *arguments, "--url", closed_port_url()], catch_exceptions=False)


def ledger():
    (path,) = Path(".persona-test/sessions").iterdir()
    return json.loads(path.read_text())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_are_read_the_same_however_they_were_saved(encoding):
    write_repo([surface("n", "prêts", colour="red")], [OPEN | {"label": "Entrée"}], name="café", notes="ignored")
    clean = load_manifest(Path()), load_canary(Path(), "café")
    for path in list(Path().glob(".persona-test/**/*.json")):
        text = unicodedata.normalize("NFD", path.read_text()).replace("\n", "\r\n")
        path.unlink()
        Path(unicodedata.normalize("NFD", str(path))).write_bytes(text.encode(encoding))
    MANIFEST.rename("persona-test-manifest.json")
    assert (load_manifest(Path()), load_canary(Path(), "café")) == clean


@pytest.mark.parametrize(
    ("path", "old", "new", "words"),
    [
        (MANIFEST, '"version": 1', '"version": 2', "version"),
        (MANIFEST, '"version": 1', '"version": 1,', "line 2 is not valid JSON"),
        (MANIFEST, "/api/me", "(?P<python>only)", "not a JavaScript regular expression"),
        (MANIFEST, "{", " " * MAX_FILE_BYTES + "{", "larger than the limit"),
        (CANARY, '"desk"', '"other"', "as the file is called"),
        (CANARY, '"fixtureSeed": null,', "", "fixtureSeed: this key is required"),
        (CANARY, '"url"', '"routeKey"', "not in routes"),
        (CANARY, '"url": "/"', '"url": "/", "routeKey": "home"', "exactly one"),
        (CANARY, '"url": "/"', '"url": "/billing"', "exclude_paths"),
        (CANARY, "{", '{"authBootstrap": {"kind": "token", "tokenEnv": "UNSET_TOKEN"},', "UNSET_TOKEN"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_bad_file_is_exit_3_with_a_ledger(path, old, new, words):
    write_repo([surface("n")])
    Path("swarm.yaml").write_text("exclude_paths: ^/billing")
    Path("persona-test-manifest.json").write_text(MANIFEST.read_text())
    path.write_text(path.read_text().replace(old, new, 1))
    result = canary("desk")
    assert (result.exit_code, ledger()["rigVerdict"]) == (3, "fatal")
    assert words in result.output


def test_bad_names_flags_and_links_are_exit_3_and_an_unwritable_ledger_is_4():
    write_repo([surface("n")], root=Path("repo"))
    for arguments, code, words in [
        (["dsk"], 3, "Did you mean 'desk'"),
        (["../desk"], 3, "not a canary's name"),
        ([], 3, "Give one canary"),
        (["desk", "--await-ms", "soon"], 3, "whole number"),
        (["desk", "--nonsense"], 3, "--nonsense"),
        (["desk", "--out", str("repo" / CANARY / "below")], 4, "Cannot write the ledger"),
    ]:
        result = canary(*arguments, "--repo-root", "repo")
        assert (result.exit_code, words in result.output) == (code, True), result.output
    ("repo" / CANARY).rename("outside.json")
    ("repo" / CANARY).symlink_to(Path("outside.json").absolute())
    assert "leads out" in canary("desk", "--repo-root", "repo").output


def test_without_a_browser_or_playwright_it_is_exit_5():
    write_repo([surface("n")])
    result = swarm("canary", "desk", "--url", closed_port_url(), env={"SWARM_BROWSER": "/no/chromium"})
    assert (result.returncode, ledger()["rigVerdict"]) == (5, "fatal")
    Path("playwright.py").write_text("raise ImportError('not installed')")
    path = os.pathsep.join([".", *sys.path])
    result = swarm("canary", "desk", "--url", closed_port_url(), env={"PYTHONPATH": path})
    assert (result.returncode, "Playwright is missing" in result.stderr) == (5, True)


def test_the_command_passes_a_true_page_and_reports_a_false_one(serve):
    site = serve({"/": claim("n", 3) + fetching("/api/me"), "/api/me": as_json({"n": 3})})
    write_repo([surface("n")], expectedContradictions={"max": 0})
    passed = swarm("canary", "desk", "--url", site.host)
    assert (passed.returncode, ledger()["canaryVerdict"]) == (0, "passed"), passed.stdout
    site.routes["/api/me"] = as_json({"n": "\x1b[31m4"})
    broken = swarm("canary", "--canary", "desk", "--url", site.url, "--out", "last.json")
    assert (broken.returncode, json.loads(Path("last.json").read_text())["rigVerdict"]) == (2, "broken")
    assert broken.stdout.startswith("⚠ RIG BROKEN")
    assert ("P2 value-mismatch" in broken.stdout, "\x1b" in broken.stdout) == (True, False)
