"""What holds for a model's action beyond the guard's verdict on its control, today and whenever it is repeated."""

import random
import re

from swarm.explore.forms import Filling
from swarm.explore.walker import Walker
from swarm.records.actions import Action
from swarm.records.steps import Control

KEYS = ("Enter", "Escape", "Tab", "Space", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight")
_SENSITIVE = re.compile(r"\b(password|cc|card ?number|credit|cvc|cvv|iban|ssn|tel|phone)\b")
_MAIL_DOMAIN = re.compile(r"(?<=\w@)[\w-]+(\.[\w-]+)+")


def why_not(walker: Walker, control: Control, kind: str, value: str) -> str:
    if kind == "press" and (value not in KEYS or control.role == "select"):
        return "that key is not a model's to press there"
    # Enter presses the form's first button.
    buttons = [c for c in walker.visit.page.controls if kind == "press" and c.submits and c.form == control.form]
    reasons = [walker.verdict(each).reason for each in (control, *buttons[: value == "Enter"])]
    reasons += [walker.guard.why_not_choose(value)] if kind == "select" else []
    return next(filter(None, reasons), "")


def made_safe(walker: Walker, control: Control, action: Action) -> Action:
    """Files, passwords, cards and phone numbers are swarm's own, and the app writes to nobody real."""
    if control.role == "file" or (action.kind == "fill" and _SENSITIVE.search(control.purpose)):
        blank = control.but(value="")
        filling = Filling(walker.visit.page, [blank], walker.guard, random.Random(0), None)
        kind, value = filling.entry(blank) or (action.kind, "")
        return action.but(kind=kind, value=value)
    return action.but(value=_MAIL_DOMAIN.sub("example.test", action.value)) if action.kind == "fill" else action
