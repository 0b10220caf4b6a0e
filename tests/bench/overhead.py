"""The CPU of a whole run for each action, against a Playwright script that makes the same actions and nothing else."""

import asyncio
import contextlib
import json
import os
import statistics
from collections import Counter
from pathlib import Path

from playwright.async_api import Error, async_playwright

from swarm.browser.act import perform
from swarm.browser.launch import context_options, launch
from swarm.browser.scripts import INIT_SCRIPT
from swarm.records.actions import Action
from swarm.records.persona import Conditions
from tests.bench.pace import FORMS
from tests.bench.silent import chosen
from tests.bench.table import row
from tests.bench.usage import CpuMeter

SECONDS = 80


async def _bare(noted, meter):
    """In the order in which they landed, each in its own session's context. Returns how many landed again."""
    tabs, landed, left = {}, 0, Counter(each["context"] for each in noted)
    async with async_playwright() as playwright:
        browser, _ = await launch(playwright, None)
        for each in noted:
            if (name := each["context"]) not in tabs:
                context = await browser.new_context(**context_options(playwright, Conditions(**each["conditions"])))
                # The action that turns a page finds the pager with it.
                await context.add_init_script(INIT_SCRIPT)
                tabs[name] = await context.new_page()
            with contextlib.suppress(Error):
                await perform(tabs[name], Action(**each["action"]))
                landed += 1
                await asyncio.sleep(0.1)
                await tabs[name].wait_for_load_state(timeout=4000)
            left[name] -= 1
            if not left[name]:
                meter.read()
                await tabs.pop(name).context.close()
    return landed


def cpu(folder, names, seeds):
    row("App", "Seed", "Actions", "swarm, CPU ms each", "Landed in the bare script", "Its CPU ms each", "Ratio")
    ratios, rules = [], [str(Path(__file__).with_name("noting_actions.py"))]
    for app in chosen(names or FORMS):
        for seed in seeds:
            out, file = folder / f"cpu-{app.name}-{seed}-{os.getpid()}", folder / "actions.jsonl"
            file.write_text("")
            with app.serve(clean=True) as url:
                run = app.start_swarm(
                    url, out, seed, "--no-store", seconds=SECONDS, env={"NOTED_ACTIONS": str(file)}, rules=rules
                )
                with CpuMeter(run.pid) as ours:
                    run.communicate()
            with app.serve(clean=True) as other_url:
                noted = [json.loads(line) for line in file.read_text().replace(url, other_url).splitlines()]
                with CpuMeter(os.getpid(), without_the_present=True) as bare:
                    landed = asyncio.run(_bare(noted, bare))
            costs = 1000 * ours.seconds / len(noted), 1000 * bare.seconds / landed
            ratios.append(costs[0] / costs[1])
            row(app.name, seed, len(noted), round(costs[0]), landed, round(costs[1]), f"{ratios[-1]:.2f}")
    print(f"Geometric mean {statistics.geometric_mean(ratios):.2f}.")
