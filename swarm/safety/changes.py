"""The record of what a session changed, from what the gate sent."""

from typing import NamedTuple

from swarm.gate.lane import Lane
from swarm.gate.passage import Passage
from swarm.records.actions import Action
from swarm.records.events import Outbox, Touch, Wrote
from swarm.records.steps import READ_METHODS, Control, Page, Step
from swarm.records.text import MARK
from swarm.records.urls import route_of, short_url
from swarm.safety.guard import leads_away
from swarm.safety.touched import Touches

_ENTERS = ("fill", "type", "select", "upload", "fill_form")


class _Doing(NamedTuple):
    action: Action
    control: Control | None
    # The page before anything went into its form, and as the action found it.
    found: Page
    page: Page


class Changes:
    def __init__(self, lane: Lane, emit: Outbox) -> None:
        self._session, self._touches, self._emit = lane.session, Touches(lane.gate.masker), emit
        blank = Page(url="about:blank")
        self._doing = _Doing(Action(kind="wait", value="0"), None, blank, blank)
        self._unreported: list[tuple[Passage, _Doing]] = []
        # Something has gone into the form at hand.
        self._entered = False
        lane.on_change = lambda passage: self._unreported.append((passage, self._doing))
        lane.on_close.append(lambda: self._report(None))

    def begin(self, action: Action, page: Page, control: Control | None = None) -> None:
        if not action.only_waits:
            self._doing = _Doing(action, control, self._doing.found if self._entered else page, page)
        self._entered |= action.kind in _ENTERS

    def end(self, step: Step) -> None:
        if not self._unreported:
            self._report_what_the_app_says(step)
        self._report(step)
        self._entered &= step.page.url == step.url_before

    def _report_what_the_app_says(self, step: Step) -> None:
        """A link need not say that it changes something. It leads on to a page that says so."""
        loaded, said = (
            step.loaded,
            [message.text for message in step.page.messages if message.tone == "good" and message.text],
        )
        is_new = said and not {*said} & {message.text for message in self._doing.page.messages}
        if is_new and loaded and loaded.asked_url not in ("", loaded.url) and not step.wrote:
            touch = Touch(record=short_url(loaded.asked_url), change=f'The app said "{said[0]}"')
            is_ours = step.action.ours in ("act", "delete") or MARK.search(touch.record + touch.change)
            request, action = f"GET {route_of(loaded.asked_url)}", step.action.describe()
            touches = () if is_ours else (touch,)
            self._emit(Wrote(session=self._session, request=request, action=action, from_form=False, touched=touches))

    def _report(self, step: Step | None) -> None:
        """With no step, the session is over, and what is unanswered may still have been carried out."""
        sent, self._unreported = self._unreported, []
        created = step.created if step else ""
        for passage, doing in sent:
            intent, status, action = passage.intent, passage.status, doing.action
            if step and not status:
                self._unreported.append((passage, doing))
                continue
            # A script may fetch a page and put it in place, as the browser would have.
            passage.is_page |= bool(step and intent.method == "GET" and step.page.url == intent.url)
            if not _may_have_changed(passage, action) or (step and _was_refused(passage, step)):
                continue
            accepted = 0 < status < 400
            request = f"{intent.method} {route_of(intent.url)} {intent.operation}".strip()
            saved = accepted and not (step and _came_back(passage, step))
            # A field that saves itself holds its new value only afterwards.
            as_sent = step.page if step and action.kind in _ENTERS else doing.page
            touches = self._touches.by(doing.found, as_sent, action, doing.control)
            self._emit(
                Wrote(
                    session=self._session,
                    request=request if accepted else f"{request} (answered {status or 'nothing'})",
                    action=action.describe(),
                    created=created,
                    from_form=saved and (self._entered or action.ours == "save"),
                    marks=intent.marks,
                    failed=not accepted,
                    touched=() if _only_followed(doing, passage) else touches,
                )
            )
            self._entered &= not saved
            created = ""


def _only_followed(doing: _Doing, passage: Passage) -> bool:
    """It was a link, and the page that it led to has sent this."""
    link = doing.control
    return bool(link and leads_away(doing.page, link) and route_of(link.href) != route_of(passage.intent.url))


def _may_have_changed(passage: Passage, action: Action) -> bool:
    status = passage.status
    if passage.intent.method in READ_METHODS and passage.intent.kind == "read":
        # An address that names an act and answers with a page is mostly that act's form.
        return bool(action.target) and (300 <= status < 304 or (200 <= status < 300 and not passage.is_page))
    if passage.intent.kind == "lookup":
        return status == 201
    # An app may fail after it has stored something.
    return not 400 <= status < 500 and (status >= 500 or not passage.complaint)


def _came_back(passage: Passage, step: Step) -> bool:
    """A form that the app refuses usually comes back, as a page with status 200."""
    control, marks = step.control, passage.intent.marks
    is_back = control is not None and any(c.submits and c.name == control.name for c in step.page.controls)
    is_listed = any(mark in line.lower() for mark in marks for line in step.page.lines)
    return passage.is_page and passage.status == 200 and is_back and not is_listed


def _was_refused(passage: Passage, step: Step) -> bool:
    page = step.page
    complains = any(c.invalid for c in page.controls) or any(message.tone == "bad" for message in page.messages)
    return complains and _came_back(passage, step)
