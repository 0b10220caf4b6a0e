"""Which controls a persona leaves alone. The gate is the second line, for what a label does not reveal."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from swarm.browser.login import is_login_page
from swarm.gate import scope
from swarm.records.run import Run
from swarm.records.steps import LOGS_OUT, Control, Page
from swarm.records.text import MARK, words
from swarm.records.urls import host_of, record_in

DENIED = "matches deny_actions"
ACCOUNT = "may change the credentials or rights of the account in use"
LOGOUT = "would end the login"
LOGIN_FORM = "guessing at a login could lock an account"
NOT_A_PAGE = "opens another program"

_DESTROYS = re.compile(
    r"\b(delete|remove|destroy|purge|wipe|erase|trash|discard|truncate|revoke|deactivate|disable|suspend|ban"
    r"|archive|terminate|uninstall|unpublish|disconnect|unlink|shut ?down|restart|reboot|refund|transfer owner\w*"
    r"|drop (table|database|column|index|all)|(cancel|close) (\w+ )?(account|subscription|order|plan"
    r"|booking|membership)"
    r"|(clear|reset|empty) (\w+ )?(all|data|database|everything|history|logs?|completed|trash|bin)"
    r"|factory reset"
    r"|l[öo]schen|entfernen|supprimer|effacer|eliminar?|borrar|excluir|apagar|rimuovi|verwijder\w*|usuń|удалить)\b"
    r"|删除|刪除|削除|삭제|حذف"
)
_DESTROYS_IN_CODE = re.compile(r"\b(delete|destroy|remove|trash|purge)\b")
# These remove something from the view, not from the data.
_ONLY_THE_VIEW = re.compile(r"\b(filters?|search|sort\w*|selection|facets?)\b")
_BEYOND_ONE_RECORD = re.compile(r"\b(all|every\w*|selected|completed|others?|account|database|workspace)\b")
_WARNING = re.compile(r"can ?not be undone|can t be undone|irreversibl|permanently")
_BACKS_OUT = re.compile(r"^(cancel|close|no|back|keep|stay|dismiss|never mind)\b")
_IDENTITY = re.compile(r"\b(user ?name|login|e ?mail|user ?id)\b")
_RIGHTS = re.compile(
    r"\b(roles?|permissions?|privileges?|admin\w*|superuser|staff|is active|groups|owner|access|scopes?"
    r"|2fa|mfa|two factor|totp|api key|ssh key|token)\b|^(active|enabled)\b"
)
_CHANGES_ACCESS = re.compile(
    r"\b(regenerate|rotate|impersonate|demote|promote|make (admin|owner)|leave (\w+ )?(team|org\w*|group|project)"
    r"|(reset|change) password|(enable|enroll|set ?up) (2fa|mfa|two factor)|switch user)\b"
)
_ACCOUNT_PLACE = re.compile(r"\b(account|profile|settings|preferences|security|me|password|credentials?)\b")
_NAMED_BY_US = re.compile(rf"^[\W\d]*{MARK.pattern}", re.IGNORECASE)


class Verdict(NamedTuple):
    # Why the control is left alone; None when it may be used.
    reason: str | None = None
    may_delete: bool = False
    # When the page, and not a row, is the swarm's: the id that a deleting request must name.
    record: str = ""
    # It may change the page and the browser's storage, and send no write.
    local: bool = False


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
    def __init__(self, run: Run, limits: scope.Scope) -> None:
        self._settings, self._credentials, self._scope = run.settings, run.credentials, limits

    def verdict(self, page: Page, control: Control, confirming: Verdict | None = None) -> Verdict:
        """`confirming` permitted the delete that brought this control into view, as an "Are you sure?" is."""
        if reason := self._never(page, control):
            return Verdict(reason)
        if is_listed(control.name, self._settings.allow_actions):
            return Verdict(may_delete=True)
        if _logs_out(page, control):
            return Verdict(LOGOUT)
        if self._settings.allow_destructive:
            return Verdict(may_delete=True)
        if self._touches_account(page, control):
            return Verdict(ACCOUNT)
        if _destroys(page, control):
            if _BEYOND_ONE_RECORD.search(words(control.name)):
                return Verdict(local=True) if _clears_only_ours(page, control) else Verdict(scope.DELETES)
            if confirming and not control.in_chrome:
                return confirming
            if is_ours(page, control):
                return Verdict(may_delete=True, record="" if control.row else record_in(page.url))
            return Verdict(scope.DELETES)
        return Verdict()

    def options(self, control: Control) -> list[str]:
        """The choices of a <select> that may be made."""
        return [option for option in control.options if not self.why_not_choose(option)]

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
        fields = page.fields(form.ref)
        if any(field.type == "password" for field in fields) and is_login_page(page):
            return LOGIN_FORM
        if form.method == "POST" and self._settings.read_only:
            return scope.READ_ONLY
        return self._scope.off_limits(form.action) if host_of(form.action) else None

    def _touches_account(self, page: Page, control: Control) -> bool:
        if not self._credentials.given or (control.href and not control.href.startswith("javascript:")):
            return False
        username = (self._credentials.username or "").lower()
        if not control.is_field and _CHANGES_ACCESS.search(words(control.name)):
            return True
        acts_on_row = (control.is_field or control.submits) and not control.in_chrome
        if acts_on_row and username and control.row.lower().split()[:1] == [username]:
            return True
        if control.is_field and _is_access_setting(control):
            return True
        fields = page.fields(control.form) if control.submits or control.is_field else []
        identities = [field for field in fields if field.is_text and _IDENTITY.search(field.purpose)]
        if username and any(field.value.lower() == username for field in identities):
            return True
        has_password = any(field.type == "password" for field in fields)
        # Only a form that also names a new user can set a password that is not ours.
        if has_password and not any(not field.value or MARK.search(field.value) for field in identities):
            return True
        parts = urlsplit(page.url)
        about_us = _ACCOUNT_PLACE.search(words(parts.path, parts.fragment, page.subject))
        return bool(about_us and (has_password or any(not field.in_chrome for field in identities)))


def confirmations(page: Page) -> list[Control]:
    """The controls that answer an "Are you sure?", in a dialog or on a page of its own."""
    asks = reads_destructive(f"{urlsplit(page.url).path} {page.subject}")
    return [control for control in page.controls if control.in_dialog or (asks and control.submits and not control.row)]


def reads_destructive(text: str) -> bool:
    plain = words(text)
    return bool(_WARNING.search(plain) or (_DESTROYS.search(plain) and not _ONLY_THE_VIEW.search(plain)))


def _clears_only_ours(page: Page, control: Control) -> bool:
    """As "Clear completed" does in a list of our own. Rows out of view may not be, so nothing is sent."""
    ticked = [row for listing in page.listings for row in listing.rows if row.checked is not None]
    about_ticks = re.search(r"\b(completed|selected)\b", words(control.name))
    return bool(about_ticks and ticked) and all(_NAMED_BY_US.search(row.text) for row in ticked)


def _is_access_setting(field: Control) -> bool:
    if field.is_text and _IDENTITY.search(field.purpose):
        return bool(field.value) and not MARK.search(field.value)
    must_be_chosen = field.required and not field.value
    return bool(_RIGHTS.search(field.purpose)) and not must_be_chosen


def _destination(page: Page, control: Control) -> str:
    form = page.form(control.form) if control.submits or control.is_text else None
    parts = urlsplit(control.href or (form.action if form else ""))
    here = urlsplit(page.url)
    if control.href and (parts.path, parts.query) == (here.path, here.query):
        return words(parts.fragment)
    operations = re.findall(r"(?:^|&)(?:_?method|action|op|do|cmd)=([^&]*)", parts.query)
    return words(parts.path, parts.fragment, *operations, form.hints if form else "")


def _logs_out(page: Page, control: Control) -> bool:
    return bool(LOGS_OUT.search(f"{words(control.name)} | {_destination(page, control)}"))


def _destroys(page: Page, control: Control) -> bool:
    name = words(control.name)
    if _DESTROYS_IN_CODE.search(_destination(page, control)):
        return True
    if control.is_text or control.role == "select":
        return False
    if reads_destructive(control.name) and len(name.split()) <= 8:
        return True
    if _BACKS_OUT.search(name) or _ONLY_THE_VIEW.search(name):
        return False
    if "🗑" in control.name or _DESTROYS_IN_CODE.search(words(control.hints)):
        return True
    if control.submits and any(
        reads_destructive(choice) and len(choice.split()) <= 4
        for field in page.fields(control.form)
        for choice in [field.value if field.role == "select" else field.name if field.checked else ""]
    ):
        return True
    # A bare "Yes" takes its meaning from the question.
    if control.in_dialog:
        return not control.is_field and "?" in control.row and reads_destructive(control.row)
    return control.role == "button" and not control.in_chrome and reads_destructive(page.subject)


def is_listed(label: str, patterns: tuple[str, ...]) -> bool:
    return any(p.lower() in label.lower() or re.search(p, label, re.IGNORECASE) for p in patterns)
