"""Muting by rule from the command line, and removing old run folders."""

import itertools
import json
from pathlib import Path

import pytest

from swarm.api import InputError
from swarm.rounds.audit import in_use
from tests.support.command import in_process
from tests.support.records import of_looks, record, sighting, verified


@pytest.fixture
def night(tmp_path):
    numbers = itertools.count()
    return lambda *events, **settings: record(tmp_path / str(next(numbers)), *events, no_store=False, **settings)


def muted():
    return sorted(
        k["finding"]["rule"] for k in json.loads(in_process("findings", "list", "--status", "muted", "--json"))
    )


def test_one_command_mutes_a_rule_now_and_later(night, store_url, monkeypatch):
    monkeypatch.setenv("SWARM_DATABASE_URL", store_url)
    settings = {"database_url": store_url, "fail_on": "important", "max_actions": 2}
    night(*of_looks("links"), *of_looks("tabs"), *of_looks("grey", "color-contrast"), **settings)
    said = in_process("findings", "mute", "--invariant", "touch_target_min", "--reason", "desktop", "--until", "9d")
    assert "2 more findings now" in said
    in_process("findings", "mute", "--rule", "color-contrast", "--reason", "brand")
    later = night(*of_looks("buttons"), **settings)
    assert (later.summary["exitCode"], later.summary["changes"]["muted"], len(muted())) == (0, 4, 4)
    assert "rule color-contrast: brand" in in_process("findings", "mutes")
    assert "still muted" in in_process("findings", "unmute", later.findings[0]["fingerprint"])
    in_process("findings", "unmute", "--invariant", "touch_target_min")
    assert muted() == ["color-contrast"]


def test_several_fingerprints_are_muted_together_or_not_at_all(night):
    night(*verified("a"), *verified("b"), *verified("c"))
    a, b = (sighting(cause).fingerprint[:6] for cause in "ab")
    with pytest.raises(InputError, match="No finding"):
        in_process("findings", "mute", a, "0000", "--reason", "r")
    assert muted() == []
    in_process("findings", "mute", a, b, "--reason", "r")
    assert len(muted()) == 2
    Path("swarm.yaml").write_text("mutes: {route: /c, reason: soon gone}")
    assert len(muted()) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "Give either fingerprints"),
        (("abcd", "--rule", "label"), "Give either fingerprints"),
        (("--rule", "lable"), "--rule: .*Did you mean 'label'"),
        (("--rule", "label"), "Choose one with --target"),
        (("--rule", "label", "--target", "shpo"), "Did you mean 'shop'"),
    ],
)
def test_a_mute_that_is_not_clear_is_refused(night, arguments, message):
    night(name="shop")
    night(name="wiki")
    with pytest.raises(InputError, match=message):
        in_process("findings", "mute", *arguments, "--reason", "r")


def test_pruning_removes_old_folders_and_nothing_else(night):
    plain, shared, busy = (night(*verified()).path for _ in range(3))
    unstored = record(Path(".swarm/runs/old").absolute()).path
    (shared / "notes.txt").write_text("mine")
    assert "Removed 0 run folders" in in_process("store", "prune", "--keep-days", 1, "--folders")
    with in_use(busy):
        assert "Removed 3 run folders" in in_process("store", "prune", "--keep-days", 0, "--folders")
    assert not (plain.exists() or unstored.exists())
    assert [path.name for path in shared.iterdir()] == ["notes.txt"]
    assert (busy / "report.html").exists()
