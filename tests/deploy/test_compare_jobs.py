"""The GitHub Action and the GitLab job: their own shell, with the real gh and curl, against stand-ins on loopback."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from urllib.parse import parse_qs

import pytest
import yaml

from swarm.records.config import load_settings
from tests.support.apps import from_conda_forge
from tests.support.site import Answer

ROOT = Path(__file__).parents[2]
MARKER = "<!-- swarm:compare target=changes%20to%20shop -->"
COMMENT = f'## swarm: 1 regression\n\n$(touch x) & "Zoë" + `id`\n\n{MARKER}'
QUIET = {"GH_NO_UPDATE_NOTIFIER": "1", "GH_TELEMETRY": "false", "DO_NOT_TRACK": "1"}


def action_step(name):
    steps = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]
    return next(step for step in steps if step.get("name") == name)


def shell(script, path=os.environ["PATH"], **variables):
    Path("swarm-compare").mkdir(exist_ok=True)
    Path("swarm-compare/comment.md").write_text(COMMENT)
    environ = {"PATH": path, "HOME": str(Path.cwd())} | QUIET | variables
    return subprocess.run(["bash", "-eo", "pipefail", "-c", script], env=environ, capture_output=True, text=True)


def as_json(value, status=200):
    return Answer(json.dumps(value), status, {"Content-Type": "application/json"})


def test_the_actions_inputs_are_settings_and_may_be_left_empty():
    variables = {name: "" for name in action_step("Compare")["env"] if name.startswith("SWARM_")}
    given = {"SWARM_FAIL_ON": "major", "SWARM_MAX_SECONDS": "480", "SWARM_FOCUS": "/a, B", "SWARM_OUT": "o"}
    settings = load_settings(None, {}, variables | given)
    assert given.keys() <= variables.keys()
    assert (settings.fail_on, settings.max_seconds, settings.focus) == ("major", 480, ("/a", "B"))
    assert load_settings(None, {}, variables) == load_settings(None, {}, {})


@pytest.mark.long
@pytest.mark.parametrize(
    ("author", "status", "write"),
    [("Bot", 200, "PATCH /repos/a/b/issues/comments/5"), ("User", 403, "POST /repos/a/b/issues/7/comments")],
)
def test_the_action_keeps_one_comment_of_its_own_and_a_refusal_fails_nothing(serve, author, status, write):
    earlier = [{"id": 4, "user": {"type": "Bot"}, "body": "x"}, {"id": 5, "user": {"type": author}, "body": COMMENT}]
    site = serve({"GET /repos/a/b/issues/7/comments": as_json(earlier), "*": as_json({}, status)})
    done = shell(
        action_step("Comment")["run"],
        f"{from_conda_forge('gh', 'gh').parent}:{os.environ['PATH']}",
        FILE="swarm-compare/comment.md",
        NUMBER="7",
        GH_TOKEN="made-up",
        GITHUB_STEP_SUMMARY="summary",
        GITHUB_API_URL=site.url,
        GITHUB_REPOSITORY="a/b",
    )
    assert (done.returncode, site.writes(), "::warning::" in done.stdout) == (0, {write}, status == 403), done.stderr
    assert json.loads(site.arrivals[-1].body)["body"] == Path("summary").read_text() == COMMENT


@pytest.mark.long
def test_actionlint_takes_the_workflow_of_the_docs():
    example = (ROOT / "docs/compare.md").read_text().partition("## In a pull request")[2].split("```")[1]
    job = yaml.safe_load(example.removeprefix("yaml").replace("OWNER/swarm@REF", "./"))
    workflow = Path(".github/workflows/compare.yml")
    workflow.parent.mkdir(parents=True)
    workflow.write_text(yaml.dump({"on": "pull_request", "jobs": {"compare": job | {"runs-on": "ubuntu-latest"}}}))
    shutil.copy(ROOT / "action.yml", ".")
    subprocess.run(["git", "init", "--quiet"], check=True)
    subprocess.run([from_conda_forge("actionlint", "actionlint")], check=True)


def test_the_gitlab_job_leaves_the_comment_as_a_note(serve):
    site = serve({"POST /projects/3/merge_requests/7/notes": as_json({}, 201)})
    (script,) = yaml.safe_load((ROOT / "deploy/gitlab-compare.yml").read_text())["swarm-compare"]["after_script"]
    place = {"CI_API_V4_URL": site.url, "CI_MERGE_REQUEST_PROJECT_ID": "3", "CI_MERGE_REQUEST_IID": "7"}
    assert (shell(script, **place).returncode, site.arrivals) == (0, [])
    assert shell(script, SWARM_NOTE_TOKEN="made-up", **place).returncode == 0
    (note,) = site.arrivals
    assert (note.headers["private-token"], parse_qs(note.body.decode())) == ("made-up", {"body": [COMMENT]})
