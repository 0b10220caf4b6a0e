"""Canaries that a fleet lists. They run in real Chromium; the audits beside them are scripted."""

from pathlib import Path

import pytest

from swarm.api import InputError, _fleet
from swarm.gate.slots import SlotLimiter
from swarm.records.events import Ending, RunEnded
from swarm.rounds.fleet import rebuild_fleet
from tests.support.canary import as_json, claim, fetching, surface, write_repo


def test_a_canary_is_checked_first_and_one_that_does_not_pass_fails_the_fleet(serve, out):
    site = serve({"/": claim("n", 3) + fetching("/api/me"), "/api/me": as_json({"n": "<b>4</b>"})})
    write_repo([surface("n")], root=Path("ops/shop"), expectedContradictions={"max": 0})
    file = Path("ops/fleet.yaml")

    def carry_out(name, resume=None):
        file.write_text(f"targets: [{{name: shop, url: '{site.url}', repo_root: shop, canaries: [{name}]}}]")
        fleet = _fleet(file, {"out": out, "no_store": True}, resume)
        done = [RunEnded(ending=Ending(outcome="done"))]
        with fleet.begun():
            return fleet.run(lambda *_: done, 1, lambda: False, None, lambda _: None, SlotLimiter())

    with pytest.raises(InputError, match=r"target 1 \(shop\).*Did you mean 'desk'"):
        carry_out("dsk")
    assert not site.arrivals

    summary = carry_out("desk")
    (target,) = summary.targets
    assert (summary.exit_code, target.status) == (3, "canary_failed")
    assert (out / target.canaries[0].ledger).is_file()
    for name in ("report.md", "report.html"):
        report = (out / name).read_text()
        assert ("RIG BROKEN" in report, "value-mismatch" in report, "<b>4" in report) == (True, True, False)

    asked = len(site.arrivals)
    for again in (carry_out("desk", resume="last"), rebuild_fleet(out)):
        assert (again.exit_code, again.targets[0].canaries, len(site.arrivals)) == (3, target.canaries, asked)
