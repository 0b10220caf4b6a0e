"""Measures docs/benchmarks.md: `python -m tests.bench.audits [FOLDER [PART...]] [--app NAME] [--seed N]`.

--app and --seed may be repeated, and narrow the parts that run on the real apps of tests/apps/faults/.
Run folders are kept, and one that is there already is read and not run again.
"""

import argparse
import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.bench.big_report import big_report
from tests.bench.bombadil import install, run_bombadil
from tests.bench.compared import compare_faults, compare_gate, compare_reported, compare_same
from tests.bench.exported import check_exported_tests
from tests.bench.gitea_api import gitea_api
from tests.bench.growth import growth, memory
from tests.bench.harm import harm, nights
from tests.bench.overhead import cpu
from tests.bench.pace import default_cap, pace
from tests.bench.planted import PLANNER, SECONDS, SHOP, as_report
from tests.bench.real import REAL_APPS, audit_real_app, known_bugs_in
from tests.bench.reported import REPORTED, reported
from tests.bench.scale import fleet, nodes
from tests.bench.scenario import scenario
from tests.bench.silent import Score, chosen, faulty_run, silent, sound
from tests.bench.simulated import simulated
from tests.bench.table import row
from tests.bench.tokens import tokens
from tests.bench.traffic import cache, cap
from tests.bench.walker import walk
from tests.support.folders import RunFolder

APPS = (SHOP, PLANNER)
SEEDS = (1, 2, 3)
BY_MEASURE = ("accessible_content", "touch_target_min")


def kept(out, audit, *arguments):
    return RunFolder(out) if (out / "summary.json").exists() else audit(out, *arguments)


def several_steps(app, found):
    return sum(defect["several_steps"] for defect in app.defects if defect["id"] in found)


def planted(folder):
    row("App", "Seed", "Steps", "Verified", "Of several steps", "Not planted", "Missed")
    for seed in SEEDS:
        for app in APPS:
            run = kept(folder / f"{app.name}-{seed}", app.audit, seed)
            found = app.found(list(map(as_report, run.verified())))
            every = {defect["id"] for defect in app.defects}
            deep = f"{several_steps(app, found)} / {several_steps(app, every)}"
            extra, missed = len(app.unplanted(run.verified())), ", ".join(sorted(every - found))
            row(app.name, seed, run.summary["coverage"]["steps"], f"{len(found)} / {len(every)}", deep, extra, missed)


def side_by_side(work):
    with ThreadPoolExecutor(len(APPS)) as pool:
        return zip(APPS, list(pool.map(work, APPS)), strict=True)


def twins(folder):
    row("Twin of", "Seed", "Steps", "Verified", "Seen")
    for seed in SEEDS:
        for app, run in side_by_side(lambda app, s=seed: kept(folder / f"{app.name}-{s}-twin", app.audit, s, True)):
            row(app.name, seed, run.summary["coverage"]["steps"], len(run.verified()), len(run.findings))


def exported(folder, names, seeds):
    ours = [app for app in APPS if not names or app.name in names]
    runs = [(app, kept(folder / f"{app.name}-{seed}", app.audit, seed)) for seed in seeds for app in ours]
    check_exported_tests([(app, run, finding) for app, run in runs for finding in run.verified()])
    for app in chosen(names):
        print(f"\n{app.name}:")
        runs = [faulty_run(folder, app, seed) for seed in seeds]
        # A finding that was not planted is the app's own, so its test fails on the sound app too.
        scores = [(run, Score(app, run)) for run in runs]
        planted_ones = [(app, run, f) for run, score in scores for found in score.findings.values() for f in found]
        # Each start of a real app takes a core.
        check_exported_tests(planted_ones, at_once=2)


def walker(_):
    row("Random walkers on", "Steps", "Found", "Of several steps")
    for app in APPS:
        seen, steps = asyncio.run(walk(app, SEEDS[0], SECONDS))
        row(app.name, steps, sorted(app.found(seen)), several_steps(app, app.found(seen)))


def bombadil(folder):
    def explore(app):
        with app.serve() as url:
            return run_bombadil(url.rstrip("/"), "ann", app.accounts["ann"], SECONDS, folder / f"bombadil-{app.name}")

    install()
    row("Bombadil on", "Found", "Of several steps")
    # It drives one browser, so each has a core to itself.
    for app, seen in side_by_side(explore):
        row(app.name, sorted(app.found(seen)), several_steps(app, app.found(seen)))


def real(folder):
    row("App", "Steps", "Route templates", "Forms saved", "Verified: axe and sizes", "Verified: the rest", "Known bugs")
    for name in REAL_APPS:
        run = kept(folder / name, audit_real_app, name)
        coverage, measured = run.summary["coverage"], sum(len(run.verified(kind)) for kind in BY_MEASURE)
        counts = coverage["steps"], len(run.routes), coverage["formsSaved"], measured, len(run.verified()) - measured
        row(name, *counts, ", ".join(known_bugs_in(run, name)))


def long_tests(_):
    subprocess.run([sys.executable, "-m", "pytest", "-m", "long"], check=True)


def main():
    of_comparing = compare_faults, compare_same, compare_reported, compare_gate
    narrowable = silent, sound, harm, nights, reported, exported, pace, default_cap, cpu, *of_comparing
    of_finding = real, planted, twins, walker, bombadil, gitea_api
    of_cost = growth, memory, cap, cache, nodes, fleet, simulated, scenario, tokens, big_report
    parts = {part.__name__: part for part in (*narrowable, *of_finding, *of_cost, long_tests)}
    parser = argparse.ArgumentParser(prog="python -m tests.bench.audits")
    parser.add_argument("folder", nargs="?", default=".swarm/bench", type=Path)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    names = sorted({app.name for app in (*APPS, *chosen())} | set(REPORTED))
    parser.add_argument("--app", action="append", default=[], choices=names)
    parser.add_argument("--seed", action="append", type=int)
    given = parser.parse_intermixed_args()
    if unknown := set(given.parts) - set(parts):
        parser.error(f"no part is called {', '.join(unknown)}; choose from {', '.join(parts)}")
    out = given.folder.absolute()
    out.mkdir(parents=True, exist_ok=True)
    for part in map(parts.get, given.parts or parts):
        part(out, *((given.app, given.seed or SEEDS) if part in narrowable else ()))
        print()


if __name__ == "__main__":
    main()
