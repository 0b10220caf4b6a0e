"""What a replay must have seen before finding nothing may be called fixed. Each doubt comes back as its reason."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import playwright.async_api as pw

from swarm import lexicon
from swarm.browser.login_pages import is_login_page
from swarm.browser.scripts import HELPERS
from swarm.browser.visit import Visit
from swarm.checks.check import Check
from swarm.checks.registry import all_checks
from swarm.explore.walker import Walker
from swarm.gate.faults import INJECTED
from swarm.records.actions import Action
from swarm.records.events import Sighted
from swarm.records.findings import Violation, digest
from swarm.records.steps import Page, Reply, Step
from swarm.records.text import MARK, one_line
from swarm.records.urls import answer_of, is_document, route_of

_NEEDED = ("document", "script", "fetch", "xhr")
_NOT_LET_IN = (401, 403, 429)
_GONE = (404, 410)
_MOVED_FOR_GOOD = (301, 308)
_MAX_LANDMARKS = 40


class Taken(NamedTuple):
    """An action as it was recorded, and how it went this time."""

    recorded: Action
    step: Step


class Unanswered:
    """The page's requests that have no answer yet. A step waits only a little for one, and a defect may take longer."""

    def __init__(self, visit: Visit) -> None:
        self._lane = visit.lane
        self._requests: set[pw.Request] = set()
        self._is_open = True
        visit.context.on("request", lambda request: self._requests.add(request) if self._is_open else None)
        visit.context.on("response", lambda response: self._requests.discard(response.request))
        visit.context.on("requestfailed", lambda request: self._requests.discard(request))

    def ignore_later_ones(self) -> None:
        """A page that polls always has one under way."""
        self._is_open = False

    def urls(self) -> list[str]:
        asked = (request.url for request in self._requests if request.resource_type in _NEEDED)
        return [url for url in asked if url in self._lane.carrying and self._lane.gate.scope.allows(url)]


def with_surroundings(violation: Violation, step: Step) -> Violation:
    """Notes where it showed, so that a later replay can tell whether it got to the same place."""
    page, request = step.page, violation.request
    asked = (
        reply for reply in step.replies if request and (reply.url, reply.at_ms) == (request.url, request.timestamp)
    )
    facts = {
        "route": route_of(page.url) if is_document(page.url) else "",
        "landmarks": " ".join(_landmarks(page)[:_MAX_LANDMARKS]) * (page.status < 400),
        "signed_in": "yes" * _offers_logout(page),
        "ours": "yes" * _has_met_our_records(step),
        "operation": next((reply.operation for reply in asked), ""),
    }
    return violation.model_copy(update={"facts": violation.facts | {name: f for name, f in facts.items() if f}})


def _has_met_our_records(step: Step) -> bool:
    """Those that another session made."""
    pages = [each.page for each in (*step.earlier[-2:], step)]
    shown = " ".join(text for page in pages for text in (*page.lines, *(field.text for field in page.inputs)))
    return bool(set(MARK.findall(shown.lower())) - set(MARK.findall(" ".join(step.typed))))


def why_not_there(walker: Walker, last: Step, sighting: Sighted) -> str:
    """Why the replay did not end on the finding's page."""
    page, check = last.page, all_checks()[sighting.invariant]
    if page.withheld or any(reply.refused not in ("", INJECTED) for reply in last.replies if reply.first_party):
        return "the gate refused one of its requests"
    # An expired login is turned away too, so that counts only where the replay itself has left the account.
    refusals = (*_GONE, 405, *(401, 403) * walker.left_account) if check.fixed_by_refusing else ()
    if (page.status in (0, *_NOT_LET_IN, *_GONE) or page.status >= 500) and page.status not in refusals:
        return answer_of(page.url, page.status) if page.status else "the page did not load"
    route = sighting.violation.facts.get("route") or route_of(sighting.url)
    if route_of(page.url) != route and not walker.left_account:
        if _asks_to_sign_in(walker, last):
            return "it led to the login page"
        # What a control does may be just what was mended.
        if check.script or not (last.control or _has_moved_for_good(last)):
            return f"it led to {route_of(page.url)}, not to {route}"
    if check.script and not (walker.judge.can_check(last, check) and check.invariant not in walker.judge.failed):
        return f"{route} could not be checked"
    return ""


async def why_unproven(walker: Walker, taken: Sequence[Taken], unanswered: Sequence[str], sighting: Sighted) -> str:
    """For a replay that took all its steps and did not show the finding."""
    violation, check, last = sighting.violation, all_checks()[sighting.invariant], walker.judge.latest
    if doubt := why_not_there(walker, last, sighting):
        return doubt
    replies = [reply for _, step in taken for reply in step.replies if reply.first_party and not step.action.fault]
    place = check.must_hold_on(violation)
    # What else the page asks for has no bearing on a request that was answered, or on how an element is built.
    speaks_for_itself = (place and check.whole_page) or _answers_to(violation, replies)
    doubts = (
        *_about_steps(taken),
        *_about_page(last.page, taken, violation, walker.left_account),
        *_about_its_request(violation, check, replies, unanswered),
        *(() if speaks_for_itself else _about_other_requests(last.page, replies, unanswered, walker.left_account)),
        *["the rule was not seen to hold"] * (not check.is_seen_to_hold(last, violation)),
    )
    if doubts or not place:
        return next(iter(doubts), "")
    script = f"([element]) => element && ({place.script})(element, {HELPERS})"
    try:
        holds = await walker.visit.tab.locator(f"css={place.element}").evaluate_all(script)
    except pw.Error:
        holds = False
    outcome = "is not on the page" if holds is None else "was not seen to keep the rule"
    return "" if holds else f"its element ({one_line(place.element, 120)}) {outcome}"


