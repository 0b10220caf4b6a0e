"""An audit of Gitea's real API description: does it finish, and does it keep the cap?"""

import json
import os
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.support.apps import real_app
from tests.support.command import swarm
from tests.support.folders import RunFolder

CAP, SECONDS = 25, 180


def gitea_api(folder):
    out = folder / "gitea-api"
    out.mkdir(parents=True, exist_ok=True)
    (config := out.with_suffix(".yaml")).write_text(
        json.dumps({"login": {"headers": {"Authorization": {"env": "TOKEN"}}}})
    )
    cache = Path(os.environ.get("APPS_CACHE") or Path(tempfile.gettempdir(), "swarm-apps"))
    with real_app("gitea") as url:
        (data,) = cache.glob(f"gitea-*/data-{url.rpartition(':')[2]}")
        while not (data / "ready").exists():
            time.sleep(0.2)
        limits = ["--no-store", "--max-seconds", SECONDS, "--rps-cap", CAP, "--seed", 1]
        token = {"TOKEN": f"token {(data / 'token').read_text().strip()}"}
        result = swarm(
            "run", f"{url}/swagger.v1.json", "--target", "api", "--config", config, "--out", out, *limits, env=token
        )
    assert result.returncode == 0, result.stdout + result.stderr
    run = RunFolder(out)
    coverage = run.summary["coverage"]
    (peak,) = coverage["peakRps"].values()
    assert peak <= CAP
    print(f"{run.summary['seconds']} s, {coverage['requestsSent']} requests, peak {peak} at a cap of {CAP}")
    reached, missed = len(coverage["routes"]), len(coverage["routesNotReached"])
    print(f"{reached} of {reached + missed} operations reached, {coverage['deferred']} deferred")
    print("verified:", dict(Counter(finding["invariant_violated"] for finding in run.verified())))
    for finding in run.findings:
        print(f"  {finding['proof']:<17}{finding['summary']}")
