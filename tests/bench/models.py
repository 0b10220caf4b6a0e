"""Runs with a real model: `python -m tests.bench.models local|judgement [FOLDER]`.

`judgement` asks the model in SWARM_MODEL, which costs money.
"""

import json
import os
import sys
from pathlib import Path

from tests.bench.audits import APPS
from tests.bench.planted import as_report
from tests.bench.table import row
from tests.support.apps import real_app
from tests.support.command import start_swarm

LOCAL_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"


def local(folder):
    """One session with a small real model. It shows robustness, and nothing of judgement."""
    shop = APPS[0]
    with real_app("local-model", seconds=1200) as server, shop.serve(clean=True) as url:
        model = {"name": f"openai/{LOCAL_MODEL}", "api_base": f"{server}/v1", "timeout_seconds": 300}
        model["max_requests"] = int(os.environ.get("REQUESTS", 12))
        login = {"url": "/login", "accounts": [{"username": "ann", "password_env": "ANN_PASSWORD"}]}
        (config := folder / "local.yaml").write_text(json.dumps({"model": model, "login": login}))
        flags = ["--config", config, "--out", folder / "local", "--no-store", "--rps-cap", 100]
        session = start_swarm("persona", "test", "a first-time buyer", url, "buying a plant", *flags, env=shop.environ)
        report, errors = session.communicate()
    print(report)
    assert session.returncode == 0, errors
    summary = json.loads((folder / "local/summary.json").read_text())
    assert summary["usage"]["outputTokens"], "The model never answered."
    assert not summary["verifiedFindings"], "The shop's clean twin has no defect to verify."


def judgement(folder):
    """Whole runs on the apps with planted defects and on their clean twins, where any verified finding is false."""
    assert os.environ.get("SWARM_MODEL"), "Name a model: make bench MODEL=openai/my-model"
    row("App", "Planted defects found", "Opinions", "Verified opinions", "Requests", "Input tokens", "Dollars")
    for app in APPS:
        for clean in (False, True):
            name = app.name + "-twin" * clean
            run = app.audit(folder / f"model-{name}", 1, clean)
            found = "" if clean else f"{len(app.found(list(map(as_report, run.verified()))))} / {len(app.defects)}"
            opinions, usage = [finding for finding in run.findings if finding["opinion"]], run.summary["usage"]
            counts = len(opinions), sum(finding["verified"] for finding in opinions)
            row(name, found, *counts, usage["requests"], usage["inputTokens"], round(usage["costUsd"], 2))


if __name__ == "__main__":
    out = Path(sys.argv[2] if sys.argv[2:] else ".swarm/bench").absolute()
    out.mkdir(parents=True, exist_ok=True)
    {part.__name__: part for part in (local, judgement)}[sys.argv[1]](out)
