"""Signing in with an account: through whatever screens the app shows, or by the user's own steps."""

import asyncio
import time
from collections.abc import AsyncIterator
from urllib.parse import urljoin, urlsplit

from swarm.browser import login_pages as pages
from swarm.browser.health import NotLoaded, why_not_loaded
from swarm.browser.login_steps import instructions
from swarm.browser.plain_steps import carry_out
from swarm.browser.visit import Visit
from swarm.lexicon import is_word_for, says
from swarm.records.actions import CODE, PASSWORD, Action, ActionKind, goto
from swarm.records.base import CouldNotAudit
from swarm.records.steps import Control, Page, Step
from swarm.records.totp import one_time_code, totp_settings
from swarm.records.urls import host_of

_MAX_SCREENS = 6
_STEP_PATIENCE_SECONDS = 5
_BY_HAND = "or sign in once with `swarm login URL` and set login.storage_state"
# For each key, the last period whose code this process has used. Apps take a code once.
_used_periods: dict[str, int] = {}


async def log_in(visit: Visit, second: bool = False) -> None:
    """Sends the password once: a wrong one is never tried again, so no account gets locked."""
    try:
        await _Login(visit, int(second and visit.lane.gate.run.credentials.other is not None)).go_through()
    finally:
        visit.lane.login_paths = None


