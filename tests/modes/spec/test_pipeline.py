"""Questions, safety, debugging and the generated code, with no model."""

import itertools
import json
import re
import time
from pathlib import Path
from urllib.parse import parse_qs

import pytest

from swarm.modes.spec import debug, generate
from swarm.modes.spec.documents import Result
from swarm.records.base import InputError
from swarm.records.totp import one_time_code
from tests.support.site import Answer, page
from tests.support.widgets import DRAWN_LIST

UP_TO_THE_TEST = ("analyze-codebase", "ingest-spec", "explore-app: s", "plan-tests", "generate-tests: s")
SAVING = """<button onclick="this.nextSibling.append('Saved')">Save</button><p></p>"""


def feature(*steps):
    return "Feature: F\n Scenario: S\n  " + "\n  ".join(steps) + "\n"


async def test_what_is_not_understood_or_not_found_is_asked_about(pipeline, serve):
    site = serve({"/": SAVING})
    text = feature("When I keep it", 'And I click "Send"', 'Then I should see "Sent"')
    assert await pipeline.start(text, site.url) == 4
    assert "about: I keep it" in pipeline.said and not site.arrivals
    with pytest.raises(InputError, match="pending and ready: ingest-spec"):
        await pipeline.resume(stages=["plan-tests"])
    assert await pipeline.resume("just do") == 4 and "'just do' is not plainly worded" in pipeline.said
    assert await pipeline.resume('click "Save"') == 4 and 'no control "Send" is on the page' in pipeline.said
    pipeline.typed = ["The app is wrong"]
    assert await pipeline.resume(stages=UP_TO_THE_TEST[2:]) == 0
    assert 'FAILS\nConcern: the test ends at step 2 (And I click "Send")' in pipeline.said
    test = Path("tests/f/test_f_s.py").read_text()
    assert "name='Save'" in test and "name='Send'" not in test


async def test_the_safety_rules_hold_and_outlast_a_resume(pipeline, serve):
    site = serve({"/": '<form method="post" action="/go"><button>Send</button></form>', "/go": "Sent"})
    assert await pipeline.start(feature('When I click "Send"'), site.url, read_only=True) == 4
    assert await pipeline.resume("the app is wrong") == 4
    assert "the run is read-only" in pipeline.said and not site.writes()


async def test_a_test_does_not_run_under_stricter_rules_than_it_was_explored_under(pipeline, serve):
    site = serve({"/": '<form method="post" action="/go"><button>Delete</button></form>', "/go": "Gone"})
    await pipeline.start(feature('When I click "Delete"'), site.url, stages=UP_TO_THE_TEST[:4], allow_destructive=True)
    assert await pipeline.resume() == 4 and "Give that flag again" in pipeline.said
    assert await pipeline.resume(allow_destructive=True, read_only=True) == 4 and "now read-only" in pipeline.said
    assert site.asked().count("POST /go") == 1


async def test_a_page_that_is_gone_proves_no_absence(pipeline, serve):
    text = feature('Given I am on "/gone"', 'Then I should not see "Error"')
    assert await pipeline.start(text, serve({"/": SAVING}).url) == 4
    assert 'about: line 3: I am on "/gone"' in pipeline.said and "answers 404" in pipeline.said


async def test_a_wrong_password_is_tried_once_for_all_scenarios(pipeline, serve, monkeypatch):
    form = (
        '<h1>Log in</h1><form method="post"><input type="password" aria-label="Password"><button>Log in</button></form>'
    )
    site = serve({"GET /login": form, "POST /login": Answer(page(form), 401)})
    monkeypatch.setenv("PW", "not-the-one")
    Path("swarm.yaml").write_text("login: {url: /login, accounts: [{password_env: PW}]}")
    assert await pipeline.start("Feature: F\n" + "Scenario: S\nWhen I reload\n" * 3, site.url) == 4
    assert "was not accepted" in pipeline.said and site.asked().count("POST /login") == 1


@pytest.mark.parametrize("runner", ["playwright", "pytest"])
async def test_text_stays_text_and_the_test_goes_through_the_gate(
    pipeline, serve, playwright_test, monkeypatch, runner
):
    odd = "a'b\\ */ {x} \u202e/[é]"
    site = serve(
        {
            "/": f"""<label>Note <textarea></textarea></label>
                <label>Size <select><option value="1">Small<option value="2">Large</select></label>
                <button onclick="confirm('Sure?') && fetch('/note', {{method: 'POST',
                    body: JSON.stringify(document.querySelector('textarea').value)}})">{odd}</button>
                {DRAWN_LIST}<li>Ann <a href="/next" target="_blank">Next</a>""",
            "/note": "",
            "/chosen": "",
            "/next": "<h1>1 item</h1>",
        }
    )
    monkeypatch.setenv("TOKEN", "tok.en+of-the-app")
    Path("swarm.yaml").write_text("login: {headers: {X-Token: {env: TOKEN}}, cookies: {key: written-out-cookie}}")
    text = feature(
        f'When I fill "Note" with:\n"""\n{odd}"\n${{TOKEN}}\n"""',
        f'And I click "{odd}"',
        f'And I fill "Note" with "{"ab" * 150}"',
        'And I select "Plum" from "Fruit"',
        'Then "Size" is not "Large"',
        'When I click "Next" in the "Ann" row',
        'Then I should see "1 item"',
    ).replace("Scenario: S", 'Scenario: S \'); """ \\')
    assert await pipeline.start(text, site.url, runner, UP_TO_THE_TEST) == 0
    assert "passes" in pipeline.said and "Concern" not in pipeline.said, pipeline.said
    sent = [json.loads(arrival.body) for arrival in site.arrivals if arrival.method == "POST"]
    assert sent == [f'{odd}"\ntok.en+of-the-app'] * 2
    assert all("x-swarm-run" in each.headers and "written-out" in each.headers["cookie"] for each in site.arrivals)
    assert site.asked().count("GET /chosen?Plum") == 2
    test = "".join(path.read_text() for path in Path("tests").rglob("*.*"))
    assert "('2')" in test and "'Ann'" in test and "(?<![0-9])1" in test and "\u202e" not in test
    kept = test + "".join(path.read_text() for path in Path("docs").rglob("*.*"))
    assert "of-the-app" not in kept and "written-out" not in kept


