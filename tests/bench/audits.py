"""Measures the table of docs/benchmarks.md: `python -m tests.bench.audits [FOLDER]`. Run folders are kept."""

import sys
import time
from pathlib import Path

from tests.bench.exported import check_exported_tests
from tests.support.apps import DJANGO_LOGIN, DJANGO_PASSWORD, real_app
from tests.support.command import swarm
from tests.support.folders import RunFolder

SECONDS = 150
SEED = 1


def measure(name, out, *arguments):
    began = time.monotonic()
    result = swarm(*arguments, "--seed", SEED, "--out", out, env={"APP_PASSWORD": DJANGO_PASSWORD})
    seconds = time.monotonic() - began
    if result.returncode:
        sys.exit(f"{name}: exit code {result.returncode}. {result.stderr}")
    summary = RunFolder(out).summary
    coverage = summary["coverage"]
    cells = [
        name,
        f"{seconds:.0f}",
        f"{max(coverage['peakRps'].values())} / {summary['rpsCap']}",
        coverage["steps"],
        len(coverage["routes"]),
        coverage["formsSaved"],
        f"{summary['verifiedFindings']} / {summary['totalFindings']}",
    ]
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    (login := folder / "django.yaml").write_text(DJANGO_LOGIN)
    print("| App | Seconds | Peak / cap | Steps | Route templates | Forms saved | Verified / seen |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    measure("Demo shop", folder / "shop", "demo")
    measure("Its clean twin", folder / "twin", "demo", "--clean")
    with real_app("datasette") as url:
        measure("Datasette 0.61.1", folder / "datasette", "run", url, "--max-seconds", SECONDS)
    with real_app("django-admin") as url:
        arguments = ["run", f"{url}/admin/", "--config", login, "--max-seconds", SECONDS]
        measure("Django 3.2 admin, logged in", folder / "django", *arguments)
    check_exported_tests(folder / "shop")


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else ".swarm/bench"))
