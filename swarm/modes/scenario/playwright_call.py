"""`swarm pw`: one Playwright call, held to the same guard and gate as any other action."""

import inspect
import json
from typing import Any

import playwright.async_api as pw

from swarm.browser.plain import Instruction
from swarm.modes.scenario.expression import NAVIGATIONS, READS, Link, parse_chain
from swarm.modes.scenario.session import Session
from swarm.records.base import InputError

_DEFAULT_TIMEOUT_MS = 4000
# Below the time after which a page counts as hung.
_LONGEST_TIMEOUT_MS = 20_000
_LONGEST_SHOWN = 4000
_ONLY_POINT = ("hover", "focus", "blur", "scroll_into_view_if_needed", "wheel", "set_viewport_size")
_LOG_LINES = 8


async def run_pw(session: Session, expression: str) -> None:
    *finders, last = parse_chain(expression)
    envelope = session.envelope
    if last.name in NAVIGATIONS and not finders:
        envelope.failure = await session.follow(_navigation(last))
        return
    try:
        subject: Any = session.tab
        for link in finders:
            subject = _applied(subject, link)
        if last.name in READS:
            _show(session, await _result(subject, last))
        else:
            envelope.failure = await _act(session, subject, last)
    except pw.Error as error:
        session.visit.still_alive()
        envelope.failure = " ".join(" ".join(error.message.splitlines()[:_LOG_LINES]).split())
    except (TypeError, AttributeError) as error:
        raise InputError(f"The arguments do not fit the call: {error}.") from None
    if not envelope.failure:
        envelope.used.append(expression.strip())


async def _act(session: Session, subject: Any, link: Link) -> str:
    if link.name in _ONLY_POINT or link.name.startswith("wait_for"):
        element = None
    elif isinstance(subject, pw.Locator):
        await _result(subject, Link("wait_for", (), {"state": "attached", "timeout": link.options.get("timeout")}))
        element = subject
    else:
        element = session.permission.focused
    given = [*link.arguments, *link.options.values()]
    values = [str(each) for value in given for each in (value if isinstance(value, list) else [value])]
    return await session.perform(link.name, lambda: _result(subject, link), element, values)


def _navigation(link: Link) -> Instruction:
    if link.name != "goto":
        return Instruction(kind="reload" if link.name == "reload" else "back")
    address = link.arguments[0] if link.arguments else link.options.get("url")
    if not isinstance(address, str):
        raise InputError("goto needs a URL or a path, such as: page.goto('/cart')")
    return Instruction(kind="goto", value=address)


def _applied(subject: Any, link: Link) -> Any:
    if not hasattr(subject, link.name):
        raise InputError(f"{link.name} is not a method of a {type(subject).__name__}.")
    member = getattr(subject, link.name)
    # JavaScript calls what Python reads, as in first() and url().
    if not callable(member):
        return member
    accepted, arguments, options = inspect.signature(member).parameters, link.arguments, dict(link.options)
    if link.name == "wait_for_timeout":
        arguments, options = (), {"timeout": options.get("timeout", next(iter(arguments), None))}
    if "timeout" in accepted:
        asked = _DEFAULT_TIMEOUT_MS if options.get("timeout") is None else options["timeout"]
        options["timeout"] = min(asked or _LONGEST_TIMEOUT_MS, _LONGEST_TIMEOUT_MS)
    if "no_wait_after" in accepted:
        # The session waits for what follows. A slow answer must not make a click that landed look failed.
        options["no_wait_after"] = True
    return member(*arguments, **options)


async def _result(subject: Any, link: Link) -> Any:
    result = _applied(subject, link)
    return await result if inspect.isawaitable(result) else result


def _show(session: Session, value: Any) -> None:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    session.envelope.value = session.put_away(session.masked(text)) if len(text) > _LONGEST_SHOWN else value
