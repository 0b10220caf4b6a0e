"""No console error or uncaught exception of the app's own making."""

import re
from collections.abc import Iterator

from swarm.checks.check import Check, Snippet
from swarm.checks.crashes import what_is_left
from swarm.records.findings import Severity, Violation
from swarm.records.steps import ConsoleError, Reply, Step
from swarm.records.text import MADE_UP, one_line
from swarm.records.urls import route_of, short_url

# Chromium's own remarks on the network and on our set-up. Other checks judge the requests themselves.
_NOT_THE_APP = re.compile(
    r"Failed to load resource|WebSocket connection to|net::ERR_|ResizeObserver loop|AbortError|\baborted\b"
    r"|Failed to fetch|Network ?Error|Loading (CSS )?chunk|origin was untrustworthy|SSL certificate error"
    r"|NotAllowedError|A bad HTTP response code|Refused to (apply style|execute script) from .* MIME type"
    r"|Blocked script execution in .* is sandboxed",
    re.IGNORECASE,
)
# Several browsers on one machine make any app slow.
_ABOUT_SPEED = re.compile(r"\btook [\d.]+ ?m?s\b|\blong task", re.IGNORECASE)
_STACK = re.compile(r"\n\s*at ")
_MISSING_NAME = re.compile(r"is not defined|is not a (function|constructor)|of undefined")
_USED_NOTHING = re.compile(r"^TypeError: (Cannot (read|destructure)|.* is not (iterable|a function))")
_VARYING = re.compile(
    r"'(sha\d+|nonce)-[^']*'"
    # The input that a parser choked on, as it quotes it back.
    r"|(?<=Unexpected token ).*(?= is not valid JSON)|(?<=regular expression: ).*"
    rf"|{MADE_UP.pattern}|\b[0-9a-f-]{{8,}}\b|\w*\d\w*"
)
_URL = re.compile(r"https?://[\w.:-]+[^\s'\")]*")


def judge(step: Step) -> Iterator[Violation]:
    for error in step.console:
        if not error.first_party or _NOT_THE_APP.search(error.text) or _is_explained(error, step):
            continue
        message = _message(error)
        source = f" (in {short_url(error.source)[:200]})" if error.source else ""
        violation = Violation(
            cause=(_cause(message, step.typed),),
            severity=Severity.MAJOR if error.uncaught else Severity.IMPORTANT,
            summary=f"{'Uncaught' if error.uncaught else 'Console error:'} {message}",
            observed=one_line(error.text, 600) + source,
            expected="No uncaught exception and no console error.",
            needs_action=not step.loaded and step.page.url == step.url_before,
        )
        if crash := what_is_left(step, error.text):
            summary = f"{route_of(step.page.url)} {crash}: {message}"
            yield violation.model_copy(update={"severity": Severity.CRITICAL, "summary": summary})
            # A framework logs one crash several times, in other words.
            return
        yield violation


def _message(error: ConsoleError) -> str:
    return one_line(_STACK.split(error.text)[0], 200)


def _is_explained(error: ConsoleError, step: Step) -> bool:
    """Whether it follows from our load, a request that we held back, or one that is a finding or an answer."""
    if _ABOUT_SPEED.search(error.text) and not error.uncaught:
        return True
    if step.page.lacks_script and _MISSING_NAME.search(error.text):
        return True
    if step.page.lacks_opener and "properties of null" in error.text:
        return True
    if step.action.fault in ("offline", "drop"):
        # Logging a lost connection is handling it. Going on to use the answer that never came is a crash.
        return not (error.uncaught and _USED_NOTHING.search(error.text))
    needed = [reply for reply in step.replies if reply.resource in ("fetch", "xhr", "script", "eventsource")]
    if any(_failed(reply) for reply in needed):
        return True
    # Logging a 401, 403 or 422 is handling it. Crashing on one is not.
    handled = step.page.withheld or any(reply.status >= 400 or _was_lost(reply) for reply in needed)
    return bool(handled) and not error.uncaught


def _failed(reply: Reply) -> bool:
    if not reply.first_party:
        return False
    lost_script = reply.resource == "script" and reply.status >= 400
    return bool(reply.refused or _was_lost(reply) or reply.status >= 500 or reply.status == 429 or lost_script)


def _was_lost(reply: Reply) -> bool:
    # The app itself aborts requests that it no longer needs.
    return bool(reply.error) and "ABORTED" not in reply.error


def _cause(message: str, typed: tuple[str, ...]) -> str:
    for text in typed:
        if len(text) > 2:
            message = re.sub(rf"(?<!\w){re.escape(text)}(?!\w)", "#", message)
    return _VARYING.sub("#", _URL.sub(lambda url: route_of(url[0]), message))


def snippet(violation: Violation) -> Snippet:
    constant = re.split(r"#|:id|…|\*\*\*", violation.cause[0])
    pattern = "(?s)" + ".*".join(re.escape(part).replace(r"\ ", r"\s+") for part in constant)
    return Snippet(
        watch="errors = []\n"
        "page.context.on('weberror', lambda e: errors.append(f'{e.error.name}: {e.error.message}'))\n"
        "page.context.on('console', lambda message: message.type == 'error' and errors.append(message.text))",
        assertion=f"assert not [error for error in errors if re.search({pattern!r}, error)]",
    )


def is_seen_to_hold(step: Step, violation: Violation) -> bool:
    logged = (error for each in (*step.earlier, step) for error in each.console)
    return violation.cause not in {(_cause(_message(error), step.typed),) for error in logged}


CHECK = Check("no_console_errors", judge, snippet, needs_answers=True, varies=True, is_seen_to_hold=is_seen_to_hold)
