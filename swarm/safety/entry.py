"""Signs on the start page that the swarm is not in the app, though the page has loaded."""

from swarm.browser.login_pages import asks_for_code, is_login_page, offers_logout
from swarm.gate.scope import READ_ONLY, THIRD_PARTY_WRITE
from swarm.lexicon import is_word_for, says
from swarm.records.run import Run
from swarm.records.saved_login import why_it_fails
from swarm.records.steps import Control, Page, Step
from swarm.records.urls import host_of, short_url

_REMEDIES = {
    READ_ONLY: "Run without --read-only: the app reads its data with requests that cannot be told from writes.",
    THIRD_PARTY_WRITE: "Add that host to allowed_hosts if it is the app's.",
}


def asks_for_login(page: Page, step: Step) -> bool:
    asked = [reply for reply in step.replies if reply.first_party and reply.by_script and not reply.refused]
    turned_away = [r for r in asked if r.status == 401 or (r.operation and says("not_logged_in", r.complaint))]
    queries = [reply for reply in asked if reply.operation]
    return is_login_page(page) or asks_for_code(page) or (bool(turned_away) and turned_away in (asked, queries))


def about_lapse(run: Run) -> str:
    """Why the login did not hold, as far as that can be told, and the remedy."""
    state, path = run.credentials.storage_state, run.settings.login.storage_state
    if not (state and path) or run.credentials.password:
        return "Check `login` in swarm.yaml; a token or cookie may have expired."
    cause = why_it_fails(state, run.url) or "The saved state may have expired, or its token may work only once."
    return f"{cause} Save it again with: swarm login {run.url} --save {path}"


def offer_to_log_in(page: Page) -> Control | None:
    """What only a visitor who is logged out is shown."""
    if offers_logout(page):
        return None
    return next((c for c in page.controls if not c.is_field and is_word_for("log_in", c.name)), None)


def why_no_data(step: Step) -> tuple[str, bool] | None:
    """If the gate refused all that the page's scripts asked for: why, and whether that was surely its data."""
    asked = [r for r in step.replies if r.by_script and (r.first_party or r.operation)]
    if not (step.page.withheld and asked) or not all(r.refused for r in [r for r in asked if r.operation] or asked):
        return None
    first = next(reply for reply in asked if reply.refused)
    request = f"{first.method} {short_url(first.url) if first.first_party else first.url}".partition("?")[0]
    remedy = _REMEDIES.get(first.refused, "Change that setting if the request is safe.")
    text = f"The start page got no data, because {request} was refused: {first.refused}. {remedy}"
    return text, bool(first.operation)


def is_walled(page: Page) -> bool:
    return bool(page.controls) and all(control.covered for control in page.controls)


def about_wall(page: Page) -> str:
    remedy = "save a browser state from behind it as login.storage_state"
    if hosts := [host_of(frame) for frame in page.frames_left_out if host_of(frame)]:
        return (
            f"{page.url} is covered by a frame from {hosts[0]}, such as a consent wall, which swarm may not use. "
            f"Add that host to allowed_hosts, or {remedy}."
        )
    return f"{page.url} is covered by something that swarm could not close. If it is a consent wall, {remedy}."
