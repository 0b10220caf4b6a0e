"""What the last of a run of answers shows. Finders and replays judge with the same functions."""

import json
import re
from collections.abc import Callable, Iterator, Sequence

from swarm.checks.api.reading import at, columns, drifts, id_pointer, spelled_out
from swarm.records.calls import Answer, Pointer, Question
from swarm.records.findings import Invariant, NetworkRequest, Severity, Violation
from swarm.records.text import MARK, one_line
from swarm.records.urls import short_url

INVARIANTS: tuple[Invariant, ...] = (
    "no_5xx", "idempotent_get", "idempotent_submit", "auth_isolation", "paraphrase_invariance", "matches_schema",
)  # fmt: skip
REFUSALS = (401, 403, 404)
_BAD_REQUEST = (400, 415, 422)
Story = list[Answer]


def verdicts(story: Sequence[Answer]) -> Iterator[tuple[Invariant, Violation]]:
    last = story[-1]
    if last.status >= 500 and not last.excused:
        yield "no_5xx", _server_error(last)
    for violation in _departures(last):
        yield "matches_schema", violation
    if last.call.asks:
        invariant, count, judge = _COMPARISONS[last.call.asks]
        compared = list(story[-count:])
        usable = all(a.ok if a.call.expects == "success" else not a.call.went_astray(a.status) for a in compared)
        if len(compared) == count and usable and (found := judge(compared)):
            # Another session's write, or the clock, could explain it.
            yield invariant, found.model_copy(update={"span": count - 1, "tentative": count > 1})


def _violation(
    answer: Answer, check: str, summary: str, observed: str, expected: str, pointer: Pointer = ()
) -> Violation:
    call = answer.call
    return Violation(
        cause=(call.method, re.sub(r"\{[^}]*\}", ":id", call.path), check),
        severity=Severity.MAJOR,
        summary=one_line(f"{call.operation} {summary}"),
        observed=one_line(observed, 600),
        expected=expected,
        request=NetworkRequest(method=call.method, url=answer.url[:2000], status=answer.status, timestamp=answer.at_ms),
        facts={"check": check, "pointer": json.dumps(pointer)},
    )


def _server_error(answer: Answer) -> Violation:
    call = answer.call
    found = _violation(
        answer,
        "server_error",
        f"returned {answer.status}" + (f" on {call.oddity}" if call.oddity else ""),
        f"{call.method} {short_url(answer.url)[:300]} returned {answer.status}.",
        "The request succeeds, or is refused with a 4xx and a message.",
    )
    # The same cause as when a page's script sends the request.
    return found.model_copy(update={"cause": found.cause[:2], "severity": Severity.CRITICAL})


def _departures(answer: Answer) -> Iterator[Violation]:
    expected = "The API answers as its description says. Correct the one or the other."
    if answer.promised:
        promised = ", ".join(answer.promised)
        observed = f"It answered {answer.status}; the description gives {promised}."
        found = _violation(answer, "status", f"answers {answer.status}, which is not described", observed, expected)
        yield found.model_copy(update={"severity": Severity.SUGGESTION})
    if answer.is_garbled:
        yield _violation(answer, "json", "answers with broken JSON", "Its body is called JSON, and is not.", expected)
    for mismatch in answer.mismatches:
        what = f"{spelled_out(mismatch.place)}: {mismatch.message}"
        observed = f"In its {answer.status} answer, {what}. The rule is {mismatch.rule}."
        found = _violation(answer, "schema", f"breaks its schema at {what}", observed, expected, mismatch.place)
        facts = {"schema": json.dumps(mismatch.schema), "draft": mismatch.draft}
        yield found.model_copy(
            update={"cause": ("schema", mismatch.rule), "severity": Severity.IMPORTANT, "facts": found.facts | facts}
        )


def _drift(answers: Story) -> tuple[Pointer, str] | None:
    for pointer, values in columns(answers):
        # An id that counts up is that of the request or the answer, more often than a record's.
        if drifts(values) and pointer[-1:] != ("id",):
            return pointer, f"{spelled_out(pointer)} went {', '.join(map(json.dumps, values))}"
    return None


def _repeated_read(story: Story) -> Violation | None:
    if not (drift := _drift(story)):
        return None
    summary, observed = f"changes {spelled_out(drift[0])} each time", f"Over {len(story)} GETs, {drift[1]}."
    return _violation(story[-1], "repeated_read", summary, observed, "A GET changes nothing.", drift[0])


def _side_effect(story: Story) -> Violation | None:
    first, second, suspect, after = story
    changes = [(p, v) for p, v in columns([first, second, after]) if v[0] == v[1] != v[2]] if after.ok else []
    if after.status in (404, 410):
        pointer, change = tuple[str | int, ...](), "is gone"
    elif changes:
        pointer, (_, old, new) = changes[0]
        change = f"has {json.dumps(new)} for {spelled_out(pointer)}, where it had {json.dumps(old)}"
    else:
        return None
    observed = f"After it, the record at {after.call.path} {change}."
    return _violation(suspect, "side_effect", "changes a record", observed, "A GET changes nothing.", pointer)


