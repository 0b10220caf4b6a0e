"""The lines of an exported test for a finding in an API."""

import json
import re
from typing import Any

from swarm.records.actions import Action, names_typed
from swarm.records.calls import ASTRAY, PADDING, PLACEHOLDER, WRONG_SECRET, Call
from swarm.records.events import Replayed, Sighted
from swarm.records.secrets import MASK
from swarm.records.text import MADE_UP
from swarm.records.urls import short_url

# What holds once the bug is fixed. `a` is the list of answers, and AT the place that the violation names.
_ASSERTIONS = {
    "server_error": "a[-1].status_code < 500",
    "status": "a[-1].status_code != {status}",
    "json": "is_json(a[-1])",
    "schema": "AT not in broken_places(a[-1])",
    "repeated_read": "pick(a[-1], AT) == pick(a[-2], AT)",
    "side_effect": "a[-1].is_success and (not AT or pick(a[-1], AT) == pick(a[-3], AT))",
    "same_key": "not a[-1].is_success or pick(a[-1], AT) in (None, pick(a[-2], AT))",
    "repeated_put": "pick(a[-1], AT) == pick(a[-3], AT)",
    "no_login": "not a[-1].is_success",
    "foreign_read": "not a[-1].is_success",
    "foreign_write": "a[-1].is_success and not (a[-2].is_success and a[-1].text != a[-4].text)",
    "reworded_read": "a[-1].is_success and (not AT or pick(a[-1], AT) == pick(a[-2], AT))",
    "reworded_write": "a[-2].is_success",
}
_SPECIAL = re.compile(rf"(\{{ID_\d+\}}|w{{200,}}|{MADE_UP.pattern})")


def parts_of_test(sighting: Sighted, replay: Replayed) -> dict[str, Any]:
    """Every text from the API or its description enters the code as a Python literal."""
    violation = replay.violation or sighting.violation
    facts, status = violation.facts, violation.request.status if violation.request else 0
    names = {mark: f"NAME_{number}" for number, mark in enumerate(names_typed(replay.plan), 1)}
    logins = {action.call.session: _login(action.call) for action in replay.plan if action.call and action.call.keys}
    return {
        "sighting": sighting,
        "summary": violation.summary,
        "names": list(names.values()),
        "logins": logins,
        "steps": [line for action in replay.plan for line in _lines(action, names)],
        "pointer": json.loads(facts["pointer"]),
        "assertion": _ASSERTIONS[facts["check"]].format(status=status),
        "schema": facts.get("schema"),
        "draft": facts.get("draft"),
    }


def _login(call: Call) -> str:
    values: dict[str, list[str]] = {}
    for key in call.keys:
        secret = repr(WRONG_SECRET) if call.session == "wrong" else f"os.environ[{key.env!r}]"
        # A username is masked when it is the password too, as in admin / admin.
        prefix = f"os.environ[{key.env!r}] + ':'" if key.prefix == f"{MASK}:" else repr(key.prefix)
        value = f"{prefix} + {secret}" if key.prefix else secret
        values.setdefault(key.header, []).append(f"basic({value})" if key.is_basic else value)
    joined = {header: " + '; ' + ".join(parts) for header, parts in values.items()}
    return "{" + ", ".join(f"{header!r}: {value}" for header, value in joined.items()) + "}"


def _lines(action: Action, names: dict[str, str]) -> list[str]:
    if not (call := action.call):
        return [f"time.sleep({float(action.value)})"]
    headers = "{" + ", ".join(f"{name!r}: {_text(value, names)}" for name, value in call.headers.items()) + "}"
    arguments = [repr(call.method), _text(short_url(action.value), names)]
    arguments.append(" | ".join([call.session] * bool(call.keys) + [headers] * bool(call.headers)) or "{}")
    arguments += [] if call.body is None else [_text(call.body, names)]
    arguments += [] if call.expects == "success" else [f"unless={ASTRAY[call.expects]}"]
    kept = [
        f"{name} = id_in(a[-1], {list(pointer)!r})"
        for name, pointer in call.keeps.items()
        if PLACEHOLDER.fullmatch(f"{{{name}}}")
    ]
    return [f"a.append(send({', '.join(arguments)}))", *kept]


def _text(text: str, names: dict[str, str]) -> str:
    def piece(part: str) -> str:
        if placeholder := PLACEHOLDER.fullmatch(part):
            return placeholder[1]
        return f"'w' * {len(part)}" if PADDING.fullmatch(part) else names.get(part) or repr(part)

    return " + ".join(piece(part) for part in _SPECIAL.split(text) if part) or "''"