class _Login:
    def __init__(self, visit: Visit, number: int) -> None:
        self._visit, self._run = visit, visit.lane.gate.run
        credentials, login = self._run.credentials, self._run.settings.login
        self._account, self._url = login.accounts[number], urljoin(self._run.url, login.url or "")
        self._password = (credentials.other[1] if number and credentials.other else credentials.password) or ""
        self._totp_key = credentials.totp_keys.get(self._account.totp_env or "", "")
        self._unfilled = dict(self._account.fields)
        self._paths = {urlsplit(self._url).path}
        self._steps = [goto(self._url)]
        self._pressed: set[tuple[str, str]] = set()

    @property
    def _page(self) -> Page:
        return self._visit.page

    async def go_through(self) -> None:
        self._visit.lane.login_paths = self._paths
        arrival = await self._visit.do(goto(self._url))
        # Some apps answer 401 or 403 with the form itself.
        if not arrival.page.password_fields and (problem := why_not_loaded(self._visit, arrival)):
            raise NotLoaded(problem)
        if self._run.settings.login.steps:
            await self._follow_steps()
        elif await self._reach_password():
            await self._send_password()
        else:
            return
        self._visit.login_steps = self._steps

    async def _reach_password(self) -> bool:
        """False if the app knows this browser already."""
        has_continued = has_asked_in = False
        for _ in range(_MAX_SCREENS):
            await self._wait_for_a_screen(has_continued)
            if button := pages.consent_button(self._page):
                await self._act("click", button)
            filled = await self._fill_fields()
            name = self._account.username and pages.username_field(self._page, [field.ref for field in filled])
            if name and (self._is_new(name) or (self._page.password_fields and not name.value)):
                await self._act("fill", name, self._account.username or "")
                filled.append(name)
            if self._page.password_fields:
                return True
            if filled:
                await self._submit(filled[-1])
                # An app that has kept the shared login may need no more than the name.
                has_continued |= bool(self._run.credentials.shared_steps)
            elif method := next(filter(self._is_new, pages.methods_with_a_password(self._page)), None):
                await self._act("check" if method.role == "radio" else "click", method)
            elif (button := pages.continue_button(self._page)) and self._is_new(button):
                await self._act("click", button)
                has_continued = True
            elif self._is_inside(has_continued):
                self._visit.came_in_as_a_guest = has_asked_in
                return False
            elif way := next(filter(self._is_new, pages.ways_in(self._page, self._is_provider)), None):
                await self._act("click", way)
                has_asked_in = True
            else:
                break
        raise self._why_no_form()

    def _looks(self) -> AsyncIterator[None]:
        return self._visit.looks(pause=0.3, pauses=10)

    async def _wait_for_a_screen(self, has_continued: bool) -> None:
        async for _ in self._looks():
            page = self._page
            offers = [pages.username_field(page), pages.continue_button(page), pages.consent_button(page)]
            offers += pages.methods_with_a_password(page)
            offers += pages.ways_in(page, self._is_provider) if pages.is_about_login(page) else []
            is_fresh = any(offer and (page.url, offer.describe()) not in self._pressed for offer in offers)
            if page.password_fields or is_fresh or self._is_inside(has_continued):
                return

    def _is_inside(self, has_continued: bool) -> bool:
        page = self._page
        is_elsewhere = self._visit.lane.gate.scope.is_target(page.url) and not pages.is_about_login(page)
        is_asked_in = any(is_word_for("log_in", control.name) for control in page.controls)
        return is_elsewhere and not is_asked_in and (has_continued or pages.offers_logout(page))

    def _why_no_form(self) -> CouldNotAudit:
        page = self._page
        if any(step.kind == "fill" for step in self._steps):
            said = f' It says "{page.messages[0].text}".' if page.messages else ""
            return CouldNotAudit(
                f"The login at {self._url} took the username and asked for no password.{said} "
                f"Check the username. Otherwise give login.steps, {_BY_HAND}."
            )
        return NotLoaded(
            f"No login form was found at {self._url}. Set login.url to the page with the password field, "
            f"give login.steps, {_BY_HAND}."
        )

    async def _send_password(self) -> None:
        password = self._page.password_fields[0]
        await self._act("fill", password, self._password, hidden=PASSWORD)
        if self._totp_key and pages.code_fields(self._page, is_expected=False):
            await self._type_code()
        blank = [c for c in self._page.fields(password.form) if (c.is_text or c.options) and _is_blank(c)]
        statuses = await self._submit(password)
        is_rejected = any(status in (400, 401, 403, 422) for status in statuses[:1])
        async for _ in self._looks():
            # A single-page app may show the form a little longer while it changes route.
            if is_rejected or len(self._page.password_fields) != 1 or self._wants_code():
                break
        if self._wants_code():
            await self._send_code()
        elif is_rejected or len(self._page.password_fields) == 1 or await self._says_rejected():
            raise CouldNotAudit(self._why_rejected(blank, was_sent=bool(statuses)))
        if self._unfilled and (filled := await self._fill_fields()):
            await self._submit(filled[-1])
        if button := pages.continue_button(self._page):
            await self._act("click", button)

    def _why_rejected(self, blank: list[Control], was_sent: bool) -> str:
        start = f"The login at {self._url}"
        if self._unfilled:
            others = f" Left blank: {', '.join(field.describe() for field in blank)}." * bool(blank)
            return f'{start} has no field "{next(iter(self._unfilled))}". Correct the account\'s `fields`.{others}'
        remedy = f"`fields: {{{blank[0].name or blank[0].field}: VALUE}}`" if blank else ""
        if blank and not was_sent:
            return f"{start} also needs {blank[0].describe()}. Give the account {remedy}."
        checks = f"Check the username, and the password in {self._account.password_env}."
        if self._account.fields:
            checks += " Check the account's `fields` too."
        if blank:
            checks += f" If {blank[0].describe()} is needed, give the account {remedy}."
        return f"{start} was not accepted. {checks} For a CAPTCHA, use `swarm login URL`."

    def _wants_code(self) -> bool:
        fields = pages.code_fields(self._page, is_expected=bool(self._totp_key))
        was_there = any((self._page.url, field.describe()) in self._pressed for field in fields)
        return bool(fields) and not (was_there and self._page.password_fields)

    async def _send_code(self) -> None:
        if not self._totp_key:
            raise CouldNotAudit(
                f"The login at {self._url} asks for a one-time code. Put the authenticator's key in a variable and "
                f"name that as the account's totp_env, {_BY_HAND}."
            )
        steps = list(self._steps)
        # Another process may just have used this period's code, so the next one is tried too.
        for _ in range(2):
            self._steps = list(steps)
            last = await self._type_code()
            if self._page.control(last.ref):
                await self._submit(last)
            async for _ in self._looks():
                if not pages.code_fields(self._page, is_expected=True):
                    if pages.is_login_page(self._page):
                        break
                    return
            if not pages.code_fields(self._page, is_expected=True):
                break
        raise CouldNotAudit(
            f"The login at {self._url} took the password and refused the one-time code. "
            f"Check the key in {self._account.totp_env}, and this machine's clock."
        )

    async def _type_code(self) -> Control:
        code, fields = await self._unused_code(), pages.code_fields(self._page, is_expected=True)
        for place, field in enumerate(fields[: len(code)]):
            self._is_new(field)
            is_a_digit = len(fields) > 1
            await self._act("fill", field, code[place] if is_a_digit else code, CODE + f" {place}" * is_a_digit)
        return fields[-1]

    async def _unused_code(self) -> str:
        seconds = int(totp_settings(self._totp_key)["period"])
        period = max(int(time.time() // seconds), _used_periods.get(self._totp_key, 0) + 1)
        _used_periods[self._totp_key] = period
        with self._visit.resting():
            await asyncio.sleep(period * seconds - time.time())
        return one_time_code(self._totp_key, period * seconds)

    async def _follow_steps(self) -> None:
        for number, (text, instruction) in enumerate(instructions(self._run.settings.login), 1):
            hidden = {"{password}": PASSWORD, "{code}": CODE}.get(instruction.value, "")
            values = {f"{{{name}}}": value for name, value in self._account.fields.items()}
            values |= {"{username}": self._account.username or "", "{password}": self._password}
            value = await self._unused_code() if hidden == CODE else values.get(instruction.value, instruction.value)
            self._paths.add(urlsplit(self._page.url).path)
            step = await carry_out(self._visit, instruction.model_copy(update={"value": value}), _STEP_PATIENCE_SECONDS)
            self._check_answers(step)
            # A page of the login often leads on to another.
            if step.failure and not (step.action.kind == "goto" and 0 < step.page.status < 400 and step.loaded):
                failure = step.failure.replace(value, "***") if hidden else step.failure
                raise CouldNotAudit(f"Step {number} of login.steps, {text}, failed at {self._page.url}: {failure}.")
            self._record(step.action, hidden)
        async for _ in self._looks():
            if not (len(self._page.password_fields) == 1 or pages.asks_for_code(self._page)):
                return
        raise CouldNotAudit(
            f"After login.steps, {self._page.url} still asks for a login. "
            f"Check the steps, the username, and the password in {self._account.password_env}."
        )

    async def _fill_fields(self) -> list[Control]:
        """Gives the account's further values to those of their fields that this screen has."""
        filled = []
        for name, value in list(self._unfilled.items()):
            if not (field := pages.field_named(self._page, name)):
                continue
            if field.role == "select":
                await self._act("select", field, _option(field, value))
            elif field.role in ("checkbox", "radio"):
                await self._act("uncheck" if value.lower() in ("false", "no", "off") else "check", field)
            else:
                await self._act("fill", field, value)
            del self._unfilled[name]
            filled.append(field)
        return filled

    async def _says_rejected(self) -> bool:
        # Only a page that says little else: a dashboard may well list failed logins.
        text = await self._visit.reader.measure("() => document.body?.innerText.slice(0, 1000) ?? ''")
        return len(text) < 500 and says("login_failed", text)

    def _is_provider(self, url: str) -> bool:
        scope = self._visit.lane.gate.scope
        return scope.allows(url) and host_of(url) != host_of(self._page.url) and not scope.is_target(url)

    def _is_new(self, control: Control) -> bool:
        """True once for each control, so that the login never goes round in circles."""
        key = (self._page.url, control.describe())
        is_new = key not in self._pressed
        self._pressed.add(key)
        return is_new

    async def _submit(self, field: Control) -> list[int]:
        """Returns the statuses of the writes."""
        if not (button := pages.submit_button(self._page, field)) and self._page.has_a_disabled_button:
            # A field may hand its text to the form only when the focus leaves.
            await self._act("press", field, "Tab")
            button = pages.submit_button(self._page, field)
        return _statuses(await (self._act("click", button) if button else self._act("press", field, "Enter")))

    async def _act(self, kind: ActionKind, control: Control, value: str = "", hidden: str = "") -> Step:
        self._paths.add(urlsplit(self._page.url).path)
        target = await self._visit.locate(control)
        step = await self._visit.do(Action(kind=kind, target=target, value=value), control) if target else None
        if step is None or step.failure:
            why = f" ({step.failure})" if step and not hidden else ""
            what = f'has no option "{value}"' if step and kind == "select" else f"could not be operated{why}"
            raise NotLoaded(
                f"In the login at {self._page.url}, {control.describe()} {what}. "
                f"Check the account's `fields`, give login.steps, {_BY_HAND}."
            )
        self._check_answers(step)
        self._record(step.action.model_copy(update={"opens_tab": step.new_tab}), hidden)
        return step

    def _record(self, action: Action, hidden: str) -> None:
        self._steps.append(action.model_copy(update={"label": hidden, "value": ""}) if hidden else action)

    def _check_answers(self, step: Step) -> None:
        # What a page sends while one types is not the login.
        statuses = _statuses(step) if step.action.kind in ("click", "press") else []
        if any(status >= 500 or status in (0, 429) for status in statuses):
            answer = f"answered {max(statuses)}" if max(statuses) else "did not answer"
            raise NotLoaded(f"The login at {self._url} failed: the app {answer}. Check the app's log.")
        if refused := next((reply for reply in step.replies if reply.refused and reply.top_level), None):
            raise CouldNotAudit(
                f"The login at {self._url} leads to {urlsplit(refused.url).netloc}, which is refused: "
                f"{refused.refused}. Add that host to allowed_hosts if it is yours."
            )


def _option(field: Control, wanted: str) -> str:
    # A long list is cut short in the scan.
    return next((option for option in field.options if option.casefold() == wanted.casefold()), wanted)


def _is_blank(field: Control) -> bool:
    return field.value not in field.options if field.options else not field.value


def _statuses(step: Step) -> list[int]:
    return [reply.status for reply in step.replies if reply.wrote and "ABORTED" not in reply.error]
