"""What ten times the rows, fields or routes cost, and whether memory levels off."""

import itertools
import os
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from tests.bench.planted import CAP
from tests.bench.silent import RealApp
from tests.bench.table import row
from tests.bench.usage import CpuMeter, memory_mib, tree
from tests.support.command import finish, start_swarm
from tests.support.folders import RunFolder
from tests.support.site import Site

_SECONDS, _MINUTES = 60, 30
_USUAL = {"rows": 500, "fields": 20, "routes": 50}


def _site(rows, fields, routes):
    names = ["".join(letters) for letters in itertools.islice(itertools.product("bcdfghklmnprst", repeat=3), routes)]
    cells = "".join(f"<tr><td><a href='/item/{n}'>Item {n}</a><td>{n * 7 % 23}<td>Store {n % 9}" for n in range(rows))
    inputs = "".join(f"<p><label>Field {n} <input name='field{n}'></label>" for n in range(fields))
    menu = "<nav><a href='/items'>Items</a> <a href='/items/new'>Add</a> <a href='/parts'>Parts</a></nav>"
    pages = {
        "/items": f"<table><thead><tr><th>Name<th>Stock<th>Place<tbody>{cells}</table>",
        "/items/new": f"<form method=post>{inputs}<button>Save</button></form>",
        "/parts": "".join(f"<p><a href='/{name}'>Part {name}</a>" for name in names),
        "*": "<h1>A page</h1>",
    }
    return Site({path: f"{menu}<main>{body}</main>" for path, body in pages.items()})


def _cpu_ms_a_step(out, start, sizes):
    site = _site(**sizes)
    limits = "--max-seconds", _SECONDS, "--rps-cap", CAP, "--seed", 1, "--no-store"
    run = start_swarm("run", site.url + start, *limits, "--out", out)
    with CpuMeter(run.pid) as meter:
        finish(run)
    site.stop()
    return 1000 * meter.seconds / RunFolder(out).summary["coverage"]["steps"]


def growth(folder):
    row("Of", "So many", "CPU ms a step", "Ten times as many", "Ratio")
    for kind, start in (("rows", "/items"), ("fields", "/items/new"), ("routes", "/parts")):
        few = {name: size if name == kind else size // 10 for name, size in _USUAL.items()}
        small, large = (
            _cpu_ms_a_step(folder / f"growth-{kind}-{times}-{os.getpid()}", start, few | {kind: times * few[kind]})
            for times in (1, 10)
        )
        row(kind, few[kind], round(small), round(large), f"{large / small:.2f}")


def memory(folder):
    app, samples = RealApp.named("django-oscar"), []
    with app.serve(clean=True) as url, ThreadPoolExecutor() as pool:
        out = folder / f"memory-{os.getpid()}"
        run = app.start_swarm(url, out, 1, "--no-store", "--rounds", 10, seconds=60 * _MINUTES, max_actions=1000)
        ended, began = pool.submit(finish, run, 120 * _MINUTES), time.monotonic()
        while not ended.done():
            samples.append((int((time.monotonic() - began) // 300), memory_mib(tree(run.pid))))
            time.sleep(5)
    row("Minutes", "Median MiB", "Most")
    for fifth, group in itertools.groupby(samples, key=lambda sample: sample[0]):
        used = [mib for _, mib in group]
        row(f"{5 * fifth} to {5 * fifth + 5}", round(statistics.median(used)), round(max(used)))
    print(f"{RunFolder(out).summary['coverage']['steps']} steps.")