def _same_key(story: Story) -> Violation | None:
    pointer = id_pointer(story[0].data) or ()
    first, second = (at(answer.data, pointer) for answer in story)
    if not pointer or second in (None, first):
        return None
    observed = f"The same request, sent twice, made records {first} and {second}."
    expected = "A retry with the same idempotency key has no second effect."
    return _violation(story[-1], "same_key", "makes a second record when retried", observed, expected, pointer)


def _repeated_put(story: Story) -> Violation | None:
    if not (drift := _drift(story[1::2])):
        return None
    observed = f"After each of three equal PUTs, {drift[1]}."
    expected = "A PUT that is sent again has no second effect."
    return _violation(story[-2], "repeated_put", "has a new effect each time", observed, expected, drift[0])


def _critical(violation: Violation) -> Violation:
    return violation.model_copy(update={"severity": Severity.CRITICAL})


def _no_login(story: Story) -> Violation | None:
    (answer,) = story
    if not answer.ok or (answer.call.method == "GET" and not _holds_data(answer)):
        return None
    how = "with wrong credentials" if answer.call.session == "wrong" else "with no credentials"
    observed = f"The description says that it needs a login. Sent {how}, it answered {answer.status}."
    return _critical(_violation(answer, "no_login", f"works {how}", observed, "It answers 401 or 403."))


def _holds_data(answer: Answer) -> bool:
    """Some APIs refuse with a 200 and a message, or with an empty list."""
    data = answer.data
    if isinstance(data, dict):
        lists = [value for value in data.values() if isinstance(value, list)]
        refuses = data.get("error") or data.get("errors") or False in map(data.get, ("ok", "success", "authenticated"))
        return not refuses and bool(id_pointer(data) or (any(lists) if lists else len(data) > 1))
    return isinstance(data, list) and bool(data)


def _foreign_read(story: Story) -> Violation | None:
    own, own_list, other_list, stolen = story
    mark = MARK.search(own.text)
    if not (mark and stolen.ok and mark[0] in stolen.text and mark[0] in own_list.text):
        return None
    if mark[0] in other_list.text:
        return None
    observed = f"The second account got the first one's record, which {other_list.call.operation} keeps from it."
    summary = "shows another account's record"
    return _critical(_violation(stolen, "foreign_read", summary, observed, "It answers 403 or 404."))


def _foreign_write(story: Story) -> Violation | None:
    before, peek, write, after = story
    mark = MARK.search(write.call.body or "")
    written = mark and mark[0] in after.text and mark[0] not in before.text
    if not (peek.status in REFUSALS and write.ok and (written or after.status in (404, 410))):
        return None
    did = "changed" if written else "deleted"
    observed = f"The second account may not read the first one's record ({peek.status}), and yet {did} it."
    summary = "acts on another account's record"
    return _critical(_violation(write, "foreign_write", summary, observed, "It answers 403 or 404."))


def _reworded(story: Story, check: str, difference: str, pointer: Pointer = ()) -> Violation:
    oddity = story[1].call.oddity
    expected = "Requests that mean the same get the same answer."
    found = _violation(story[1], check, f"answers otherwise with {oddity}", difference, expected, pointer)
    return found.model_copy(update={"cause": (*found.cause[:2], oddity)})


def _reworded_read(story: Story) -> Violation | None:
    if all(answer.status in (*_BAD_REQUEST, 404) for answer in story[1::2]):
        return _reworded(story, "reworded_read", f"It answered {story[0].status}, and then {story[1].status}.")
    for pointer, (a, b, a_again, b_again) in columns(story) if all(answer.ok for answer in story) else ():
        if a == a_again != b == b_again:
            observed = f"Twice over, {spelled_out(pointer)} was {json.dumps(a)}, and then {json.dumps(b)}."
            return _reworded(story, "reworded_read", observed, pointer)
    return None


def _reworded_write(story: Story) -> Violation | None:
    if story[1].status not in _BAD_REQUEST:
        return None
    observed = f"It was refused with {story[1].status}, between two plain requests that were accepted."
    return _reworded(story, "reworded_write", observed)


# The invariant, how many answers are compared, and the judge.
_COMPARISONS: dict[Question, tuple[Invariant, int, Callable[[Story], Violation | None]]] = {
    "repeated_read": ("idempotent_get", 4, _repeated_read),
    "side_effect": ("idempotent_get", 4, _side_effect),
    "same_key": ("idempotent_submit", 2, _same_key),
    "repeated_put": ("idempotent_submit", 6, _repeated_put),
    "no_login": ("auth_isolation", 1, _no_login),
    "foreign_read": ("auth_isolation", 4, _foreign_read),
    "foreign_write": ("auth_isolation", 4, _foreign_write),
    "reworded_read": ("paraphrase_invariance", 4, _reworded_read),
    "reworded_write": ("paraphrase_invariance", 3, _reworded_write),
}
