"""The app shows no `NaN`, `undefined`, `[object Object]` or stack trace of its own making."""

import re
from collections.abc import Iterator

from swarm import lexicon
from swarm.checks import garbled_headings
from swarm.checks.check import Check, Place, Snippet, script_beside
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Step
from swarm.records.text import one_line

# Not `\b`, since some scripts set no space around a word.
_TOKEN = r"(?<![A-Za-z])(?P<token>NaN|undefined)(?![A-Za-z])"
# Only where a value belongs: prose may speak of NaN or of undefined behaviour.
_AS_A_VALUE = tuple(
    re.compile(pattern)
    for pattern in (
        r"(?<![\"'“‘`])(?P<token>\[object (?:Object|Promise|Undefined|Null|HTML\w*Element)\])",
        rf"^{_TOKEN}$",
        rf"[$€£¥￥₹#]\s?-?{_TOKEN}",
        rf"{_TOKEN}\s?[%€$£]",
        rf"{_TOKEN}[ /:.-](?:NaN|undefined)\b",
        rf"^[^:：]{{1,40}}[:：]\s*{_TOKEN}[.!。]?$",
        # As in "page 1 of NaN".
        rf"^\D{{0,20}}\d+(?: [^\W\d]{{1,3}} | ?/ ?){_TOKEN}\D{{0,12}}$",
        rf"^\D{{0,20}}{_TOKEN}(?: [^\W\d]{{1,3}} | ?/ ?)\d\S*$",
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
    yield from garbled_headings.judge(step)
    for text in seen["values"]:
        token = _token_as_a_value(text["text"])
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


def _token_as_a_value(text: str) -> str:
    if match := next(filter(None, (pattern.search(text) for pattern in _AS_A_VALUE)), None):
        return match["token"]
    # With the word for a unit after it, or a greeting before it.
    for match in re.finditer(r"(?<![A-Za-z])(?:NaN|undefined)(?![a-z]{3})", text):
        before, after = text[: match.start()], text[match.end() :]
        greeted = len(before) < 24 and not re.search(r"[.!。]", before) and lexicon.begins_with("greeting", before)
        if greeted or lexicon.begins_with("unit", after[:12] if re.match(r" ?\w", after) else ""):
            return match[0]
    return ""


def snippet(violation: Violation) -> Snippet:
    token, place = violation.cause
    if token == garbled_headings.GARBLED:
        return garbled_headings.snippet(violation)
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


def must_hold_on(violation: Violation) -> Place | None:
    """What held the value, since showing nothing in its place is a way to mend it."""
    holder = violation.element.rpartition(" > ")[0] or "body"
    return Place(holder, "() => true") if violation.element else None


CHECK = Check(
    "no_leaked_internals",
    judge,
    snippet,
    script_beside(__name__),
    lambda page, _: page.status > 0,
    needs_answers=True,
    must_hold_on=must_hold_on,
)
