"""Whether the app may have been right to refuse, because of what we did."""

import re
from urllib.parse import unquote_plus

from swarm.records.steps import Control, Step
from swarm.records.text import one_line

_ACCOUNT_PROBES = ("log_out", "switch_account", "restore_login")
_LONGEST_PROBE = 5
_ORDINARY = re.compile(r"(?=.*\w)[\w .,:/@+#()-]{1,80}", re.ASCII)
_BOUNDARY = re.compile(r"0|-.*|\d{16,}|\d*\.\d+|\w{40,}")


def provoked(step: Step) -> bool:
    """We broke the network, left the account, clicked twice, brought back a stale page, or sent an unusual form."""
    recent = (*step.earlier[-_LONGEST_PROBE:], step)
    if any(each.action.fault or each.action.kind in _ACCOUNT_PROBES for each in recent):
        return True
    # An experiment may go on for long as the second account, trying what that must not do.
    if step.action.ours and any(each.action.kind == "switch_account" for each in step.earlier):
        return True
    if any(each.action.kind in ("back", "double_click") for each in _on_this_document(step)):
        return True
    return bool(step.page.withheld) or not _is_validly_filled(step)


def carries_odd_text(step: Step, url: str) -> bool:
    asked = unquote_plus(url)
    return any(text.strip() and re.search(rf"[=/]{re.escape(text[:20])}", asked) for text in _odd_texts(step))


def fields_sent(step: Step) -> list[Control]:
    control = step.control
    if step.action.ours == "save" and not (control and control.form):
        return [field for field in step.before.controls if field.is_field and not field.in_chrome]
    if not (control and (control.submits or control.is_field)):
        return []
    return step.before.fields(control.form) or [control] * control.is_field


def _on_this_document(step: Step) -> list[Step]:
    loads = [number for number, each in enumerate(step.earlier) if each.loaded or each.action.kind == "back"]
    return [*step.earlier[max(loads, default=0) :], step]


def _odd_texts(step: Step) -> list[str]:
    typed = {*step.typed, *(text for each in (*step.earlier, step) for text in each.action.typed)}
    return [text for text in typed if not _ORDINARY.fullmatch(text) or _BOUNDARY.fullmatch(text)]


def _is_validly_filled(step: Step) -> bool:
    fields = fields_sent(step)
    texts = [field.value for field in fields if field.is_text or field.role == "spinbutton"]
    # A page gives no more than the start of a value, with its spaces tidied.
    odd = {" ".join(one_line(text).split())[:40].strip() for text in _odd_texts(step)}
    # Only the app knows what the right password or the right file would be.
    guessed = any(field.type in ("password", "file") and field.value for field in fields)
    wanting = any(field.invalid or (field.required and not field.value) for field in fields)
    blank = bool(texts) and not any(texts)
    return not (guessed or wanting or blank or any(one_line(text)[:40].strip() in odd for text in texts))
