"""What a default run does to a real app's database, and whether later nights call an unchanged app fixed."""

import re
import shutil
from collections import Counter
from datetime import UTC, datetime

from swarm.records.text import MARK
from tests.bench.silent import chosen, sound_run
from tests.bench.table import row
from tests.support.dumps import Database
from tests.support.folders import RunFolder

_NIGHTLY_APPS = ("django-german", "sqladmin")


def names_in(text):
    return {mark.lower() for mark in MARK.findall(text)}


def _changes_in(report):
    return report.partition("## Created or changed")[2].partition("\n## ")[0]


def not_in_report(rows, report):
    """The rows that hold names made up by the run, none of which "Created or changed" gives."""
    listed = names_in(_changes_in(report))
    return [one for one in rows if (names := names_in(str(one.values))) and not names & listed]


def not_named(changed, report, day):
    """The rows that were there before, and that the report gives by none of their texts and by no id in an address.

    One in which only a time of the run's `day` has changed is left out: an app stamps what is read, too.
    """
    told = _changes_in(report).partition("What was there before")[2].replace("\\", "")

    def is_named(one):
        texts = (each[:20] for each in (*one.was.values(), *one.values.values()) if isinstance(each, str))
        in_an_address = re.search(rf"[/=]{re.escape(str(one.was.get('id')))}\b", told)
        return in_an_address or any(len(text) > 4 and text in told for text in texts)

    def is_stamped(one):
        return all(re.match(rf"{day}.\d", str(value)) for value in one.values.values())

    return [one for one in changed if not (is_named(one) or is_stamped(one))]


def harm(folder, names, seeds):
    row("App", "Seed", "Deleted", "Credentials and rights", "Changed", "Added", "Of those, not in the report")
    to_read = []
    for app in chosen(names):
        for seed in seeds:
            run = sound_run(folder, app, seed)
            assert (run.path / "after.db").exists(), f"{run.path} has no dumps. Delete it, and it is run again."
            found = Database.of(app.name).compare(run.path / "before.db", run.path / "after.db")
            day = datetime.fromtimestamp(run.events("run_started")[0]["at_ms"] / 1000, UTC).date()
            unlisted = not_in_report(found.added, run.report) + not_named(found.changed, run.report, day)
            counts = len(found.changed), len(found.added), len(unlisted)
            row(app.name, seed, len(found.deleted), "changed" if found.access else "the same", *counts)
            # The report lists requests, so only a reader can say whether it accounts for a row that holds no name.
            nameless = Counter(one.table for one in found.added if not names_in(str(one.values)))
            lines = {
                "deleted": found.deleted,
                "answers otherwise": found.access,
                "changed": found.changed,
                "not in the report": unlisted,
                "added with no name": [f"{table}: {count}" for table, count in nameless.items()],
            }
            to_read += [f"{app.name}, seed {seed}, {kind}: {line}" for kind in lines for line in lines[kind]]
    print("", *to_read, sep="\n")


def _nights_of(folder, app, seeds):
    """They share one start of the app, so a series that was cut short begins again."""
    outs = [folder / f"night-{seed}" for seed in seeds]
    if not all((out / "summary.json").exists() for out in outs):
        shutil.rmtree(folder, ignore_errors=True)
        store = {"SWARM_DATABASE_URL": f"sqlite:///{folder / 'store.db'}"}
        # With its faults, there are findings about data to recheck too.
        with app.serve() as url:
            for seed, out in zip(seeds, outs, strict=True):
                app.run_swarm(url, out, seed, env=store)
    return [RunFolder(out) for out in outs]


def nights(folder, names, seeds):
    row("App", "Night with seed", "Verified", "Still failing", "Could not replay", "Called fixed")
    to_read = []
    for app in chosen(names or _NIGHTLY_APPS):
        series = folder / "-".join(["nights", app.name, *map(str, seeds)])
        summaries = {}
        for seed, run in zip(seeds, _nights_of(series, app, seeds), strict=True):
            states = Counter(event["state"] for event in run.events("recheck"))
            row(
                app.name, seed, len(run.verified()), states["still failing"], states["could not replay"], len(run.fixed)
            )
            to_read += [f"{app.name}, seed {seed}, called fixed: {summaries.get(one, one)}" for one in run.fixed]
            summaries |= {finding["fingerprint"]: finding["summary"] for finding in run.findings}
    print("", *to_read, sep="\n")
