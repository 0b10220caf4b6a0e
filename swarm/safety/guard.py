"""Which controls a persona leaves alone. The gate is the second line, for what a label does not reveal."""

import re
from typing import Literal, NamedTuple
from urllib.parse import unquote, urlsplit

from swarm.browser.login_pages import is_login_page
from swarm.gate import scope
from swarm.gate.intent import Intent, intent_of
from swarm.lexicon import begins_with, names_a_harmless_act, reads_destructive, says
from swarm.records.content import Input, Link
from swarm.records.run import Run
from swarm.records.steps import Control, Page
from swarm.records.text import MARK, words
from swarm.records.urls import host_of, puts_out_of_sight, record_in
from swarm.safety import account
from swarm.safety.account import Field
from swarm.safety.experience import experience_of, row_holds
from swarm.safety.forms import FormsOfAPage, GuardedForm
from swarm.safety.languages import LANGUAGE, switches_the_language
from swarm.safety.mailing import MAILS, sends_a_mail
from swarm.safety.renaming import RENAMES, renames_a_place
from swarm.safety.sweeping import QUESTION, WORDS_OF_A_COMMAND, acts_on_all

DENIED = "matches deny_actions"
ACCOUNT = account.ACCOUNT
LOGOUT = "would end the login"
LOGIN_FORM = "guessing at a login could lock an account"
ANOTHER_APP = "belongs to another app on this host; set `scope` if it does not"
NOT_A_PAGE = "opens another program"

_FIELDS_OF_AN_ORDER = 3
_NAMED_BY_US = re.compile(rf"^[\W\d]*{MARK.pattern}", re.IGNORECASE)


class Verdict(NamedTuple):
    # Why the control is left alone; None when it may be used.
    reason: str | None = None
    may_delete: bool = False
    # When the page, and not a row, is the swarm's: the id that a deleting request must name.
    record: str = ""
    # It may change the page and the browser's storage, and send no write.
    local: bool = False
    # Whose record it acts on, if the page tells.
    whose: Literal["", "ours", "theirs"] = ""
    # On a record that is not ours, only what is known to be harmless is sent.
    wary: bool = False
    # It edits, or its label names an act that leaves the record in place.
    harmless: bool = False
    # It says that it acts on all records, so no act is harmless.
    sweeps: bool = False
    # Nothing is known of its form, so a write goes out only if it carries this.
    tracer: str = ""
    # The places above the list whose record it deletes, as the parts of their path.
    spared: tuple[str, ...] = ()


def is_ours(page: Page, control: Control) -> bool:
    """Whether the record that the control acts on is named by a mark, as only the swarm's are."""
    if control.in_chrome:
        return False
    if control.row:
        return bool((MARK.search if control.in_dialog else _NAMED_BY_US.search)(control.row))
    searched = MARK.search(urlsplit(page.url).query)
    return (
        not searched
        and bool(record_in(page.url))
        and any(_NAMED_BY_US.search(text) for text in (page.title, page.subject))
    )


