"""An action is pressed once, and the gate holds each of its requests until that is judged."""

import contextlib
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from urllib.parse import parse_qsl, urlsplit

from swarm.browser.visit import Visit
from swarm.gate.faults import is_from_script
from swarm.gate.intent import MESSAGE, Intent, is_set
from swarm.gate.scope import DELETES, is_navigation
from swarm.lexicon import begins_with, names_a_harmless_act, reads_destructive, says
from swarm.records.steps import Control
from swarm.records.urls import is_a_forgery_token, record_in
from swarm.safety.experience import experience_of
from swarm.safety.forgery_tokens import acts_by_its_token
from swarm.safety.guard import ACCOUNT, LOGOUT, Verdict, leads_away

UNKNOWN = "it is not known what this does to a record that the swarm did not make"
_MANY_RIGHTS = 5
_ASSET = re.compile(r"\.(m?js|jsx|tsx?|vue|svelte|css|svg|html)$")


class Rehearsal:
    def __init__(self, visit: Visit, control: Control | None, verdict: Verdict) -> None:
        self._visit, self._control, self._verdict = visit, control, verdict
        self._run, self._experience = visit.lane.gate.run, experience_of(visit.lane.gate.scope)
        self._page = visit.page
        # Why the first request that was held back was.
        self.held = ""
        # The writes that went on.
        self.sent: list[Intent] = []
        # One of them did so only because it had been tried on a record of ours.
        self.relied_on_experience = False

    @contextlib.contextmanager
    def under_way(self) -> Iterator[None]:
        lane, may_delete = self._visit.lane, self._verdict.may_delete or self._run.settings.allow_destructive
        lane.may_delete, lane.objection = may_delete, self._judge
        self._visit.accepts_dialog = lambda question: may_delete or self._may_agree_to(question)
        try:
            yield
        finally:
            lane.may_delete, lane.objection = False, None

    def _may_agree_to(self, question: str) -> bool:
        """What follows may be a plain GET, which tells nothing."""
        is_known = self._verdict.whose != "theirs" or self._verdict.harmless or names_a_harmless_act(question)
        return is_known and not reads_destructive(question)

    def _judge(self, intent: Intent, headers: Mapping[str, str]) -> str | None:
        reason = None if self._run.settings.allow_destructive else self._objection(intent, headers)
        self.held = self.held or reason or ""
        if not reason and intent.kind == "write":
            self.sent.append(intent)
        return reason

    def _objection(self, intent: Intent, headers: Mapping[str, str]) -> str | None:
        verdict, path = self._verdict, urlsplit(intent.url).path
        is_asked = is_navigation(headers) or (is_from_script(headers) and not _ASSET.search(path))
        if intent.kind != "write" and not (intent.kind == "read" and self._control and is_asked):
            return None
        if intent.kind == "write" and _is_aimed_at(intent, verdict.spared):
            return DELETES
        if intent.deletes:
            named = ("", *re.split(r"[/?&=]", intent.url), *(value for _, value in intent.fields))
            if verdict.may_delete and verdict.record in named:
                return None
            # A delete is often followed by a page that says so, or asks first.
            if intent.kind == "write" or not (self.sent or verdict.whose == "ours"):
                return DELETES
        credentials = self._run.credentials
        shares_login = credentials.storage_state or credentials.cookies
        if shares_login and not verdict.may_delete and says("log_out", *intent.verbs):
            return LOGOUT
        if intent.kind != "write":
            acts = acts_by_its_token(intent.url, self._control.name if self._control else "", self._page)
            return self._doubt(intent) if acts and verdict.wary and verdict.whose == "theirs" else None
        if verdict.tracer and verdict.tracer not in intent.marks and not self.sent:
            return UNKNOWN
        if verdict.local:
            return DELETES
        if verdict.may_delete:
            return None
        if credentials.given and verdict.wary and _grants_rights(intent):
            return ACCOUNT
        return self._doubt(intent) if verdict.wary and self._is_its_doing(intent, headers) else None

    def _doubt(self, intent: Intent) -> str | None:
        verdict = self._verdict
        names_a_record = record_in(intent.url) or any(name == "id" for name, _ in intent.fields)
        if not (verdict.whose == "theirs" or (not verdict.whose and names_a_record and intent.method != MESSAGE)):
            return None
        if (intent.hides and (verdict.whose or not intent.marks)) or self._experience.is_harmful(intent):
            return DELETES
        if verdict.sweeps:
            return UNKNOWN
        updates = intent.method in ("PUT", "PATCH") and intent.fields
        named = any(names_a_harmless_act(verb) or begins_with("query_name", verb) for verb in intent.verbs)
        if verdict.harmless or intent.marks or updates or named:
            return None
        self.relied_on_experience |= self._experience.is_harmless(intent)
        return None if self._experience.is_harmless(intent) else UNKNOWN

    def _is_its_doing(self, intent: Intent, headers: Mapping[str, str]) -> bool:
        """As against what the page that it leads to sends on its own."""
        if self._control and leads_away(self._page, self._control):
            return intent.url == self._control.href
        sender = urlsplit(headers.get("referer", "")).path
        here = urlsplit(self._page.url).path
        return sender in ("/", here) or all(urlsplit(tab.url).path != sender for tab in self._visit.context.pages)


def _is_aimed_at(intent: Intent, places: tuple[str, ...]) -> bool:
    """Its path ends at one of them, and nothing else in it names a record."""
    parts = urlsplit(intent.url)
    nouns = [each for each in parts.path.split("/") if each and not says("delete", each)]
    given = (value for name, value in (*intent.fields, *parse_qsl(parts.query)) if not is_a_forgery_token(name))
    return bool(nouns) and nouns[-1] in places and not (intent.marks or any(re.search(r"\d", each) for each in given))


def _grants_rights(intent: Intent) -> bool:
    """To a user that we are making."""
    given = Counter(name for name, value in intent.fields if is_set(value) and says("rights", name))
    return bool(intent.marks) and any(n >= _MANY_RIGHTS or says("superuser", name) for name, n in given.items())
