"""Mutes and `checks` in swarm.yaml, the errors of such a file, and its schema."""

import datetime
import json
import re
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from swarm.api import InputError
from swarm.records.triage import Mute, Subject
from swarm.rounds.prepare import prepare_run
from tests.support.command import in_process
from tests.support.records import (
    URL,
    collection,
    law,
    law_sighting,
    ledger_of,
    modelled,
    of_looks,
    record,
    replay,
    sighting,
    verified,
)

TODAY = datetime.date(2031, 1, 31)
SEGMENTS = st.lists(st.sampled_from(["admin", "books", ":id", "a[b]"]), min_size=1, max_size=3)


def problems(text, name="swarm.yaml", **flags):
    Path(name).write_text(text)
    with pytest.raises(InputError) as refusal:
        prepare_run("localhost:3000", None, flags, {})
    return str(refusal.value).split("\n")


def everything():
    lost = law_sighting()
    contrast, label = of_looks("grey", "color-contrast"), of_looks("input", "label", url=f"{URL}/admin/books/7")
    return [*verified(), *contrast, *label, *of_looks("links"), lost, replay(lost)]


@pytest.mark.parametrize(
    ("mute", "muted"),
    [
        ({"invariant": "Accessible-Content"}, {"color-contrast", "label"}),
        ({"rule": "Color Contrast"}, {"color-contrast"}),
        ({"rule": "Round trip"}, {"round-trip"}),
        ({"rule": "touch_target_min"}, {"touch_target_min"}),
        ({"route": "/admin/*"}, {"label"}),
        ({"route": f"{URL}/admin/books/12/"}, {"label"}),
        ({"route": "/admin/*", "rule": "color-contrast"}, set()),
        ({"fingerprint": f"{sighting().fingerprint[:6].upper()}, ffff"}, {"no_5xx"}),
        ({"invariant": "no_5xx", "until": "2001-01-01"}, set()),
    ],
)
def test_a_mute_covers_what_it_names_from_the_first_run_on(mute, muted):
    findings = ledger_of(*everything(), mutes=[mute | {"reason": "known"}]).findings()
    assert {finding.rule for finding in findings if finding.status == "muted"} == muted


@given(SEGMENTS, SEGMENTS)
def test_a_route_covers_a_finding_only_if_it_shows_nowhere_else(one, other):
    one, other = ("/" + "/".join(segments) for segments in (one, other))
    mute = Mute(route=one, reason="r", until=TODAY)
    assert mute.covers(Subject("f", "i", "r", [one, other]), TODAY) == (one == other)
    assert not mute.covers(Subject("f", "i", "r", [one]), TODAY + datetime.timedelta(1))
    assert Mute(route=f"{one}/*", reason="r").covers(Subject("f", "i", "r", [one, one + other]), TODAY)


def test_checks_decide_what_is_reported_and_what_fails_the_run(tmp_path):
    def night(name, *events, **checks):
        return record(tmp_path / name, *events, checks=checks, fail_on="major", no_store=False, max_actions=2)

    first = night("1", *everything(), no_5xx="P2", accessible_content="off", state_persists="suggestion")
    assert {f["rule"]: f["severity"] for f in first.findings} == {
        "no_5xx": "important",
        "touch_target_min": "important",
        "round-trip": "suggestion",
    }
    assert first.summary["exitCode"] == 0
    assert "accessible_content" not in (first.path / "junit.xml").read_text()

    events = *everything(), modelled(collection()), law("broken", of=law_sighting())
    second = night("2", *events, label="critical", state_persists="off", no_5xx="off")
    assert (second.summary["exitCode"], second.findings[0]["rule"]) == (3, "label")
    # What is off is neither fixed nor still open.
    assert second.summary["changes"] == {"new": 2, "regressed": 0, "known": 1, "muted": 0, "fixed": 0}
    assert "turned off" in second.summary["coverage"]["collections"][0]["laws"]["Round trip"]["reason"]
    assert "Turned off: state_persists, no_5xx" in second.report


def test_every_problem_of_a_file_is_reported_at_once():
    text = (
        "rps_capp: 5\nrounds: many\nlogin: {accounts: [{usrname: a, password_env: P}]}\n"
        "checks: {colour-contrast: 'off', no_5xx: loud}\n"
        "mutes: [{reason: why}, {route: admin, until: tomorrow}]\n"
    )
    expected = [
        "login.accounts.1: unknown key 'usrname'. Did you mean 'username'",
        "swarm.yaml: unknown key 'rps_capp'. Did you mean 'rps_cap'",
        "rounds: it should be a valid integer",
        "mutes.1: name what it mutes",
        "mutes.2.route: write it as a path",
        "mutes.2.reason: this key is required",
        "mutes.2.until: give the mute's last day",
        "checks.colour-contrast: there is no invariant or rule 'colour-contrast'. Did you mean 'color-contrast'",
        "checks.no_5xx: give off, or choose from blocker",
    ]
    found = problems(text)
    assert len(found) == len(expected)
    assert [each for each in expected if not any(each in line for line in found)] == []


def test_so_is_every_problem_of_every_persona():
    found = problems("- {name: a, devices: toaster, hunt: x}\n- {name: b, locale: '!'}", "p.yaml", persona="p.yaml")
    assert [re.match(r"p.yaml, persona (\d): (\w+)", line).groups() for line in found] == [
        ("1", "unknown"),
        ("1", "devices"),
        ("2", "locale"),
    ]


def test_a_flood_of_problems_is_cut_short():
    found = problems("".join(f"key{n}: 1\n" for n in range(500)))
    assert (len(found), found[-1]) == (31, "And 470 more problems.")


@pytest.mark.parametrize(
    "line", ["rounds:\xa03", "\xa0\xa0url: /login", "-\xa0x", "basic: {username:\xa0ann}", "seed: 1\xa0# why"]
)
def test_a_no_break_space_is_named(line):
    assert "line 3: a no-break space" in problems(f"# a:\xa0b\nname: 'Shop:\xa0EU'\n{line}\n")[0]


def test_the_schemas_take_what_swarm_takes_and_refuse_a_typo():
    settings, persona = (json.loads(in_process("schema", kind)) for kind in ("settings", "persona"))
    template = re.sub(r"(?m)^# ", "", (files("swarm.cli") / "swarm.yaml").read_text())
    short = "{persona: 'a, b', fail_on: P1, exclude_paths: x, model: m, build: 7, checks: {label: off}, "
    short += "mutes: {rule: label, reason: r}, login: {headers: {X-Key: k}, accounts: {password_env: P}}}"
    for text in (template, short):
        jsonschema.validate(yaml.safe_load(text), settings)
    builtin = [yaml.safe_load(each.read_text()) for each in (files("swarm.explore") / "builtin").iterdir()]
    for content in (builtin, builtin[0], {"personas": builtin}):
        jsonschema.validate(content, persona)
    for text, schema in (
        ("rps_capp: 5", settings),
        ("login: {accounts: [{password: x}]}", settings),
        ("checks: {colour: major}", settings),
        ("target: tv", settings),
        ("{name: a, habits: {misclick: 2}}", persona),
    ):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(yaml.safe_load(text), schema)
