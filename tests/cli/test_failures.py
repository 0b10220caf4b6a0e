"""No failure of ours exits with 1, which means a breach of the cap, or names a report that is not there."""

import contextlib
import subprocess
import sys
from pathlib import Path

import pytest

from actors import launch
from swarm.cli.main import main
from swarm.records.events import Ending, RunEnded
from swarm.reports import folder
from swarm.rounds import fleet, prepare
from tests.support.folders import RunFolder
from tests.support.site import closed_port_url

DONE = [RunEnded(ending=Ending(outcome="done"))]


def broken(*_, **__):
    raise ValueError("hush-hush")


@pytest.fixture
def command(monkeypatch, capsys, out):
    """Runs `swarm` in this process, with `conduct` in the place of Ray."""

    def run(name, conduct=lambda *_: DONE):
        Path("fleet.yaml").write_text(f"targets: [{{name: a, url: '{closed_port_url()}'}}, '{closed_port_url()}']")
        given = {"run": [closed_port_url()], "fleet": ["fleet.yaml"], "demo": []}[name]
        monkeypatch.setattr(launch, "conductor", lambda *_: contextlib.nullcontext((conduct, 2)))
        monkeypatch.setattr(sys, "argv", ["swarm", name, *given, "--out", str(out)])
        with pytest.raises(SystemExit) as ended:
            main()
        printed = "".join(capsys.readouterr())
        assert "hush-hush" not in printed
        return ended.value.code, printed

    # The demo sets these.
    for variable in ("SHOP_PASSWORD", "SHOP_SECOND_PASSWORD"):
        monkeypatch.setenv(variable, "")
    return run


@pytest.mark.parametrize("name", ["run", "fleet", "demo"])
def test_a_failure_before_the_audit(command, monkeypatch, name):
    monkeypatch.setattr(prepare, "choose_personas", broken)
    code, printed = command(name)
    assert (code, "swarm itself failed: ValueError at rounds/prepare.py" in printed) == (4, True)


@pytest.mark.parametrize("name", ["run", "fleet"])
def test_a_failure_during_the_audit_leaves_a_report(command, out, name):
    code, printed = command(name, broken)
    written = RunFolder(out / "a" if name == "fleet" else out)
    assert (code, written.summary["auditEvents"], "Report: " in printed) == (4, ["round_threw"], True)
    assert written.holds("hush-hush") == []


def test_a_failure_in_writing_the_report_names_none(command, monkeypatch):
    monkeypatch.setattr(folder, "render_html", broken)
    code, printed = command("run")
    assert (code, "swarm itself failed" in printed, "Report: " in printed) == (4, True, False)


def test_a_failure_of_one_target_costs_the_fleet_no_other(command, monkeypatch):
    result_of = fleet.result_of
    monkeypatch.setattr(
        fleet, "result_of", lambda path, *rest: (broken if path.name == "a" else result_of)(path, *rest)
    )
    code, printed = command("fleet")
    assert (code, "1 with nothing new, 1 could not be audited" in printed) == (4, True)


@pytest.mark.parametrize("name", ["run", "fleet"])
def test_a_disk_that_fills_up_names_no_report(command, out, name):
    def fill_the_disk(*_):
        with contextlib.suppress(FileExistsError):
            (out / ".report.md.part").symlink_to("/dev/full")
        return DONE

    code, printed = command(name, fill_the_disk)
    assert (code, "No space left on device" in printed, "Report: " in printed) == (4, True, False)


def test_output_to_a_full_disk_changes_no_exit_code():
    script = "from swarm.cli import terminal; terminal.out.print('a'); terminal.complain('b'); raise SystemExit(3)"
    with open("/dev/full", "w") as full:
        assert subprocess.run([sys.executable, "-c", script], stdout=full, stderr=full).returncode == 3
