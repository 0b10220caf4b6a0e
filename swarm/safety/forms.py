"""What the guard asks of a whole form. Each of its fields asks the same, so the answers are kept for the page."""

import functools
from collections.abc import Callable

from swarm.records.steps import Page
from swarm.safety import account
from swarm.safety.account import Field


class GuardedForm:
    def __init__(self, page: Page, fields: list[Field], username: str) -> None:
        self._page, self.fields, self._username = page, fields, username

    @functools.cached_property
    def is_a_plain_profile(self) -> bool:
        return account.is_a_plain_profile(self._page, self.fields)

    @functools.cached_property
    def is_about_our_account(self) -> bool:
        return account.is_about_our_account(self._page, self.fields, self._username)


class FormsOfAPage:
    """Each function takes the ref of a form."""

    def __init__(self, page: Page, username: str) -> None:
        self.page, self._username = page, username
        self.by_inputs: Callable[[str], GuardedForm] = functools.cache(self._by_inputs)
        self.as_shown: Callable[[str], GuardedForm] = functools.cache(self._as_shown)
        self.asks_for_a_code: Callable[[str], bool] = functools.cache(self._asks_for_a_code)

    def of(self, fields: list[Field]) -> GuardedForm:
        return GuardedForm(self.page, fields, self._username)

    def _by_inputs(self, ref: str) -> GuardedForm:
        return self.of([Field.of(each) for each in self.page.inputs if ref and each.form == ref])

    def _as_shown(self, ref: str) -> GuardedForm:
        # An input knows a label that only stands beside it.
        inputs = [Field.of(each) for each in self.page.inputs if ref and each.form == ref and each.shown]
        return self.of([Field.of(field) for field in self.page.fields(ref)] + inputs)

    def _asks_for_a_code(self, ref: str) -> bool:
        return any(Field.of(field).is_code for field in self.page.fields(ref))
