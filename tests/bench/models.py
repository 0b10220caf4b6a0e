"""Measures docs/models.md: `python -m tests.bench.models local|tokens|judgement [FOLDER]`.

`judgement` asks the model in SWARM_MODEL, which costs money.
"""

import asyncio
import json
import os
import re
import statistics
import sys
from pathlib import Path

from playwright.async_api import async_playwright

from swarm.browser.launch import launch
from swarm.gate.tls import new_gate_key
from tests.bench.audits import APPS, row
from tests.bench.planted import as_report
from tests.bench.real import REAL_APPS
from tests.support.apps import APP_PASSWORD, real_app
from tests.support.command import start_swarm
from tests.support.mind import Player, sit
from tests.support.model import ScriptedGateway

LOCAL_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
_STEP_PROMPT = "You try a web app"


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


def wanderer():
    """Clicks a control that it has not clicked before. It is there to make prompts, not to judge."""
    clicked, others = set(), Player(abandonment_threshold=12, changes_state=True)

    def script(prompt):
        if not prompt.startswith(_STEP_PROMPT):
            return others(prompt)
        offered = re.findall(r"^\[(\d+)\] (?:link|button) (?!.*OFF-LIMITS)(.*)", prompt, re.MULTILINE)
        number, name = next((each for each in offered if each[1] not in clicked), (None, ""))
        clicked.add(name)
        move = {"do": "click", "on": int(number)} if number else {"do": "home"}
        return {"worked": "yes", "note": "The page that I expected opened, and I could read it.", "actions": [move]}

    return ScriptedGateway(script)


def tokens(folder):
    """Every prompt is kept in prompts-APP.txt."""
    os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
    import litellm

    async def prompts_on(url, login, out):
        gateway, key = wanderer(), new_gate_key()
        accounts = [{"username": "swarm", "password_env": "APP_PASSWORD"}]
        settings = {"no_store": True, "login": login and {"url": login, "accounts": accounts}}
        async with async_playwright() as playwright:
            browser = playwright, (await launch(playwright, os.environ.get("SWARM_BROWSER"), key.spki))[0], key
            who, environ = ["a careful newcomer who has ten minutes"], {"APP_PASSWORD": APP_PASSWORD}
            await sit(browser, url, out, gateway, who, "finding my way round", environ, **settings)
        return gateway.prompts

    row("App", "Prompts", "Median tokens", "Most tokens")
    for name in sys.argv[3:] or REAL_APPS:
        script, variables, start, login, _ = REAL_APPS[name]
        with real_app(script, variables) as url:
            prompts = asyncio.run(prompts_on(url + start, login, folder / f"tokens-{name}"))
        (folder / f"prompts-{name}.txt").write_text("\n\n========\n\n".join(prompts))
        assert APP_PASSWORD not in str(prompts)
        counts = [litellm.token_counter(text=prompt) for prompt in prompts if prompt.startswith(_STEP_PROMPT)]
        row(name, len(counts), round(statistics.median(counts)), max(counts))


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
    {part.__name__: part for part in (local, tokens, judgement)}[sys.argv[1]](out)
