"""One account's records are closed to another, and to a browser that has logged out."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from swarm import lexicon
from swarm.checks.check import Check, Probe, Snippet
from swarm.checks.history import text_of
from swarm.records.actions import Action, goto
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Control, Page, Step
from swarm.records.text import MARK, one_line
from swarm.records.urls import record_in, record_path, route_of, short_url


def _exit(page: Page) -> Control | None:
    exits = (c for c in page.controls if not c.covered and lexicon.says("log_out", c.name))
    return next((control for control in exits if not lexicon.says("everywhere", control.name)), None)


def _opened_record(step: Step) -> str | None:
    """The URL of the record that a click in a list opened."""
    if not (step.control and step.action.kind == "click") or step.wrote or step.control.in_chrome:
        return None
    if record_path(step.page.url) not in ("", record_path(step.url_before)):
        return step.page.url if step.page.status == 200 else None
    asked = [r.url for r in step.replies if r.by_script and r.status == 200 and r.first_party]
    return next((url for url in asked if record_in(url) and not record_in(step.url_before)), None)


def probe(step: Step) -> Probe | None:
    url = _opened_record(step)
    if url and step.control and _is_worth_trying(step, url) and not MARK.search(step.control.name + step.control.row):
        visit = (Action(kind="switch_account"), goto(step.url_before), goto(url))
        return Probe(visit, once=("other account", route_of(url), ""))
    button = _exit(step.page)
    if not button or step.page.status != 200 or step.wrote or step.page.url == step.url_before:
        return None
    # Once from any page, and once from one that is surely private.
    personal = lexicon.says("personal", urlsplit(step.page.url).path, step.page.subject)
    after = (Action(kind="back"), Action(kind="reload"), Action(kind="restore_login"), goto(step.page.url))
    return Probe((Action(kind="log_out"), *after), button, ("logout", str(personal)), for_hunters=True)


def _is_worth_trying(opening: Step, url: str) -> bool:
    return _sounds_personal(opening.before, url) and not _is_declared_shared(opening, url)


def _sounds_personal(listing: Page, url: str) -> bool:
    return lexicon.says("personal", urlsplit(url).path, urlsplit(url).fragment, *listing.headings)


def _is_declared_shared(opening: Step, url: str) -> bool:
    opened = [line for line in opening.page.content if line not in opening.before.lines]
    return lexicon.says("shared", opening.control.row if opening.control else "", urlsplit(url).path, *opened[:12])


def _shares(lines: list[str], page: Page) -> bool:
    text = text_of(page)
    return bool(lines) and sum(line in text for line in lines) >= 0.7 * len(lines)


def judge(step: Step) -> Iterator[Violation]:
    steps = (*step.earlier, step)
    kinds = [each.action.kind for each in steps]
    if kinds[-4:] == ["click", "switch_account", "goto", "goto"] and step.previous and step.previous.previous:
        yield from _other_account(step, step.previous.previous)
    for length in (3, 5):
        if kinds[-length:] == ["log_out", "back", "reload", "restore_login", "goto"][:length] and steps[:-length]:
            yield from _after_logout(step, steps[-length - 1].page, steps[-length:])


def _other_account(step: Step, switch: Step) -> Iterator[Violation]:
    opening, their_list = switch.previous, step.before
    if not (opening and opening.control and (url := _opened_record(opening))) or _is_declared_shared(opening, url):
        return
    name = opening.control.name if opening.control.href else opening.page.modal.text if opening.page.modal else ""
    listed = any(record_path(c.href) == record_path(url) or c.name == name for c in their_list.controls)
    # A toolbar's button names no record, so nothing tells whether their list has it.
    listed |= not opening.control.row and (not name or lexicon.is_word_for("edit", name))
    # With no list of their own to compare, the second account may simply be one that sees everything.
    if listed or their_list.status != 200 or route_of(their_list.url) != route_of(opening.url_before):
        return
    # One address may show the first account its draft, and the second a page of another kind.
    if not _sounds_personal(their_list, url):
        return
    theirs = text_of(their_list)
    own = [line for line in opening.page.content if len(line) > 5 and line not in theirs]
    shown = [line for line in own if line in text_of(step.page)]
    if step.page.status == 200 and (_shares(own, step.page) if step.page.is_html else shown):
        telling = max(shown, key=len)
        yield Violation(
            cause=("other account", route_of(url)),
            severity=Severity.CRITICAL,
            summary=f"Another account can read {route_of(url)}",
            observed=f"{short_url(url)} is in the first account's list and not in the second's, yet it shows the "
            f'second account "{one_line(telling, 120)}".',
            expected="A record that is not yours answers 403 or 404.",
            needs_action=True,
            span=step.since(opening),
            facts={"text": telling},
        )


def _after_logout(step: Step, private: Page, steps: tuple[Step, ...]) -> Iterator[Violation]:
    logout, back, reload = steps[:3]
    if logout.page.withheld or _exit(logout.page) or any(r.refused or r.status >= 400 for r in logout.replies[:1]):
        return
    public = text_of(logout.page)
    own = [line for line in private.content if len(line) > 5 and line not in public]
    closed = reload.page.status > 0 and not _exit(reload.page) and not _shares(own, reload.page)
    if step is reload and _exit(step.page) and _shares(own, step.page):
        what, severity = "Logging out does not end the session", Severity.CRITICAL
    elif step is reload and closed and _shares(own, back.page):
        what, severity = "Back after logging out shows the private page", Severity.IMPORTANT
    elif step is not reload and not _exit(reload.page) and _exit(step.page):
        what, severity = "The session from before a logout still works", Severity.IMPORTANT
    else:
        return
    shown = [line for line in own if line in text_of(back.page)]
    control = _exit(step.page)
    yield Violation(
        cause=(what,),
        severity=severity,
        summary=what,
        observed=f"After the logout, {short_url(private.url)} "
        + (f"offers {control.describe()} again." if control else f'shows "{one_line(shown[0], 120)}".'),
        expected="After a logout nothing of the account can be seen without logging in again.",
        needs_action=True,
        span=step.since(logout),
        facts={"text": control.name} if control else {"text": shown[0], "on": "back"},
    )


def snippet(violation: Violation) -> Snippet:
    text = violation.facts["text"]
    if "on" in violation.facts:
        return Snippet(
            before_last="shown = page.inner_text('body')", assertion=f"assert {text!r} not in ' '.join(shown.split())"
        )
    return Snippet(f"assert {text!r} not in ' '.join(page.inner_text('body').split())")


CHECK = Check("auth_isolation", judge, snippet, probe=probe, turn=4, fixed_by_refusing=True)