class Guard:
    def __init__(self, run: Run, limits: scope.Scope, is_directed: bool = False) -> None:
        """`is_directed`: someone has named each control, so what is only risky to try blindly may be used."""
        self._is_directed = is_directed
        self._settings, self._credentials, self._scope = run.settings, run.credentials, limits
        self.experience = experience_of(limits)
        self._forms: FormsOfAPage | None = None

    def verdict(self, page: Page, control: Control, opener: Verdict | None = None) -> Verdict:
        """`opener` is the verdict on what brought this control into view, as an "Are you sure?" is."""
        if reason := self._never(page, control) or self.experience.why_banned(control):
            return Verdict(reason)
        if is_listed(control.name, self._settings.allow_actions):
            return Verdict(may_delete=True)
        if _logs_out(page, control):
            # To log out everywhere would end other people's logins too.
            return Verdict(ACCOUNT if says("everywhere", control.name) else LOGOUT)
        if self._settings.allow_destructive:
            return Verdict(may_delete=True)
        if self.is_elsewhere(page) and not leads_away(page, control):
            return Verdict(ANOTHER_APP)
        if self._touches_account(page, control):
            return Verdict(ACCOUNT)
        if control.is_field and renames_a_place(page, Field.of(control), control.form):
            return Verdict(RENAMES)
        if sends_a_mail(page, control):
            return Verdict(MAILS)
        if not self._is_directed and switches_the_language(page, control):
            return Verdict(LANGUAGE)
        if not _destroys(page, control):
            return _unlabelled(page, control, opener)
        if says("several", control.name):
            return Verdict(local=True) if _clears_only_ours(page, control) else Verdict(scope.DELETES)
        if opener and opener.may_delete and not (opener.wary or control.in_chrome):
            return opener
        if is_ours(page, control):
            return Verdict(may_delete=True, record="" if control.row else record_in(page.url), whose="ours")
        return Verdict(scope.DELETES)

    def why_not_fill(self, page: Page, input: Input) -> str | None:
        """A password may be set only on a form that names a new user."""
        if is_listed(input.name, self._settings.deny_actions):
            return DENIED
        field = Field.of(input)
        if field.is_code or (is_login_page(page) and not input.in_chrome):
            return LOGIN_FORM
        if self._settings.allow_destructive or is_listed(input.name, self._settings.allow_actions):
            return None
        if self.is_elsewhere(page):
            return ANOTHER_APP
        if renames_a_place(page, field, input.form):
            return RENAMES
        form = (forms := self._forms_of(page)).by_inputs(input.form)
        is_harmless = form.fields and not field.is_identity and form.is_a_plain_profile
        concerns_account = self._concerns_account(page, field, form if form.fields else forms.of([field]))
        return ACCOUNT if concerns_account and not is_harmless else None

    def why_not_follow(self, page: Page, link: Link) -> str | None:
        control = Control(
            ref="", role="link", name=link.name, href=link.href, hints=link.hints, asks_first=link.asks_first
        )
        # Whose record it leads to is not known, as it is not for a link in the site's header.
        return self.verdict(page, control.model_copy(update={"in_chrome": True})).reason

    def options(self, control: Control) -> list[str]:
        """The choices of a <select> that may be made."""
        allowed = [option for option in control.options if not self.why_not_choose(option)]
        sets_rights = says("rights", control.name, control.field) and not self._settings.allow_destructive
        return [option for option in allowed if not (sets_rights and says("all_rights", option))]

    def why_not_choose(self, option: str) -> str | None:
        if is_listed(option, self._settings.deny_actions):
            return DENIED
        allowed = self._settings.allow_destructive or is_listed(option, self._settings.allow_actions)
        return None if allowed or not reads_destructive(option) else scope.DELETES

    def _never(self, page: Page, control: Control) -> str | None:
        if is_listed(control.name, self._settings.deny_actions):
            return DENIED
        if control.href and not control.href.startswith("javascript:"):
            is_page = host_of(control.href) or self._scope.is_target(control.href)
            return self._scope.off_limits(control.href) if is_page else NOT_A_PAGE
        form = page.form(control.form)
        if not form or not (control.submits or control.is_field):
            return None
        if any(field.form == form.ref for field in page.password_fields) and is_login_page(page):
            return LOGIN_FORM
        if self._forms_of(page).asks_for_a_code(form.ref):
            return LOGIN_FORM
        if form.method == "POST" and self._settings.read_only:
            return scope.READ_ONLY
        if form.method == "POST" and not self._scope.takes_writes(form.action):
            return scope.OUT_OF_SCOPE
        return self._scope.off_limits(form.action) if host_of(form.action) else None

    def is_elsewhere(self, page: Page) -> bool:
        return not self._settings.scope and self.experience.neighbours.is_another_app(page)

    def _touches_account(self, page: Page, control: Control) -> bool:
        if leads_away(page, control):
            return not self._is_directed and account.changes_access_at_once(control)
        if self._is_directed and not self._credentials.given:
            return False
        if not control.is_field and (says("changes_access", control.name) or _grants_rights(control)):
            return True
        if not (control.is_field or control.submits) or (control.in_chrome and not control.in_dialog):
            return False
        username = (self._credentials.username or "").lower()
        if username and control.row.lower().split()[:1] == [username]:
            return True
        form = self._forms_of(page).as_shown(control.form)
        return self._concerns_account(page, Field.of(control) if control.is_field else None, form)

    def _forms_of(self, page: Page) -> FormsOfAPage:
        if not (self._forms and self._forms.page is page):
            self._forms = FormsOfAPage(page, self._credentials.username or "")
        return self._forms

    def _concerns_account(self, page: Page, field: Field | None, form: GuardedForm) -> bool:
        if not self._credentials.given:
            return (
                not self._is_directed and field is not None and account.may_lock_an_open_app(page, field, form.fields)
            )
        if not self._is_directed and (account.sets_up_a_second_factor(page) or account.sets_up_a_way_in(page)):
            return True
        is_about_access = field is not None and account.is_about_access(page, field)
        return is_about_access or form.is_about_our_account


