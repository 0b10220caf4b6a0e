"""The commands from end to end: real LiteLLM, a scripted server on loopback, and a real browser."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from swarm.cli.main import app
from swarm.records.base import InputError
from swarm.store.database import Store
from swarm.store.tables import persona_pairs
from tests.support.command import swarm
from tests.support.model import ScriptedModel, completion
from tests.support.scripted_persona import Player, complaint, notes_app, on, reached, step
from tests.support.site import Answer, hang

AUDIT = [{"severity": "High", "category": "wording", "file": "views/saved.py", "detail": "It says Deleted, by mistake"}]
SAVING = step(on("New note")), step(on("Title", "type", "MARK"), on("Save"))
DEFECT = complaint("Deleted", should_not_show="Deleted", severity="P0")


def run(*arguments, exit_code=0):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result.stdout


def configure(model, **more):
    Path("swarm.yaml").write_text(json.dumps({"rps_cap": 1000, "model": model.settings | more}))


@pytest.mark.xdist_group("litellm")
def test_a_registered_persona_is_tested_remembered_and_correlated(serve, out):
    site = serve(notes_app(lambda title: "Deleted"))
    configure(model := ScriptedModel(serve, Player(*SAVING, {"stop": "give-up", "findings": [DEFECT]})))
    Path("audit.json").write_text(json.dumps(AUDIT))
    suspect = run("audit", "import", "audit.json", "--repo", "git@example.test:Acme/notes.git").split()[0]
    run("persona", "add", "Ann", "keeps notes on an iPad", site.host, "--repo", "acme/notes")
    run("persona", "add", "Bob", "a clerk", site.url)
    text = run("persona", "test", "ann", f"{site.url}/", "saving a note", "--out", out)
    assert "1. [P0 BROKEN] Wrong: Deleted (verified, confidence 0.90, step 2)" in text and "OVERALL: Blocked" in text
    assert f"1. confirmed_hit {suspect} (route" in text and "DEBRIEF" in text and "Model: 6 requests, 0 with" in text
    assert "Device: tablet" in text and "by mistake" in model.prompts[0] and "by mistake" not in model.prompts[-1]
    header, bob, ann, _, suggestion = run("persona", "list", site.url).splitlines()
    assert header.split() == ["NAME", "LAST", "TESTED", "VERDICT", "SESSIONS"] and bob.split() == [
        "Bob",
        "never",
        "-",
        "0",
    ]
    assert ann.split()[-2:] == ["Blocked", "1"] and suggestion.startswith("SUGGESTION: Bob")
    session = json.loads((out / "session.json").read_text())["id"]
    assert f"{session}  Ann: Blocked (1 P0" in run("persona", "history", site.url)
    assert '"skippedExisting":1' in run("audit", "correlate", session)
    repaired = run(
        "audit", "correlate", session, "--finding", 1, "--audit-finding", suspect, "--type", "Severity-Overstated"
    )
    assert f"1. severity_overstated {suspect} (manual)" in repaired


@pytest.mark.xdist_group("litellm")
def test_a_failing_model_loses_no_session_and_verifies_nothing(serve, out):
    site = serve({"*": '<h1>Welcome</h1><nav><a href="/a">Alpha</a><a href="/b">Beta</a></nav>'})
    false = [complaint("Welcome", should_show="Goodbye")]
    good = step(on(None, "reload"), findings=false)
    replies = [
        Answer("{}", 429),
        f"Here you go:\n```json\n{json.dumps(good)}\n```",
        Answer("{}", 500),
        completion(json.dumps(good)[:-9], "length"),
        good,
        step(on("A button that is not there"), findings=[complaint("Alpha", should_show="Omega")]),
        good,
        hang,
        reached("Welcome"),
    ]
    player, hung = Player(*replies, advocate=Answer("{}", 500), debrief=Answer("{}", 500)), []

    def script(prompt):
        reply = player(prompt)
        hung.append(reply is hang)
        # Waiting once shows enough.
        return Answer("{}", 503) if reply is hang and sum(hung) > 1 else reply

    configure(ScriptedModel(serve, script), timeout_seconds=4)
    text = run("persona", "test", "a visitor", site.url, "--out", out, "--no-store")
    session = json.loads((out / "session.json").read_text())
    assert "".join(each["by"][0] for each in session["steps"]) == "emeememe"
    assert {(each["title"], each["standing"]) for each in session["findings"]} == {
        ("Wrong: Welcome", "unverified opinion")
    }
    assert "explorer took 5 of 8 steps" in text and "RateLimitError" in text and "There is no debrief" in text
    assert json.loads((out / "summary.json").read_text())["verifiedFindings"] == 0
    assert "--no-store: nothing" in text and not Path(".swarm/swarm.db").exists()


@pytest.mark.xdist_group("whole runs")
@pytest.mark.long
def test_a_pair_on_ray(serve, out):
    site = serve(notes_app(lambda title: "Deleted"))
    own = complaint("All notes", severity="P2", element="link", observed="The link is tiny")
    players = (
        Player(*SAVING, {"stop": "give-up", "findings": [DEFECT, own]}),
        Player(*SAVING, reached("Deleted", findings=[DEFECT])),
    )
    configure(ScriptedModel(serve, lambda prompt: players["You are: a clerk" in prompt](prompt)))
    result = swarm("pair", "Ann on her phone", "a clerk", site.url, "--out", out)
    assert result.returncode == 0, result.stderr
    assert result.stdout.count("PERSONA TEST REPORT") == result.stdout.count("DEBRIEF") == 2
    assert "Device: mobile" in result.stdout and "Device: desktop" in result.stdout
    diff = result.stdout.partition("PAIR DIFF")[2]
    assert all(
        part in diff for part in ("CONSENSUS (1)", "A-ONLY (1)", "B-ONLY (0)", "0.5000 (healthy)", "OVERALL: Blocked")
    )
    with Store(None).reading() as connection:
        sessions = json.loads((out / "pair.json").read_text())["sessions"]
        assert connection.execute(persona_pairs.select()).all() == [(*sessions, 1, 1, 0, 0.5, "Blocked")]
    assert "Wrong: Deleted" in run("persona", "history", site.url).partition("PERSISTENT P0")[2]


def test_without_a_browser_the_report_is_degraded_and_never_clean(serve, out, monkeypatch):
    site = serve({"/": "<h1>Lamps</h1><script>hidden()</script>"})
    monkeypatch.setenv("SWARM_BROWSER", "/no/such/chromium")
    monkeypatch.setenv("PERSONA_TEST_APP_URL", site.url)
    text = run("persona", "test", "a visitor", "--out", out, exit_code=4)
    assert text.startswith("[DEGRADED MODE]") and "not-run" in text and "OVERALL: Needs work" in text
    assert "Lamps The end." in text and "x-swarm-run" in site.arrivals[0].headers


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["persona", "test", "Ann"], "PERSONA_TEST_APP_URL"),
        (["persona", "test", " ", "localhost:9"], "describe one"),
        (["pair", "A", "B", "localhost:9", "--device", "tabled"], "Did you mean 'tablet'"),
        (["persona", "add", "Ann", "x" * 1001, "localhost:9"], "limit of 1000"),
        (["audit", "import", "audit.json"], "--repo"),
        (["audit", "correlate", "nothing"], "persona history"),
    ],
)
def test_bad_input_names_the_remedy(arguments, remedy):
    with pytest.raises(InputError, match=remedy):
        run(*arguments)
