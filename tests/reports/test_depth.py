"""A run says how deep it went, and one that hardly happened does not pass --fail-on."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest

from swarm.cli.progress import Progress
from swarm.records.events import Ending, LawChecked, Mapped, Noted, PhaseStarted, RequestLogged, RunEnded, SessionEnded
from swarm.reports.fleet import result_of
from swarm.reports.journal import Journal
from swarm.reports.metrics import Metrics
from swarm.reports.summary import summarise
from swarm.rounds import load
from swarm.rounds.load import Reading, others_share
from tests.support.audit import PLAIN, audit
from tests.support.records import URL, collection, law, ledger_of, modelled, record, verified
from tests.support.reports import explored
from tests.support.site import Answer

CUT = Noted(kind="page_cut", text="/table has too many controls; a sample was used.")
WALL = Noted(kind="login_wall", text="The app asks for a login and none is set.")
SMALL_APP = Mapped(controls_seen=2, controls_tried=2, unreached=())
LOST = [SessionEnded(session="s", outcome=outcome) for outcome in ("lost", "done")]
THREE = modelled(collection(), collection("Loan"), collection("Author"))


def request(second, status=200, host="127.0.0.1:3000", **times):
    return RequestLogged(
        session="s", method="GET", url=URL, host=host, outcome="sent", status=status, at_ms=second * 1000, **times
    )


def summary_of(out, steps, *events, others_cpu=0, fail_on="major", max_actions=200):
    ended = RunEnded(ending=Ending(outcome="done"), seconds=100, at_ms=100_000, others_cpu=others_cpu)
    settings = {"fail_on": fail_on, "max_actions": max_actions, "max_seconds": 100}
    ledger = ledger_of(PhaseStarted(round=1, phase="explore"), *explored(steps), *events, ended, **settings)
    return summarise(out, ledger, ledger.findings())


def unmade(key, outcome="not checked"):
    return LawChecked(collection=key, law="Create", outcome=outcome, reason="no")


@pytest.mark.parametrize(
    ("steps", "events", "settings", "said", "code"),
    [
        (700, [], {}, "sound. It took 700 steps", 0),
        (4, [SMALL_APP], {}, "sound", 0),
        (4, [CUT], {}, "thin. A page was too big to read whole, and the run took only 4 steps. Start at", 4),
        (4, [CUT], {"fail_on": None}, "thin. A page was too big", 0),
        (4, [CUT, *verified()], {}, "thin. A page was too big", 3),
        (4, [CUT, *verified(severity="important")], {}, "thin. A page was too big", 4),
        (12, [], {"max_actions": 2}, "thin. max_actions allowed only 12 steps", 0),
        (4, [CUT], {"max_actions": 20}, "thin. A page was too big", 0),
        (9, [request(1, queued_ms=4000)], {}, "waited 4.0 s for the cap", 4),
        (9, [request(1, server_ms=4000)], {}, "took 4.0 s to answer", 4),
        (9, [], {}, "thin. Time ran out", 4),
        (90, [request(20, 429), request(20, 429), request(80)], {}, "cost 60 of 100 s", 4),
        (4, [SMALL_APP, request(70, 429)], {}, "cost 30 of 100 s; the run took only 4 steps", 4),
        (4, [SMALL_APP, request(95, 429)], {}, "thin. Time ran out", 4),
        (90, [request(70, 503)], {}, "cost 30 of 100 s", 0),
        (90, [request(20, 429), request(21), request(99)], {}, "sound", 0),
        (90, [request(20, 429, host="ads.test:443")], {}, "sound", 0),
        (1200, [request(20, 429)], {"others_cpu": 0.7}, "sound", 0),
        (226, [], {"others_cpu": 0.7}, "thin. The machine was busy: other programs used 70%", 0),
        (9, [], {"others_cpu": 0.7}, "thin. The machine was busy", 4),
        (90, LOST, {}, "thin. 1 of 2 sessions gave no result", 0),
        (90, [WALL], {}, "thin. The app asks for a login", 4),
        (6, [Mapped(controls_seen=0, controls_tried=0, unreached=())], {}, "thin. The start page offered nothing", 4),
        (1200, [Noted(kind="session_lost", text=f"lab-{n} failed.") for n in range(6)], {}, "thin. 6 sessions", 0),
        (1200, [Noted(kind="session_lost", text=f"lab-{n} failed.") for n in range(5)], {}, "sound", 0),
        (700, [unmade("/books"), unmade("/loans")], {}, "thin. Experiments made no record with any of 2 forms: no", 0),
        (700, [unmade("/books"), unmade("/loans"), unmade("/loans", "held")], {}, "sound", 0),
        (700, [THREE, law("held")], {}, "thin. Experiments got to 1 of 3 collections", 0),
        (700, [THREE, law("held"), law("not checked", key="/loans")], {}, "sound", 0),
    ],
)
def test_the_verdict_its_cause_and_the_exit_code(out, steps, events, settings, said, code):
    summary = summary_of(out, steps, *events, **settings)
    assert said in summary.depth.describe()
    assert (summary.exit_code, bool(summary.depth.remedy)) == (code, summary.depth.verdict == "thin")
    assert (summary.depth.cause in summary.reason) == (code == 4)


def test_depth_and_harm_are_in_every_output(out, capsys):
    harm = Noted(kind="harm", text="A row vanished from /books.")
    folder = record(out, *explored(4), CUT, harm, *verified(), max_actions=200)
    cause = folder.summary["depth"]["cause"]
    assert (folder.summary["depth"]["verdict"], folder.summary["harm"]) == ("thin", [harm.text])
    ledger = Journal(out).read_ledger()
    (progress := Progress(watch=False))(ledger.started, ledger)
    progress.close(summary := summarise(out, ledger, ledger.findings()))
    fleet = " ".join(result_of(out, ledger, summary).warnings)
    for text in (folder.report, (out / "report.html").read_text(), capsys.readouterr().out, f"{fleet} It broke"):
        assert text.index(harm.text) < min(text.index(cause), text.index("It broke"))
    assert cause in ElementTree.parse(out / "junit.xml").find(".//*[@name='The audit was deep enough']/skipped").text
    (metrics := Metrics())(ledger.ended, ledger)
    assert metrics.registry.get_sample_value("swarm_last_run_sound", {"target": summary.name}) == 0


async def test_a_run_that_is_idle_after_one_retry_after_does_not_pass(serve, out):
    links = " ".join(f'<a href="/{name}">{name}</a>' for name in ("books", "loans", "authors", "shelves"))
    site = serve({"/": links, "*": Answer("Slow down", 429, {"Retry-After": "60"})})
    run = {"persona": PLAIN, "max_actions": 200, "max_seconds": 15, "fail_on": "critical"}
    summary = (await audit(site.url, out, **run)).summary
    assert (summary["exitCode"], summary["depth"]["verdict"]) == (4, "thin")


@pytest.mark.parametrize(
    ("after", "share"), [((10, 0, 3), 0.7), ((10, 0, 10), 0), ((10, 3, 1), 0), ((10, 0, -4), 0), ((0, 0, 0), 0)]
)
def test_others_count_only_while_no_cpu_is_spare(after, share):
    assert others_share(Reading(0, 0, 0), Reading(*after)) == share


def test_what_a_child_of_ours_uses_is_ours():
    work = "import time\nwhile time.process_time() < 0.3: pass\nprint(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", f"input()\n{work}"], stdin=-1, stdout=-1, bufsize=0) as child:
        before = load._read()
        child.stdin.write(b"\n")
        child.stdout.readline()
        after = load._read()
        child.stdin.write(b"\n")
    assert after.ours - before.ours > 0.1
    assert after.total > before.total


def test_a_run_that_got_in_only_partly_is_too_thin(out):
    summary = summary_of(out, 700, doubt := Noted(kind="entry_doubt", text="It looks signed out. Check `login`."))
    assert (summary.exit_code, summary.depth.describe()) == (4, f"Depth: thin. {doubt.text}")