def as_directed(verdict: Verdict, page: Page, control: Control | None, purpose: str) -> Verdict:
    """An experiment knows whose record it acts on, and says what for in `Action.ours`."""
    if purpose == "save" and verdict.reason == ACCOUNT and control and _saves_a_profile(page, control):
        return Verdict()
    # What was pressed to bring up a form may instead make a record for every other.
    makes_many = verdict.sweeps and purpose == "read" and control and (control.submits or says("create", control.name))
    if makes_many or verdict.reason not in (None, scope.DELETES):
        return verdict
    name = control.name if control else ""
    record = record_in(page.url)
    if purpose == "delete":
        return Verdict(may_delete=True, whose="ours")
    if purpose == "act" and not (verdict.reason and says("several", name)):
        in_row = control is not None and bool(MARK.search(control.row))
        return Verdict(may_delete=in_row or bool(record), record="" if in_row else record, whose="ours")
    if purpose == "save" and not reads_destructive(name):
        # To take a tag off a record of ours, an app may send a DELETE.
        return Verdict(may_delete=bool(record and _NAMED_BY_US.search(page.subject or page.title)), record=record)
    is_theirs = purpose == "read" and control and control.row and verdict.whose == "theirs"
    return Verdict(local=bool(verdict.reason) or reads_destructive(name), whose="theirs" if is_theirs else "")


def _saves_a_profile(page: Page, control: Control) -> bool:
    """Experiments leave its name and address alone, which explorers would fill in."""
    fields = [Field.of(each) for each in page.inputs if each.form == control.form]
    is_a_save = control.submits and says("save", control.name) and not says("changes_access", control.name)
    has_our_text = any(MARK.search(field.value) for field in fields if field.is_identity)
    return is_a_save and bool(fields) and not has_our_text and account.is_a_plain_profile(page, fields)


def _unlabelled(page: Page, control: Control, opener: Verdict | None) -> Verdict:
    """For a control that does not say that it destroys. Its requests will tell."""
    if not control.is_field and reads_destructive(control.name):
        return Verdict(local=True)
    rows = (row for listing in page.listings for row in listing.rows)
    in_row = any(row_holds(row, control) for row in rows) if control.in_dialog else bool(control.row)
    in_row &= not control.in_chrome
    bulk = not in_row and any(r.checked and not MARK.search(r.text) for each in page.listings for r in each.rows)
    edits = control.is_field or (control.submits and any(f.role != "checkbox" for f in page.fields(control.form)))
    harmless = (edits and not bulk) or names_a_harmless_act(control.name) or says("view_part", control.name)
    if not edits and acts_on_all(page, control, in_row):
        return Verdict(whose="theirs", wary=True, sweeps=True)
    if opener and opener.whose and not in_row:
        # Only what said that it deletes hands that permission on.
        return opener._replace(may_delete=opener.may_delete and not opener.wary, harmless=harmless or opener.harmless)
    if is_ours(page, control) and not bulk:
        return Verdict(may_delete=in_row and not says("several", control.name), whose="ours", wary=True)
    on_a_record = in_row or bulk or (bool(record_in(page.url)) and not (control.in_chrome or control.in_dialog))
    return Verdict(whose="theirs" if on_a_record else "", wary=True, harmless=harmless)


