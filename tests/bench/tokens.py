"""What a step costs in input tokens on the real apps."""

import asyncio
import os
import re
import statistics

from playwright.async_api import async_playwright

from swarm.browser.launch import launch
from swarm.gate.tls import new_gate_key
from tests.bench.real import REAL_APPS
from tests.bench.table import row
from tests.support.apps import APP_PASSWORD, real_app
from tests.support.model import ScriptedGateway
from tests.support.scripted_persona import Player, sit

_STEP_PROMPT = "You try a web app"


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
    for name in REAL_APPS:
        script, variables, start, login, _ = REAL_APPS[name]
        with real_app(script, variables) as url:
            prompts = asyncio.run(prompts_on(url + start, login, folder / f"tokens-{name}"))
        (folder / f"prompts-{name}.txt").write_text("\n\n========\n\n".join(prompts))
        assert APP_PASSWORD not in str(prompts)
        counts = [litellm.token_counter(text=prompt) for prompt in prompts if prompt.startswith(_STEP_PROMPT)]
        row(name, len(counts), round(statistics.median(counts)), max(counts))
