"""`swarm compare` on real apps with planted faults, on two copies of one build, on reported bugs, and as a gate."""

import contextlib
import statistics

from tests.bench.planted import CAP
from tests.bench.reported import REPORTED
from tests.bench.silent import RealApp, chosen, in_a_line, speaks_of
from tests.bench.table import row
from tests.support.command import swarm
from tests.support.depot import THREE_BREAKS, Depot
from tests.support.folders import RunFolder
from tests.support.site import Site

SECONDS, GATE_SECONDS, FIRST_ROWS = 480, 300, 20
OF_READING = ("Paging", "Sort", "Search and filter", "Agreement", "Rights")


def compare(out, seed, app, base, head, seconds=SECONDS, *more):
    """`base` and `head` serve a build while they are entered. A run folder that is there already is read."""
    if not (out / "summary.json").exists():
        out.parent.mkdir(parents=True, exist_ok=True)
        config = ["--config", app.write_config(out.parent / f"{app.name}.yaml")]
        with base as base_url, head as head_url:
            limits = ["--no-store", "--max-seconds", seconds, "--rps-cap", CAP, "--seed", seed, *more]
            result = swarm(
                "compare", base_url + app.start, head_url + app.start, *config, "--out", out, *limits, env=app.environ
            )
            assert result.returncode in (0, 3), result.stderr
    return RunFolder(out)


def blamed(run):
    """What the run holds against the change, in the order of its report."""
    return [finding for finding in run.verified() if finding["change"] in ("regression", "difference", "added")]


def fault_in(finding, faults):
    """A difference names no law, so the rest of a fault's patterns must do. That is lax: read what is printed."""

    def as_a_difference(fault):
        patterns = [fault["match"]] if isinstance(fault["match"], str) else fault["match"]
        rest = [each for each in patterns if not each.startswith("^expected:")]
        # A page is compared before anything is written, and a record after that.
        fits = finding["summary"].startswith("/") == (fault["law"] in OF_READING)
        return fits and rest and speaks_of({"match": rest, "invariants": ["same_as_base"]}, finding)

    return next((fault["id"] for fault in faults if speaks_of(fault, finding) or as_a_difference(fault)), None)


def compare_faults(folder, names, seeds):
    row("Sound against faulty", "Seed", "Faults held against the head", "Missed", "Others, to read")
    shares, others = [], []
    for app in chosen(names):
        for seed in seeds:
            found = blamed(compare(folder / f"compare-{app.name}-{seed}", seed, app, app.serve(True), app.serve()))
            named = [(fault_in(each, app.faults), each) for each in found]
            missed = [fault["id"] for fault in app.faults if fault["id"] not in dict(named)]
            unmatched = [each for fault, each in named if not fault]
            shares.append(1 - len(missed) / len(app.faults))
            others += [f"{app.name}, seed {seed}, {fault or 'no fault'}: {in_a_line(each)}" for fault, each in named]
            row(
                app.name,
                seed,
                f"{len(app.faults) - len(missed)} / {len(app.faults)}",
                ", ".join(missed),
                len(unmatched),
            )
    if shares:
        print(f"\nMean: {statistics.mean(shares):.0%}.", *others, sep="\n")


def compare_same(folder, names, seeds):
    row("Two copies of", "Seed", "Pages and experiments on both", "Held against the head", "Undecided", "On both")
    wrong = []
    for app in chosen(names):
        for seed in seeds:
            run = compare(folder / f"compare-same-{app.name}-{seed}", seed, app, app.serve(True), app.serve(True))
            changes = [finding["change"] for finding in run.verified()]
            wrong += [f"{app.name}, seed {seed}: {in_a_line(each)}" for each in blamed(run)]
            counts = len(run.events("compared")), len(blamed(run)), changes.count("undecided"), changes.count("both")
            row(app.name, seed, *counts)
    print("", *wrong, sep="\n")


def compare_reported(folder, names, seeds):
    row("Fixed release against faulty", "Seed", f"Regressions, or in the first {FIRST_ROWS} rows", "The rest")
    to_read = []
    for name, facts in REPORTED.items():
        if names and name not in names:
            continue
        fixed, faulty = (
            RealApp(name, facts["start"], facts["login"], facts["accounts"], facts[version])
            for version in ("fixed_version", "version")
        )
        for seed in seeds:
            found = blamed(
                compare(folder / f"compare-reported-{name}-{seed}", seed, faulty, fixed.serve(), faulty.serve())
            )
            shown = [each for at, each in enumerate(found) if at < FIRST_ROWS or each["change"] == "regression"]
            hits = {
                bug["id"]: [
                    f for f in shown if speaks_of(bug | {"invariants": [*bug["invariants"], "same_as_base"]}, f)
                ]
                for bug in facts["bugs"]
            }
            to_read += [f"{bug}, seed {seed}: {in_a_line(each)}" for bug in hits for each in hits[bug]]
            named, rest = [bug for bug in hits if hits[bug]], [bug for bug in hits if not hits[bug]]
            row(name, seed, f"{len(named)}: {', '.join(named)}", ", ".join(rest))
    print("", *to_read, sep="\n")


@contextlib.contextmanager
def _depot(*switches, **more):
    site = Site(Depot(*switches, **more).routes)
    try:
        yield site.url
    finally:
        site.stop()


def compare_gate(folder, _, seeds):
    row("Single-page app", "Seed", "Exit code", "Seconds", "Held against the head")
    for name, switches in (("three breaks", THREE_BREAKS), ("unchanged", ())):
        for seed in seeds:
            out, builds = folder / f"compare-gate-{len(switches)}-{seed}", (_depot(age_seconds=4000), _depot(*switches))
            run = compare(out, seed, RealApp("depot", "/"), *builds, GATE_SECONDS, "--fail-on", "major")
            found = "; ".join(each["summary"] for each in blamed(run))
            row(name, seed, run.summary["exitCode"], run.summary["seconds"], found)
