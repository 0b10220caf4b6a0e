"""Where the markup does not tell what brings more of a form into view, tries."""

import re

from swarm.appmodel.recognise import Fields, backs_a_widget, form_like
from swarm.lab.stepper import Stepper
from swarm.lexicon import says
from swarm.records.actions import Action, Plan
from swarm.records.steps import Control, Page

_MAX_TRIES = 3


async def unfold(stepper: Stepper, form: Fields) -> Plan:
    """Returns the steps that brought more into view."""
    page, taken, ref = stepper.page, list[Action](), next(iter(form.values())).form
    candidates = (control for control in page.controls if control.form == ref and _may_unfold(page, control))
    for control in sorted(candidates, key=lambda c: (c.tag != "summary", c.tag != "button"))[:_MAX_TRIES]:
        if not (before := _folded(stepper.page, form)) or stepper.page.url != page.url or stepper.page.modal:
            break
        step = await stepper.press(control, "read")
        # A link beside a field may fill that in.
        if any(now.value != form[key].value for key, now in form_like(step.page, form).items() if key in form):
            stepper.is_stale = True
            break
        taken += [step.action] * (_folded(stepper.page, form) < before)
    return tuple(taken)


def _folded(page: Page, form: Fields) -> int:
    now = form_like(page, form)
    hidden = (f for f in now.values() if not (f.shown or f.openers or f.read_only or "__" in f.key))
    return sum(not backs_a_widget(field, now) for field in hidden)


def _may_unfold(page: Page, control: Control) -> bool:
    is_inert = control.tag == "summary" or (
        control.role in ("button", "link") and not control.submits and control.href[-1:] in ("", "#")
    )
    acts = any(says(each, control.name) for each in ("delete", "cancel", "create", "save", "all", "choose"))
    is_in_a_menu = any(c.role == "menuitem" and c.name == control.name for c in page.controls)
    return is_inert and not (acts or is_in_a_menu) and bool(re.search(r"[^\W\d]{3}", control.name))
