"""A scripted persona, and persona runs in this process. They test plumbing, and no model's judgement."""

import json
import re
from urllib.parse import parse_qsl

from swarm.browser.chromium import Chromium
from swarm.explore.frontier import Frontier
from swarm.gate.slots import SlotLimiter
from swarm.modes.persona.collector import SessionCollector
from swarm.modes.persona.phases import run_phases
from swarm.modes.persona.run import PersonaRun, Request
from swarm.rounds.worker import Worker
from tests.support.audit import LocalSeat
from tests.support.folders import RunFolder
from tests.support.site import redirect

MENTAL_MODEL = {
    "background": "I keep notes.",
    "intent": "Do what the focus says.",
    "first_actions": ["look", "try", "check"],
    "patience": "Medium",
    "abandonment_threshold": 2,
}
DEBRIEF = "I came to keep a note.\n\n" + "I tried the first thing that I saw (step 1) and noted it. " * 35
ACCEPTS = {"disposition": "accepted", "rationale": "The page contradicts itself."}


def on(name, do="click", text=""):
    return {"do": do, "on": name, "text": text}


def step(*actions, **more):
    return {"worked": "yes", "plan": "Go on.", "actions": actions} | more


def reached(proof, **more):
    return {"worked": "yes", "stop": "goal-reached", "proof": proof} | more


def complaint(quote, **more):
    said = {"title": f"Wrong: {quote}", "element": "the page", "observed": f"It says {quote}", "fix": "Mend it."}
    return said | {"quote": quote, "severity": "P1", "confidence": 0.9} | more


class Player:
    """Plays the reply whose position is the number of steps so far.

    It names a control, or as `= "text` what a field holds, and writes MARK for the mark.
    """

    def __init__(self, *replies, advocate=ACCEPTS, debrief=DEBRIEF, rules=(), **mental_model):
        self._replies = replies
        self._others = {
            "You are about to try": MENTAL_MODEL | mental_model,
            "You are the devil's advocate": advocate,
            "You have just tried": debrief,
            "Propose up to three rules": {"rules": rules},
            "You direct personas": {"errands": []},
        }

    def __call__(self, prompt):
        for opening, reply in self._others.items():
            if prompt.startswith(opening):
                return reply(prompt) if callable(reply) else reply
        history = re.search(r"Your steps so far:\n<data>\n(.*?)\n</data>", prompt, re.DOTALL)
        done = len(history[1].splitlines()) if history else 0
        reply = self._replies[done] if done < len(self._replies) else {"stop": "give-up"}
        if not isinstance(reply, dict):
            return reply
        reply = json.loads(json.dumps(reply).replace("MARK", re.search(r'create with "(\w+)"', prompt)[1]))
        for action in reply.get("actions", ()):
            if isinstance(action["on"], str):
                name = re.escape(action["on"])
                found = re.search(r"^\[(\d+)\] " + (f".* {name}" if name[0] == "=" else rf'\S+ "{name}"'), prompt, re.M)
                action["on"] = int(found[1]) if found else action["on"]
        return reply


async def sit(browser, url, out, gateway=None, who=("a note keeper",), focus="", environ=None, steps=12, **settings):
    """Returns the folder, with the printed `text`, the `exit_code` and the first `session`."""
    flags = {"out": out, "rps_cap": 1000, "seed": 1, "model": gateway and "openai/scripted"} | settings
    persona_run = PersonaRun(Request(who, url, focus, steps=steps), None, flags, environ or {})
    with persona_run.audit.begun(None):
        collector = SessionCollector(persona_run.audit.run)
        worker = Worker(persona_run.audit.run, SlotLimiter(), Frontier(), collector.receive, gateway)
        worker._playwright, chromium, worker._gate.key = browser
        worker._chromium = Chromium(worker._playwright, chromium, worker._gate)
        concluded = persona_run.conclude(
            await run_phases(persona_run, [LocalSeat(worker)] * len(who), collector, gateway)
        )
    folder = RunFolder(out)
    folder.text, folder.exit_code = concluded.text, concluded.exit_code
    folder.session = json.loads(min(out.glob("session*.json")).read_text())
    return folder


def notes_app(receipt=lambda title: f"Saved {title}"):
    notes = []

    def add(handler):
        notes.append(dict(parse_qsl(handler.arrival.body.decode())).get("title", ""))
        return redirect("/saved")

    return {
        "/": lambda _: f'<h1>Notes</h1><nav><a href="/new">New note</a></nav>{"".join(f"<p>{n}</p>" for n in notes)}',
        "GET /new": '<form method="post"><input name="title" aria-label="Title"><button>Save</button></form>',
        "POST /new": add,
        "/saved": lambda _: f'<h1>{receipt(notes[-1])}</h1><nav><a href="/">All notes</a></nav>',
    }
