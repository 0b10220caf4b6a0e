"""Every check against its tiny faulty pages, their correct twins and a decoy, from the steps to the exported test."""

import pytest

from swarm.checks.registry import all_checks
from swarm.proof import attempt
from swarm.proof.export import export_test
from swarm.records.actions import Action
from swarm.records.settings import Login
from tests.support.exported import RUNNERS, in_both_languages
from tests.support.members import TWO_ACCOUNTS
from tests.support.pages import ENVIRON, SHARED, Pages, cases, prove_page

# Their exported tests run in `make bench`.
SLOW_TO_RUN = (
    "idempotent_submit",
    "no_broken_links",
    "auth_isolation",
    "no_unbounded_loading",
    "keyboard_complete",
    "semantic",
)


@pytest.fixture(autouse=True)
def _less_patience(monkeypatch):
    monkeypatch.setattr(attempt, "WAIT_IT_OUT", Action(kind="wait_for_loading", value="6"))


async def exported_tests(browser, url, invariant):
    tests = []
    for case in cases(invariant):
        proven = await prove_page(browser, url, case)
        assert [replay.proof for _, replay in proven] == ["verified"], (case, proven)
        login = Login.model_validate(TWO_ACCOUNTS if invariant == "auth_isolation" else {})
        tests.append(export_test(*proven[0], url, login))
    return tests


@pytest.mark.parametrize("invariant", SLOW_TO_RUN)
async def test_a_defect_is_verified(browser, serve, invariant):
    assert await exported_tests(browser, serve(Pages(faulty=True).routes).url, invariant)


@pytest.mark.parametrize("language", ["python", pytest.param("typescript", marks=pytest.mark.long)])
@pytest.mark.parametrize(
    "invariant", [pytest.param(each, marks=[pytest.mark.long] * (each in SLOW_TO_RUN)) for each in all_checks()]
)
async def test_a_defect_is_verified_and_its_test_fails_until_it_is_fixed(browser, serve, tmp_path, invariant, language):
    tests = await exported_tests(browser, serve(Pages(faulty=True).routes).url, invariant)
    repro = in_both_languages(tmp_path, tests)[language]
    for faulty, outcome in ((True, "FAILED"), (False, "PASSED")):
        results = RUNNERS[language](repro, serve(Pages(faulty).routes).url, ENVIRON)
        assert list(results.values()) == [outcome] * len(cases(invariant))


@pytest.mark.parametrize("invariant", all_checks())
async def test_correct_twins_and_the_decoy_raise_no_alarm(browser, serve, invariant):
    url = serve(Pages(faulty=False, third_party=serve(SHARED).url).routes).url
    for case in (*cases(invariant), f"{invariant}/decoy"):
        proven = await prove_page(browser, url, case)
        assert not [seen for seen, replay in proven if replay.proof != "not_reproduced" or not seen.violation.tentative]
