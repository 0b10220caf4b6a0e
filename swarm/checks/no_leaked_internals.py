"""The app shows no `NaN`, `undefined`, `[object Object]` or stack trace of its own making."""

import re
from collections.abc import Iterator

from swarm.checks.check import Check, Snippet, script_beside
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Step
from swarm.records.text import one_line

_TOKEN = r"(?P<token>NaN|undefined)"
# Only where a value belongs: prose may speak of NaN or of undefined behaviour.
_AS_A_VALUE = tuple(
    re.compile(pattern)
    for pattern in (
        r"(?<![\"'“‘`])(?P<token>\[object (?:Object|Promise|Undefined|Null|HTML\w*Element)\])",
        rf"^{_TOKEN}$",
        rf"[$€£¥₹#]\s?-?{_TOKEN}\b",
        rf"\b{_TOKEN}\s?(?:[%€$£]|(?:kg|km|px|[KMG]B|USD|EUR|items?|results?|days?|hours?|minutes?|years?)\b)",
        rf"\b{_TOKEN}[ /:.-](?:NaN|undefined)\b",
        rf"^[^:]{{1,40}}:\s*{_TOKEN}[.!]?$",
        rf"^(?:Hello|Hi|Welcome(?: back)?|Dear|Thanks|Thank you|(?:Signed|Logged) in as),? {_TOKEN}\b",
        rf"\b\d+ (?:of|/) {_TOKEN}\b|\b(?:NaN|undefined) (?:of|/) \d",
    )
)
_TRACES = {
    "Python": r'Traceback \(most recent call last\):\s+File "|You.re seeing this error because you have DEBUG = True',
    "JavaScript": r"Error\b.*\n\s*at .+:\d+:\d+\)?\n\s*at .+:\d+:\d+",
    "Java": r"(?:\s+at [\w.$/]+\([\w$]+\.(?:java|kt):\d+\)){2}",
    ".NET": r"\s+at [\w.`<>]+\(.*\) in .+:line \d+",
    "PHP": r"(?:Fatal error|Warning|Notice|Parse error): .+ in \S+\.php(?: on line |:)\d+",
    "Ruby": r"(?:\S+\.rb:\d+:in .+\s+){2}",
    "Go": r"goroutine \d+ \[running\]:",
}


def judge(step: Step) -> Iterator[Violation]:
    seen = step.measures.get("no_leaked_internals")
    if not seen:
        return
    for text in seen["values"]:
        match = next(filter(None, (pattern.search(text["text"]) for pattern in _AS_A_VALUE)), None)
        token = (match["token"] or "NaN") if match else None
        if token and not any(token in typed for typed in (*step.typed, step.page.url)):
            yield Violation(
                cause=(token, text["component"]),
                severity=Severity.MAJOR,
                summary=f'The page shows "{one_line(text["text"], 80)}"',
                observed=f'{text["component"]} reads "{text["text"]}".',
                expected=f"A real value, or nothing, in place of {token}.",
                element=text["element"],
            )
    # On a page that works, a trace in a code block is content: a bug report, a log viewer, a manual.
    shown = seen["text"] if step.page.status >= 500 else seen["prose"]
    for language, pattern in _TRACES.items():
        if trace := re.search(pattern, shown):
            yield Violation(
                cause=("stack trace", language),
                severity=Severity.MAJOR,
                summary=f"The page shows a {language} stack trace",
                observed=one_line(shown[trace.start() :], 300),
                expected="An error page that keeps the app's internals to itself.",
            )


def snippet(violation: Violation) -> Snippet:
    token, place = violation.cause
    if token == "stack trace":
        return Snippet(f"assert not re.search({_TRACES[place]!r}, page.inner_text('body'))")
    element = f"page.locator({violation.element!r})"
    text = violation.observed.removeprefix(f'{place} reads "').removesuffix('".')
    # Other data may move the element. The bare token is not looked for, as it may be right elsewhere.
    if text != token:
        element += f".or_(page.get_by_text({text!r}, exact=True).filter(visible=True))"
    return Snippet(
        f"shown = {element}.evaluate_all('all => all.map(e => e.innerText || e.value)')\n"
        f"assert {token!r} not in str(shown)"
    )


CHECK = Check(
    "no_leaked_internals", judge, snippet, script_beside(__name__), lambda page, _: page.status > 0, needs_answers=True
)