def _about_steps(taken: Sequence[Taken]) -> Iterator[str]:
    for recorded, step in taken:
        if recorded.fault and not step.action.fault:
            yield f"{recorded.label or recorded.kind} sent no request that could be made to fail"
        elif recorded.wrote and not (step.wrote or recorded.fault):
            yield f"{recorded.label or recorded.kind} no longer sends anything"


def _about_page(page: Page, taken: Sequence[Taken], violation: Violation, left_account: bool) -> Iterator[str]:
    facts = violation.facts
    if left_account or page.status >= 400 or route_of(page.url) != facts.get("route", route_of(page.url)):
        return
    if "signed_in" in facts and not (_offers_logout(page) or page.cut):
        yield "the page no longer shows that the account is signed in"
    # A control that could be used shows that the page was the right one.
    if any(step.control for _, step in taken):
        return
    known = set(facts.get("landmarks", "").split())
    if 2 * len(known & set(_landmarks(page))) < len(known) or ("route" not in facts and is_login_page(page)):
        yield f"{route_of(page.url)} shows something else than it did"


def _about_its_request(
    violation: Violation, check: Check, replies: Sequence[Reply], unanswered: Sequence[str]
) -> Iterator[str]:
    if not (request := violation.request):
        return
    asked, answers = f"{request.method} {route_of(request.url)}", _answers_to(violation, replies)
    if route_of(request.url) in map(route_of, unanswered):
        yield f"{asked} got no answer in time"
    if not (answers or check.fixed_by_asking_elsewhere):
        yield f"{asked} was not sent"
    for reply in answers:
        if _fell_through(reply) or reply.status in _GONE:
            yield _outcome(reply)
        ends = [r for r in replies if r.asked_url == reply.asked_url and not 300 <= r.status < 400]
        sent_away = reply.method == "GET" and reply.status in (302, 303, 307) and ends
        if sent_away and route_of(ends[-1].url).rstrip("/") != route_of(reply.url).rstrip("/"):
            yield f"{asked} now leads to {route_of(ends[-1].url)}"


def _about_other_requests(
    page: Page, replies: Sequence[Reply], unanswered: Sequence[str], left_account: bool
) -> Iterator[str]:
    for reply in replies:
        rightly_refused = left_account and reply.status in (401, 403)
        if reply.resource in _NEEDED and _fell_through(reply) and not rightly_refused:
            yield _outcome(reply)
    yield from (f"{route_of(url)} got no answer in time" for url in unanswered)
    is_blank = page.is_html and not (page.lines or page.controls)
    if page.status < 400 and (page.spinners or is_blank):
        yield f"{route_of(page.url)} had not finished loading"


def _answers_to(violation: Violation, replies: Sequence[Reply]) -> list[Reply]:
    if not (request := violation.request):
        return []
    operation = violation.facts.get("operation")
    alike = (r for r in replies if (r.method, route_of(r.url)) == (request.method, route_of(request.url)))
    return [reply for reply in alike if operation in (None, reply.operation) and "ABORTED" not in reply.error]


def _fell_through(reply: Reply) -> bool:
    lost = bool(reply.error) and "ABORTED" not in reply.error
    return lost or reply.status in _NOT_LET_IN or reply.status >= 500


def _outcome(reply: Reply) -> str:
    return f"{reply.method} {route_of(reply.url)} " + (f"answers {reply.status}" if reply.status else "got no answer")


def _asks_to_sign_in(walker: Walker, last: Step) -> bool:
    """A sign-on page need have no password field, but it is at another host or knows where to send us back to."""
    page = last.page
    sent_on = last.loaded and last.loaded.asked_url != last.loaded.url
    asked = (urlsplit(url).path for url in (last.url_before, last.loaded.asked_url if last.loaded else ""))
    knows_the_way_back = sent_on and any(len(path) > 1 and path in unquote(urlsplit(page.url).query) for path in asked)
    return bool(page.password_fields or knows_the_way_back or not walker.visit.lane.gate.scope.is_target(page.url))


def _has_moved_for_good(last: Step) -> bool:
    hops = [reply.status for reply in last.replies if reply.top_level and 300 <= reply.status < 400]
    return bool(hops) and all(status in _MOVED_FOR_GOOD for status in hops)


def _landmarks(page: Page) -> list[str]:
    return sorted({digest(control.component)[:6] for control in page.controls})


def _offers_logout(page: Page) -> bool:
    return any(lexicon.says("log_out", control.name) for control in page.controls)
