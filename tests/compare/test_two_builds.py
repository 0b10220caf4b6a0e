"""Whole comparisons of two builds of a single-page app, through the real coordinator, gate and Chromium."""

import re

import pytest

from swarm.rounds.audit import Audit
from swarm.rounds.prepare import prepare_comparison
from tests.support.audit import PLAIN, carry_out
from tests.support.command import in_process
from tests.support.depot import THREE_BREAKS, Depot


@pytest.fixture
def compared(serve, tmp_path):
    async def compare(head, base=(), **settings):
        sites = serve(Depot(*base, age_seconds=4000).routes), serve(Depot(*head).routes)
        usual = {"name": "depot", "rps_cap": 1000, "rounds": 1, "seed": 1, "max_actions": 50, "persona": PLAIN}
        flags = usual | {"fail_on": "important", "out": tmp_path / "out", "max_seconds": 3000} | settings
        return await carry_out(Audit(prepare_comparison(sites[0].url, sites[1].url, None, flags, {})))

    return compare


def of_change(run, *changes):
    return sorted((f for f in run.verified() if f["change"] in changes), key=lambda finding: finding["summary"])


async def test_the_gate_fails_on_the_three_breaks_and_on_nothing_else(compared):
    run = await compared(THREE_BREAKS)
    crash, edit, create = blamed = of_change(run, "regression", "difference", "added")
    assert [(f["change"], f["severity"], f["invariant_violated"]) for f in blamed] == [
        ("regression", "critical", "no_console_errors"),
        ("regression", "major", "state_persists"),
        ("regression", "major", "same_as_base"),
    ]
    assert crash["summary"].startswith("/totals crashes to an error screen")
    assert edit["summary"].startswith("Tools")
    assert create["summary"].startswith("Vans: a record can be made on the base, and not on the head")
    assert run.summary["exitCode"] == 3
    assert (run.path / "comment.md").read_text().startswith("## swarm: 3 regressions")


@pytest.mark.long
@pytest.mark.parametrize("build", [(), THREE_BREAKS], ids=["sound", "broken on both sides"])
async def test_an_unchanged_build_passes_whatever_its_copies_make_up(compared, build):
    run = await compared(build, base=build)
    assert (of_change(run, "regression", "difference", "added"), run.summary["exitCode"]) == ([], 0)
    assert {"/about", "/tools", "/vans/new"} <= {"/" + each["url"].split("/", 3)[-1] for each in run.events("compared")}
    assert len([f for f in of_change(run, "both") if f["severity"] in ("critical", "major")]) == 2 * bool(build)


@pytest.mark.long
async def test_a_value_that_is_computed_otherwise_is_a_difference(compared):
    (found,) = of_change(await compared(["tax on new ones"]), "regression", "difference", "added")
    assert found["change"] == "difference"
    assert found["summary"].startswith('Tools: the column "Gross" changed from')


@pytest.mark.long
async def test_differences_come_with_both_pictures_and_can_be_accepted_or_ignored(compared):
    changed, quickly = ["reworded", "link gone"], {"max_actions": 2, "read_only": True}
    run = await compared(changed, **quickly)
    gone, reworded = of_change(run, "regression", "difference", "added")
    assert gone["summary"] == '/about: link "See the totals" is gone from the controls'
    assert reworded["summary"].endswith('from "Run by the depot team." to "Run by the fleet team."')
    assert (gone["change"], reworded["change"], run.summary["exitCode"]) == ("regression", "difference", 3)
    assert "assert shows(text_1, ['Run by the depot team.'])" in (run.path / reworded["repro_test"]).read_text()
    assert len(re.findall(r"!\[.*\.jpg\) \| !\[.*\.jpg\)", run.report)) == 2
    assert "Accepted" in in_process("findings", "accept", gone["fingerprint"][:8])
    again = await compared(changed, ignore=["^run by"], **quickly)
    assert [f["status"] for f in of_change(again, "regression", "difference", "added")] == ["muted"]
    assert again.summary["exitCode"] == 0