def confirmations(page: Page) -> list[Control]:
    """The controls that answer an "Are you sure?", in a dialog or on a page of its own."""
    asks = reads_destructive(f"{urlsplit(page.url).path} {page.subject}")
    return [control for control in page.controls if control.in_dialog or (asks and control.submits and not control.row)]


def _clears_only_ours(page: Page, control: Control) -> bool:
    """As "Clear completed" does in a list of our own. Rows out of view may not be, so nothing is sent."""
    ticked = [row for listing in page.listings for row in listing.rows if row.checked is not None]
    return bool(says("ticked", control.name) and ticked) and all(_NAMED_BY_US.search(row.text) for row in ticked)


def _grants_rights(control: Control) -> bool:
    """As "Choose all" does, beside a list of permissions."""
    return says("all", control.name, control.hints) and says("rights", control.name, control.hints.replace("admin", ""))


def leads_away(page: Page, control: Control) -> bool:
    here = page.url.partition("#")[0]
    return bool(control.href) and not control.href.startswith("javascript:") and control.href not in (here, f"{here}#")


def _destination(page: Page, control: Control) -> Intent | None:
    """The request that its link or form makes, as far as the markup tells."""
    form = page.form(control.form) if control.submits or control.is_text else None
    if form and not control.href:
        intent = intent_of(form.method or "GET", form.action, {})
        return intent._replace(verbs=(*intent.verbs, form.hints))
    if not leads_away(page, control):
        return None
    address, _, fragment = control.href.partition("#")
    is_route = fragment.startswith(("/", "!")) or address == page.url.partition("#")[0]
    return intent_of("GET", "/" + unquote(fragment).lstrip("!/") if is_route else address, {})


def _logs_out(page: Page, control: Control) -> bool:
    destination = _destination(page, control)
    places = (unquote(urlsplit(destination.url).path), *destination.verbs) if destination else ()
    return says("log_out", control.name or control.hints, *places)


def _destroys(page: Page, control: Control) -> bool:
    name, destination = control.name, _destination(page, control)
    if destination and (destination.deletes or puts_out_of_sight(destination.url)):
        return True
    if control.is_text or control.role == "select":
        return False
    if control.asks_first and destination and not names_a_harmless_act(name):
        return True
    commands = begins_with("delete", name) or begins_with("destroy", name)
    if says("view_part", name):
        # "Remove filter" is tried, with its writes held. In a row, the filter is likely the record.
        return commands and bool(control.row) and not control.in_chrome and not begins_with("cancel", name)
    if commands or (reads_destructive(name) and len(words(name).split()) <= WORDS_OF_A_COMMAND):
        return True
    if begins_with("back_out", name):
        return False
    if "🗑" in name or says("delete", control.hints):
        return True
    if control.submits and _sends_an_order_to_destroy(page, control):
        return True
    # A bare "Yes" takes its meaning from the question.
    if control.in_dialog:
        return not control.is_field and bool(QUESTION.search(control.row)) and reads_destructive(control.row)
    return control.role == "button" and not control.in_chrome and reads_destructive(page.subject)


def _sends_an_order_to_destroy(page: Page, button: Control) -> bool:
    """In a large form that saves, a list that stands at "Discard" is a setting. No persona has chosen that."""
    fields = page.fields(button.form)
    is_a_record = says("store", button.name) and sum(f.role != "checkbox" for f in fields) > _FIELDS_OF_AN_ORDER
    chosen = [field.value for field in fields if field.role == "select" and not is_a_record]
    ticked = [field.name for field in fields if field.checked]
    return any(reads_destructive(choice) and len(choice.split()) <= 4 for choice in (*chosen, *ticked))


def is_listed(label: str, patterns: tuple[str, ...]) -> bool:
    return any(p.lower() in label.lower() or re.search(p, label, re.IGNORECASE) for p in patterns)
