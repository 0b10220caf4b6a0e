import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from swarm.cli.terminal import plain
from swarm.records.base import InputError
from swarm.rounds.prepare import prepare_run
from tests.support.command import finish, start_swarm, swarm
from tests.support.folders import RunFolder
from tests.support.members import LOGIN, members_only
from tests.support.site import closed_port_url


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--rps-cap", "010"], "Error: --rps-cap: give a whole number from 1 to 1000"),
        (["--persona", "power_usr"], "Did you mean 'power_user'?"),
        (["--fail-on", "bad"], "choose from blocker"),
        (["--rps-cp", "5"], "--rps-cap"),
        (["--config", "prod.yaml"], "matches the production pattern"),
    ],
)
def test_bad_input_and_production_give_one_message_exit_2_and_no_request(serve, arguments, message):
    site = serve({"/": "hi"})
    Path("prod.yaml").write_text("prod_url_patterns: ['127\\.0\\.0\\.1']")
    result = swarm("run", site.url, *arguments)
    assert (result.returncode, result.stdout, result.stderr.count("Error")) == (2, "", 1)
    assert message in result.stderr
    assert not site.arrivals
    assert not Path(".swarm").exists()


def test_an_unreachable_target_gives_one_message_exit_4_and_a_report():
    url = closed_port_url()
    result = swarm("run", url, "--seats", 6)
    assert result.returncode == 4
    assert result.stderr.splitlines() == [
        f"Could not audit: Cannot reach {url}/: nothing accepts connections there. "
        "Check the URL, and that the app is running."
    ]
    assert "verified finding" not in result.stdout
    assert RunFolder(next(Path(".swarm/runs").iterdir())).summary["status"] == "could_not_audit"


def test_a_wrong_password_gives_one_message_and_exit_4_after_one_try(serve, out):
    site = serve(members_only({"/": "hi"}))
    Path("swarm.yaml").write_text(f"login: {LOGIN}")
    result = swarm("run", site.url, "--out", out, "--seats", 3, env={"ANN_PASSWORD": "not-the-one"})
    (message,) = result.stderr.splitlines()
    assert (result.returncode, "was not accepted" in message) == (4, True)
    assert site.asked().count("POST /login") == 1
    assert RunFolder(out).holds("not-the-one") == []


def test_a_cluster_that_is_not_there_is_named(out):
    result = swarm("run", closed_port_url(), "--address", closed_port_url().removeprefix("http://"), "--out", out)
    assert (result.returncode, "Cannot join the Ray cluster" in result.stderr) == (4, True)


def test_init_writes_a_file_whose_every_example_is_valid_and_never_overwrites():
    assert swarm("init").returncode == 0
    written = Path("swarm.yaml").read_text()
    assert swarm("init").returncode == 2
    assert prepare_run("localhost:3000", None, {}, {}).settings.prod_url_patterns
    Path("swarm.yaml").write_text(re.sub(r"(?m)^# ", "", written))
    with pytest.raises(InputError, match="chmod"):
        prepare_run("localhost:3000", None, {}, {"ANN_PASSWORD": "p"})
    Path("reseed.sh").touch(0o755)
    assert (
        prepare_run("localhost:3000", None, {}, {"ANN_PASSWORD": "p", "TRACKER_TOKEN": "t"}).credentials.username
        == "ann"
    )


def test_doctor_passes_here_and_says_what_is_missing_elsewhere():
    healthy = swarm("doctor")
    assert (healthy.returncode, "Browser: Chromium" in healthy.stdout) == (0, True)
    Path("swarm.yaml").write_text(f"browser: /no/such/chromium\nlogin: {LOGIN}")
    ailing = swarm("doctor", env={"SWARM_BROWSER": ""})
    assert ailing.returncode == 1
    assert re.findall(r"MISSING (\w+)", ailing.stdout) == ["Settings", "Browser"]
    assert "ANN_PASSWORD" in ailing.stdout


def test_the_shop_can_be_served_alone():
    url = closed_port_url()
    serving = start_swarm("demo", "--serve", "--clean", "--port", url.rpartition(":")[2])
    try:
        assert url in serving.stdout.readline()
        assert httpx.get(f"{url}/returns", trust_env=False).status_code == 200
    finally:
        serving.terminate()
        finish(serving)


def test_help_needs_neither_ray_nor_playwright():
    probe = "import sys, swarm.cli.main, swarm.api; print({'ray', 'playwright'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).strip() == "set()"


def test_a_pages_text_cannot_drive_the_terminal():
    assert plain("\x1b]0;title\x07[bold]a\r\nb").plain == "]0;title [bold]a b"