@pytest.mark.parametrize(
    ("later", "errors", "verdict"),
    [
        (
            SAVING.replace("Save<", "SAVE<"),
            ["no such button", ""],
            "passes\nConcern: it failed at first, and was mended",
        ),
        (SAVING, ["too slow", ""], "is unstable\nConcern: it passed, but the same steps had failed before: too slow"),
        (SAVING, ["odd"] * 4, "FAILS\nConcern: after 3 attempts it fails at step 1: odd"),
        (SAVING.replace("Saved", "Taken"), ["gone"], "FAILS\nConcern: step 2 held when first explored"),
    ],
    ids=["mended", "unstable", "unexplained", "unrepeatable"],
)
async def test_debugging_never_expects_less(pipeline, serve, monkeypatch, later, errors, verdict):
    pages, errors = itertools.chain([SAVING], itertools.repeat(later)), list(errors)

    async def scripted_runs(job, slugs):
        return {"s": Result(error=errors[0], step=bool(errors.pop(0)))}

    for module in (generate, debug):
        monkeypatch.setattr(module, "run_tests", scripted_runs)
    site = serve({"/": lambda handler: next(pages)})
    await pipeline.start(feature('When I click "Save"', 'Then I should see "Saved"'), site.url, stages=UP_TO_THE_TEST)
    assert verdict in pipeline.said and not errors
    assert (
        "Saved(?![a-z])', re.I)).filter(visible=True).first).to_be_visible()" in Path("tests/f/test_f_s.py").read_text()
    )
    assert "- [x] debug-test: s" in pipeline.file("workspace-status.md").read_text()


async def test_an_absence_is_not_passed_on_a_page_that_is_still_blank(pipeline, serve, monkeypatch):
    monkeypatch.setattr("swarm.journeys.walk.PATIENCE_SECONDS", 5)
    late = "<main id=view></main><script>setTimeout(() => view.innerText = '%s', 1500)</script>"
    # It is sound while it is explored, and broken by the time that its test runs.
    pages = iter([late % "No access"])
    site = serve({"/": "<button>Go</button>", "/pay": lambda _: next(pages, late % "Salaries")})
    text = feature('Given I am on "/pay"', 'Then I should not see "Salaries"')
    await pipeline.start(text, site.url, "pytest", UP_TO_THE_TEST)
    assert "test_f_s.py FAILS" in pipeline.said and 'the page shows "Salaries"' in pipeline.said


@pytest.mark.long
@pytest.mark.parametrize(("runner", "old"), [("playwright", "old.test.ts"), ("pytest", "old_test.py")])
async def test_tests_share_one_login_and_are_named_as_the_projects_are(
    pipeline, serve, playwright_test, monkeypatch, runner, old
):
    key = "JBSWY3DPEHPK3PXPJBSW"

    def log_in(handler):
        sent = parse_qs(site.arrivals[-1].body.decode())
        is_right = sent["code"][0] in [one_time_code(key, time.time() - ago) for ago in (0, 30)]
        return "<h1>Desk</h1>" if is_right and sent["pw"] == ["open-sesame"] else Answer(page(form), 401)

    form = """<h1>Log in</h1><form method="post"><input type="password" name="pw" aria-label="Password">
    <input name="code" autocomplete="one-time-code" aria-label="Code"><button>Log in</button></form>"""
    site = serve({"GET /login": form, "POST /login": log_in, "/": SAVING})
    monkeypatch.setenv("PW", "open-sesame")
    monkeypatch.setenv("KEY", key)
    Path("swarm.yaml").write_text("login: {url: /login, accounts: [{password_env: PW, totp_env: KEY}]}")
    Path("playwright.config.ts").write_text("export default {}")
    Path("tests/f").mkdir(parents=True)
    for name in (old, "__init__.py", "f/__init__.py"):
        Path("tests", name).touch()
    text = feature('When I click "Save"', 'Then I should see "Saved"')
    text += 'Scenario: T\nGiven I am not logged in\nThen the URL contains "/"'
    assert await pipeline.start(text, site.url, runner) == 0, pipeline.said
    (shared,), tests = Path("tests").rglob("swarm?fixtures*"), list(Path("tests/f").glob(f"*{old[3:]}"))
    assert len(tests) == 2 and "secret('PW')" in shared.read_text() and site.asked().count("POST /login") == 3
    assert not any(re.search("Password|[tT]imeout", test.read_text()) for test in tests)
    assert "was not seen to fail" in pipeline.file("report.md").read_text()
