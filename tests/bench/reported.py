"""Bugs that people reported in real apps, sought on the version that has them and on the one that fixed them."""

import json

from tests.bench.silent import FAULTS, RealApp, in_a_line, speaks_of
from tests.bench.table import row

REPORTED = json.loads(FAULTS.with_name("reported-bugs.json").read_text())


def reported(folder, names, seeds):
    row("App", "Version", "Seed", "Reported bugs verified", "Not verified")
    to_read = []
    for name, facts in REPORTED.items():
        if names and name not in names:
            continue
        for seed in seeds:
            for version, state in ((facts["version"], "faulty"), (facts["fixed_version"], "fixed")):
                app = RealApp(name, facts["start"], facts["login"], facts["accounts"], version)
                run = app.audit(folder / f"reported-{name}-{version}-{seed}", seed)
                found = {bug["id"]: [f for f in run.verified() if speaks_of(bug, f)] for bug in facts["bugs"]}
                to_read += [f"{bug}, {state}, seed {seed}: {in_a_line(f)}" for bug in found for f in found[bug]]
                verified, rest = [bug for bug in found if found[bug]], [bug for bug in found if not found[bug]]
                row(name, f"{version} ({state})", seed, f"{len(verified)}: {', '.join(verified)}", ", ".join(rest))
    print("", *to_read, sep="\n")
