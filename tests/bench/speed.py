"""CPU per step against a bare Playwright loop, and memory per persona."""

import asyncio
import contextlib
import os
import statistics
import time

from playwright.async_api import Error, async_playwright

from swarm.browser.launch import context_options, launch
from swarm.browser.observe import resolve
from swarm.explore.frontier import Frontier
from swarm.explore.walker import Walker
from swarm.gate.slots import SlotLimiter
from swarm.records.run import ExploreOrder
from swarm.rounds.audit import Audit
from swarm.rounds.collector import Collector
from swarm.rounds.worker import Worker
from tests.bench.table import row
from tests.bench.usage import cpu_seconds, memory_mib, tree
from tests.support.audit import PLAIN, prepared
from tests.support.cluster import titled
from tests.support.command import finish, start_swarm
from tests.support.folders import RunFolder

STEPS = 200
SEATED = 12


@contextlib.contextmanager
def clean_shop():
    """In a process of its own, whose CPU is not counted."""
    server = start_swarm("demo", "--serve", "--clean")
    try:
        yield next(word for word in server.stdout.readline().split() if "://" in word).rstrip("."), server.pid
    finally:
        server.terminate()
        server.wait()


async def explore(url, server, out, seed):
    """One real session, with gate, checks, frontier and collector. Returns its CPU seconds and its actions."""
    run, actions, step = prepared(url, out, persona=PLAIN, max_actions=STEPS, seed=seed), [], Walker.step

    async def noting(walker, action, control=None):
        if not (taken := await step(walker, action, control)).failure:
            actions.append(action)
        return taken

    with Audit(run).begun(None):
        worker, Walker.step = Worker(run, SlotLimiter(), Frontier(), Collector(run).receive), noting
        await worker.warm_up()
        before = cpu_seconds(tree(os.getpid(), [server]))
        await worker.carry_out(ExploreOrder(session="s", round=1, seconds=900, persona=run.personas[0]))
        used, Walker.step = cpu_seconds(tree(os.getpid(), [server])) - before, step
        await worker.close()
    return used, actions, run.personas[0].conditions(1)


async def bare_loop(url, server, old_url, actions, conditions):
    """The same actions, each followed by a snapshot and a screenshot. Returns its CPU seconds and how many landed."""
    async with async_playwright() as playwright:
        browser, _ = await launch(playwright, None)
        before, landed = cpu_seconds(tree(os.getpid(), [server])), 0
        page = await (await browser.new_context(**context_options(playwright, conditions))).new_page()
        page.set_default_timeout(1500)
        for action in actions:
            with contextlib.suppress(Error):
                await _plainly(page, action, action.value.replace(old_url, url))
                await page.wait_for_load_state()
                landed += 1
            with contextlib.suppress(Error):
                await page.aria_snapshot(mode="ai")
                await page.screenshot(type="jpeg")
        await page.context.close()
        return cpu_seconds(tree(os.getpid(), [server])) - before, landed


async def _plainly(page, action, value):
    target = action.target and resolve(page, action.target)
    calls = {
        "goto": lambda: page.goto(value),
        "back": page.go_back,
        "reload": page.reload,
        "fill": lambda: target.fill(value),
        "select": lambda: target.select_option(label=value),
        "press": lambda: target.press(value) if target else page.keyboard.press(value),
    }
    await calls.get(action.kind, target.click if target else lambda: asyncio.sleep(0))()


def cpu(folder):
    row("Seed", "Steps", "swarm, CPU ms a step", "Bare loop, CPU ms a step", "Landed in the bare loop", "Ratio")
    ratios = []
    for seed in (1, 2, 3):
        with clean_shop() as (old_url, server):
            ours, actions, conditions = asyncio.run(explore(old_url, server, folder / f"cpu-{seed}", seed))
        with clean_shop() as (url, server):
            bare, landed = asyncio.run(bare_loop(url, server, old_url, actions, conditions))
        ratios.append(ours / bare)
        row(
            seed,
            len(actions),
            *(round(1000 * used / len(actions)) for used in (ours, bare)),
            landed,
            f"{ratios[-1]:.2f}",
        )
    print(f"Median ratio {statistics.median(ratios):.2f}.")


def memory(folder):
    row("Rounds", "Steps", "MiB per seated persona, at the peak", "Whole command, peak MiB of its last round")
    for rounds in (1, 10):
        with clean_shop() as (url, _):
            flags = ["--persona", PLAIN, "--personas", SEATED, "--seats", SEATED, "--rounds", rounds, "--rps-cap", 100]
            out = folder / f"memory-{rounds}"
            run = start_swarm(
                "run", url, *flags, "--seed", 1, "--no-store", "--out", out, env={"SWARM_MAX_ACTIONS": "6"}
            )
            samples = []
            while run.poll() is None:
                seated = [each for actor in titled(run, "ray::PersonaActor") for each in tree(actor.pid)]
                samples.append((time.time() * 1000, memory_mib(seated), memory_mib(tree(run.pid))))
                time.sleep(1.5)
            assert finish(run).returncode == 0
        last = max(phase["at_ms"] for phase in RunFolder(out).events("phase_started") if phase["phase"] == "explore")
        ending = max(whole for at_ms, _, whole in samples if at_ms > last)
        per_persona = max(seated for _, seated, _ in samples) / SEATED
        row(rounds, RunFolder(out).summary["coverage"]["steps"], round(per_persona), round(ending))
