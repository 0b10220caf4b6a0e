from pathlib import Path

import pytest

from swarm.api import InputError
from swarm.rounds.prepare import prepare_run

CLEAN = "name: café\nrps_cap: 5\nread_only: true\nfail_on: major\nexclude_paths:\n  - '^/billing'\n"


def prepare(text=None, flags=None, environ=None, url="localhost:3000"):
    if text is not None:
        Path("swarm.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return prepare_run(url, None, flags or {}, environ or {})


def test_a_flag_wins_over_a_variable_and_that_over_the_file():
    environ = {"SWARM_RPS_CAP": "6", "SWARM_ROUNDS": "2"}
    settings = prepare("rps_cap: 5\nrounds: 1\nseed: 9", {"rps_cap": "7", "seed": None}, environ).settings
    assert (settings.rps_cap, settings.rounds, settings.seed, settings.max_actions) == (7, 2, 9, 200)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "  \n\n"),
        "Name: café\nRPS-Cap: '5'\nRead Only: Yes\nFAIL_ON: p1\nexclude_paths: ^/billing\nlogin:\n",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    assert prepare(saved).settings.model_dump() == prepare(CLEAN).settings.model_dump()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rps_capp: 5", "unknown key 'rps_capp'. Did you mean 'rps_cap'"),
        ("login: {accounts: [{username: a, password: hunter2}]}", "login.accounts.1.*Did you mean 'password_env'"),
        ("login: {accounts: [{password_env: hunter2}]}", "variable that it names, which is not set"),
        ("login: {accounts: [{password_env: ANN_PW}]}", "ANN_PW, which is not set"),
        ("login: {headers: {X-Key: 'hunter2}}", "line 1 is not valid YAML"),
        ('login: {headers: {X-Key: "hunter2\\nHost: x"}}', "one line of ASCII"),
        ("login: {url: 'http://[x'}", "login.url: Invalid"),
        ("login: {url: /login}", "needs accounts"),
        ("login: {url: 'http://other.test/', accounts: {password_env: P}}", "allowed_hosts"),
        ("login: {storage_state: swarm.yaml}", "not a Playwright storage state"),
        ("rounds: 1\nRounds: 2", "line 2.*given twice"),
        ("prod_url_patterns: ['(']", "not a regular expression"),
        ("prod_url_patterns: [‘www’]", "curly quotes"),
        ("rps_cap:5", "expected `key: value` lines"),
        ("max_seconds: nan", "finite"),
        ("name: café".encode("latin-1"), "Save it as UTF-8"),
        ("#" * 300_000, "larger than the limit"),
        ("name: " + "[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_file_is_refused_with_its_cause_and_no_secret(text, message):
    with pytest.raises(InputError, match=message) as refusal:
        prepare(text)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("cap", ["0", "010", "+5", "-1", "1001", "1.5", "ten", "５"])
def test_the_cap_is_a_plain_integer(cap):
    with pytest.raises(InputError, match="--rps-cap: give a whole number from 1 to 1000"):
        prepare(flags={"rps_cap": cap})


def test_rounds_are_clamped():
    assert [prepare(flags={"rounds": n}).settings.rounds for n in ("-3", "0", "4", "99")] == [1, 1, 4, 10]


@pytest.mark.parametrize(
    "url", ["https://www.shop.test", "WWW.Shop.test/a", "http://www.shop.test", "www.shop.test:80"]
)
def test_production_is_refused_however_it_is_typed(url):
    with pytest.raises(InputError, match="production pattern"):
        prepare(r"prod_url_patterns: ['^https://www\.']", url=url)


def test_an_unreadable_config_refuses_the_run():
    with pytest.raises(InputError, match=r"Cannot read absent\.yaml"):
        prepare_run("localhost:3000", Path("absent.yaml"), {}, {})


def test_paths_in_a_file_are_relative_to_it(tmp_path):
    (tmp_path / "conf").mkdir()
    (tmp_path / "conf/s.yaml").write_text("persona: mine.yaml\nout: results")
    (tmp_path / "conf/mine.yaml").write_text("name: mine")
    run = prepare_run("localhost:3000", Path("conf/s.yaml"), {}, {})
    assert ([persona.name for persona in run.personas], run.folder) == (["mine"], tmp_path / "conf/results")
