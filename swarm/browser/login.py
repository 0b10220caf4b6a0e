"""Getting into the app: the start URL, the login form and a consent wall."""

from urllib.parse import unquote, urljoin, urlsplit

from swarm.browser.health import NotLoaded, why_not_loaded
from swarm.browser.visit import Visit
from swarm.lexicon import says
from swarm.records.actions import Action, ActionKind, goto
from swarm.records.base import CouldNotAudit
from swarm.records.steps import Control, Page, Step

_FORM_WAIT_TURNS = 10
_CONTROLS_OF_A_PROMPT = 12


def is_login_page(page: Page) -> bool:
    """One password field among few others, on a page that calls itself a login."""
    passwords = page.password_fields
    if len(passwords) != 1 or sum(field.is_text for field in page.fields(passwords[0].form)) > 3:
        return False
    parts = urlsplit(page.url)
    return says("log_in", unquote(parts.path), unquote(parts.fragment), page.heading)


def asks_for_code(page: Page) -> bool:
    """The second step of a login: a one-time code, and little else."""
    fields = [control for control in page.controls if control.is_text and not control.in_chrome]
    by_field = all(says("one_time_code", field.purpose) for field in fields)
    by_heading = says("one_time_code", page.heading) and len(page.controls) <= _CONTROLS_OF_A_PROMPT
    return bool(fields) and (by_field or by_heading)


def consent_button(page: Page) -> Control | None:
    if not any(control.covered for control in page.controls):
        return None
    offered = [c for c in page.controls if c.in_dialog and not c.covered and says("consent", c.row)]
    return next((c for answer in ("decline", "agree") for c in offered if says(answer, c.name)), None)


async def log_in(visit: Visit, second: bool = False) -> None:
    """Submits the login form once: a wrong password is never tried again, so no account gets locked."""
    run = visit.lane.gate.run
    url = urljoin(run.url, run.settings.login.url or "")
    visit.lane.login_paths = {urlsplit(url).path}
    visit.login_steps = [goto(url)]
    try:
        arrival = await visit.do(goto(url))
        # Some apps answer 401 or 403 with the form itself.
        if not arrival.page.password_fields and (problem := why_not_loaded(visit, arrival)):
            raise NotLoaded(problem)
        credentials = run.credentials
        account = credentials.other if second and credentials.other else (credentials.username, credentials.password)
        step = await _submit_credentials(visit, url, *account)
    finally:
        visit.lane.login_paths = None
    statuses = [reply.status for reply in step.replies if reply.wrote and "ABORTED" not in reply.error]
    if any(status >= 500 or status in (0, 429) for status in statuses):
        answer = f"answered {max(statuses)}" if max(statuses) else "did not answer"
        raise NotLoaded(f"The login at {url} failed: the app {answer}. Check the app's log.")
    if refused := next((reply for reply in step.replies if reply.refused and reply.top_level), None):
        raise CouldNotAudit(
            f"The login at {url} leads to {urlsplit(refused.url).netloc}, which is refused: {refused.refused}. "
            "Add that host to allowed_hosts if it is yours."
        )
    if asks_for_code(visit.page):
        raise CouldNotAudit(
            f"The login at {url} asks for a one-time code, which swarm cannot give. Log in once by hand, with "
            f"playwright codegen --save-storage=state.json {run.url}, and set login.storage_state to that file."
        )
    unfilled = [field for field in visit.page.controls if field.required and field.is_text and not field.value]
    if unfilled and not statuses and visit.page.password_fields and visit.page.password_fields[0].value:
        raise CouldNotAudit(
            f"The login at {url} also needs {unfilled[0].describe()}, which swarm cannot fill. Use login.storage_state."
        )
    rejected = any(status in (400, 401, 403, 422) for status in statuses[:1])
    if rejected or await _form_stays(visit) or await _says_rejected(visit):
        variable = run.settings.login.accounts[second].password_env
        raise CouldNotAudit(
            f"The login at {url} was not accepted. Check the username, and the password in {variable}. "
            "For MFA or a CAPTCHA, use login.storage_state."
        )


async def _submit_credentials(visit: Visit, url: str, name: str | None, secret: str | None) -> Step:
    for _ in range(_FORM_WAIT_TURNS):
        if visit.page.password_fields:
            break
        if name and _username_field(visit.page) and _submit_button(visit.page, ""):
            break
        await visit.wait(0.3)
    if button := consent_button(visit.page):
        await _act(visit, "click", button)
    way_in = next((c for c in visit.page.controls if c.role in ("link", "button") and says("log_in", c.name)), None)
    if way_in and not (visit.page.password_fields or _username_field(visit.page)):
        # The form is behind a link, as a single sign-on's is.
        await _act(visit, "click", way_in)
    username = _username_field(visit.page) if name else None
    if username:
        await _act(visit, "fill", username, name or "")
        if not visit.page.password_fields:
            # The password is asked for on a second screen.
            await _submit(visit, username)
    if not visit.page.password_fields:
        raise NotLoaded(
            f"No login form was found at {url}. Set login.url to the page with the password field, "
            "or use login.storage_state."
        )
    password = visit.page.password_fields[0]
    await _act(visit, "fill", password, secret or "")
    return await _submit(visit, password)


async def _form_stays(visit: Visit) -> bool:
    # A single-page app may show the form a little longer while it changes route.
    for _ in range(_FORM_WAIT_TURNS):
        if len(visit.page.password_fields) != 1:
            return False
        await visit.wait(0.3)
    return True


async def _says_rejected(visit: Visit) -> bool:
    # Only a page that says little else: a dashboard may well list failed logins.
    text = await visit.measure("() => document.body?.innerText.slice(0, 1000) ?? ''")
    return len(text) < 500 and says("login_failed", text)


def _username_field(page: Page) -> Control | None:
    texts = [control for control in page.controls if control.role == "textbox"]
    if not page.password_fields:
        return next((c for c in texts if says("login_name", c.purpose)), None)
    password = page.password_fields[0]
    before = [c for c in texts[: texts.index(password)] if c.form == password.form or not password.form]
    return before[-1] if before else None


def _submit_button(page: Page, form: str) -> Control | None:
    buttons = [c for c in page.controls if c.role == "button" and form in ("", c.form)]
    named = [
        c for c in buttons if (says("log_in", c.name) or says("go_on", c.name)) and not says("other_way_in", c.name)
    ]
    return min(named, key=lambda button: not button.submits, default=None)


async def _submit(visit: Visit, field: Control) -> Step:
    if button := _submit_button(visit.page, field.form):
        return await _act(visit, "click", button)
    return await _act(visit, "press", field, "Enter")


async def _act(visit: Visit, kind: ActionKind, control: Control, value: str = "") -> Step:
    assert visit.lane.login_paths is not None
    visit.lane.login_paths.add(urlsplit(visit.page.url).path)
    target = await visit.locate(control)
    step = await visit.do(Action(kind=kind, target=target, value=value), control) if target else None
    if step is None or step.failure:
        raise NotLoaded(
            f"The login form at {visit.page.url} could not be operated ({control.describe()}). "
            "Use login.storage_state instead."
        )
    hidden = {"label": "password", "value": ""} if kind == "fill" and control.type == "password" else {}
    visit.login_steps.append(step.action.model_copy(update=hidden))
    return step
