"""Fields that could change who may log in, and with what rights."""

from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from swarm.lexicon import begins_with, says
from swarm.records.content import Input
from swarm.records.steps import Control, Page
from swarm.records.text import MARK, words
from swarm.safety.configuration import takes_away

ACCOUNT = "may change the credentials or rights of the account in use"
_WORDS_OF_A_COMMAND = 4


class Field(NamedTuple):
    """What a control and an input have in common."""

    purpose: tuple[str, ...]
    value: str
    is_text: bool
    is_password: bool
    required: bool

    @classmethod
    def of(cls, field: Control | Input) -> "Field":
        secret = field.type == "password"
        if isinstance(field, Control):
            purpose = (field.name, field.field, field.autocomplete, field.type)
            return cls(purpose, field.value, field.is_text, secret, field.required)
        tokens = [token for token in field.hints.split() if token in ("one-time-code", "current-password", "username")]
        purpose = (field.label, field.key, " ".join(tokens), field.type)
        return cls(purpose, field.text, field.widget == "text", secret, field.required)

    @property
    def is_identity(self) -> bool:
        return self.is_text and not self.is_password and says("identity", *self.purpose)

    @property
    def is_code(self) -> bool:
        return self.is_text and says("one_time_code", *self.purpose)

    @property
    def is_someones(self) -> bool:
        return bool(self.value) and not MARK.search(self.value)


def is_about_our_account(page: Page, fields: list[Field], username: str) -> bool:
    """Whether to send the form could change the credentials of the account in use, or make one with all rights."""
    identities = [field for field in fields if field.is_identity]
    if username and any(field.value.lower() == username.lower() for field in identities):
        return True
    passwords = [field for field in fields if field.is_password]
    # Only a form that names a new user, and nobody else, can set a password that is not ours.
    names_a_new_user = not any(f.is_someones for f in identities) if identities else _is_about_a_user_of_ours(page)
    if passwords and (not names_a_new_user or any(says("current", *field.purpose) for field in passwords)):
        return True
    if passwords and says("superuser", *_place(page)):
        return True
    is_ours = any(MARK.search(field.value) for field in identities)
    return bool(passwords or identities) and says("own_account", *_place(page)) and not is_ours


def may_lock_an_open_app(page: Page, field: Field, form: list[Field]) -> bool:
    """An app that has no login may offer to set one."""
    is_a_setting = says("app_settings", *_place(page))
    if not field.is_password:
        return is_a_setting and is_about_access(page, field)
    is_someones = any(each.is_someones for each in form if each.is_identity)
    return is_a_setting or is_someones or says("password", *_place(page))


def changes_access_at_once(link: Control) -> bool:
    """As "Regenerate API key" may, on a mere GET. A link about a password leads to its form."""
    end = unquote(urlsplit(link.href).path).rstrip("/").rpartition("/")[2]
    texts = [text for text in (link.name, end) if len(words(text).split()) <= _WORDS_OF_A_COMMAND]
    return any(begins_with("changes_access", text) and not says("password", text) for text in texts)


def sets_up_a_second_factor(page: Page) -> bool:
    return says("one_time_code", *_place(page)) and says("own_account", *_place(page))


def sets_up_a_way_in(page: Page) -> bool:
    """A sign-on provider shows on everybody's login page, and may take the place of its form."""
    address = _place(page)[:2]
    return says("login_source", *address) and (says("app_settings", *address) or says("rights", *address))


def _is_about_a_user_of_ours(page: Page) -> bool:
    """Its name can no longer be changed, so it stands in the address and on the page, and in no field."""
    mark = MARK.search(page.url)
    return bool(mark and any(line.startswith(mark[0]) for line in page.lines))


def is_a_plain_profile(page: Page, fields: list[Field]) -> bool:
    """Sent with its name and address as they are, it cannot change a login."""
    concerns_access = (f.is_password or f.is_code or (is_about_access(page, f) and not f.is_identity) for f in fields)
    return not (any(concerns_access) or sets_up_a_second_factor(page) or sets_up_a_way_in(page))


def is_about_access(page: Page, field: Field) -> bool:
    if field.is_password:
        return False
    on_an_account = says("users", *_place(page)) or says("own_account", *_place(page))
    if field.is_identity:
        # The account in use may be listed under a name that we were not given.
        return on_an_account and field.is_someones
    if field.required and not field.value:
        return False
    if field.is_text:
        is_a_lock = says("key", *field.purpose) or says("access_list", *field.purpose)
        return is_a_lock or (on_an_account and says("rights", *field.purpose))
    is_of_an_account = on_an_account or any(says(each, *field.purpose) for each in ("users", "own_account"))
    if is_of_an_account and takes_away(*field.purpose):
        return True
    # A group's members get its rights, and the account in use may be among the choices.
    if says("users", *field.purpose) and any(says(each, *_place(page)) for each in ("rights", "account_state")):
        return True
    concepts = ("rights", "one_time_code", *(["account_state"] * on_an_account))
    return any(says(concept, *field.purpose) for concept in concepts)


def _place(page: Page) -> tuple[str, ...]:
    """What we have typed says nothing of the place. It must not keep a record from getting its name back."""
    parts = urlsplit(page.url)
    headings = (MARK.split(text)[0] for text in (page.subject, page.modal.text if page.modal else ""))
    return unquote(parts.path), unquote(parts.fragment), *headings
