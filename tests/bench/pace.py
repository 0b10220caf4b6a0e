"""How far a run gets: against the first release, and at the default cap."""

import json
import re
import statistics
import subprocess
import time
from urllib.parse import parse_qsl, urlsplit

from swarm.records.urls import route_of
from tests.bench.silent import FAULTS, Score, chosen, faulty_run
from tests.bench.table import row
from tests.support.command import finish
from tests.support.folders import RunFolder
from tests.support.installing import ROOT

RELEASE = "c3ddb63"
# For each app, the request and status by which it accepts each of its forms, as read from its source.
FORMS = json.loads(FAULTS.with_name("forms.json").read_text())
_ASSET = re.compile(r"\.(css|m?js|map|png|jpe?g|gif|svg|ico|webp|woff2?|ttf|eot)$")


def _answered(run):
    return [each for each in run.requests if each["outcome"] == "sent" and each["status"]]


def _kind(request):
    url = urlsplit(request["url"])
    return request["method"], route_of(url.path), *sorted({key for key, _ in parse_qsl(url.query)})


def kinds_of(run):
    """Of request, and of accepted write."""
    requests = [each for each in _answered(run) if not _ASSET.search(urlsplit(each["url"]).path)]
    writes = [each for each in requests if each["method"] not in ("GET", "HEAD", "OPTIONS") and each["status"] < 400]
    return len(set(map(_kind, requests))), len(set(map(_kind, writes)))


def _source_of_the_release(folder):
    if not (source := folder / RELEASE).exists():
        source.mkdir()
        packed = subprocess.run(
            ["git", "archive", RELEASE, "swarm", "actors"], cwd=ROOT, capture_output=True, check=True
        )
        subprocess.run(["tar", "x", "-C", source], input=packed.stdout, check=True)
    return source


def _timed(app, out, seed, seconds, env=None):
    """The run, and the seconds from its command to its first step."""
    if not (began := out / "began").exists():
        with app.serve(clean=True) as url:
            now = time.time()
            # The release may fail to get into an app, and has then got no further.
            finish(app.start_swarm(url, out, seed, "--no-store", seconds=seconds, env=env))
        began.write_text(str(now))
    run = RunFolder(out)
    steps = [step["at_ms"] / 1000 - float(began.read_text()) for step in run.events("step")]
    return run, min(steps, default=float("nan"))


def pace(folder, names, seeds):
    row("App", "Seed", "Kinds of request", "Kinds of accepted write", "Seconds to the first step")
    released, ratios = {"PYTHONPATH": str(_source_of_the_release(folder))}, []
    for app in chosen(names or FORMS):
        for seed in seeds:
            old, old_start = _timed(app, folder / f"pace-{app.name}-{seed}-released", seed, 240, released)
            new, new_start = _timed(app, folder / f"pace-{app.name}-{seed}", seed, 80)
            pairs = [*zip(kinds_of(new), kinds_of(old), strict=True), (round(new_start, 1), round(old_start, 1))]
            row(app.name, seed, *(f"{now} against {then}" for now, then in pairs))
            ratios.append([now / max(then, 1) for now, then in pairs])
    row("Geometric mean", "", *(f"{statistics.geometric_mean(each):.2f}" for each in zip(*ratios, strict=True)))


def forms_missed(app, run):
    answers = {f"{each['method']} {route_of(each['url'])} {each['status']}" for each in _answered(run)}
    return [form for form in FORMS[app.name] if form not in answers]


def default_cap(folder, names, seeds):
    row(
        "App",
        "Seed",
        "Planted faults, at cap 10 and at 100",
        "All findings",
        "Forms accepted at cap 10",
        "Not accepted",
    )
    for app in chosen(names or FORMS):
        for seed in seeds:
            runs = (
                app.audit(folder / f"cap-10-{app.name}-{seed}", seed, seconds=600, cap=10),
                faulty_run(folder, app, seed),
            )
            faults = " and ".join(str(len(Score(app, run).verified)) for run in runs)
            findings = " and ".join(str(len(run.verified())) for run in runs)
            missed, forms = forms_missed(app, runs[0]), len(FORMS[app.name])
            row(app.name, seed, faults, findings, f"{forms - len(missed)} / {forms}", ", ".join(missed))
