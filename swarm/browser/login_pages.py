"""Telling the screens of a login, and their fields and buttons, by structure first and by words second."""

from collections.abc import Callable, Collection
from urllib.parse import parse_qsl, unquote, urlsplit

from swarm.lexicon import is_word_for, says
from swarm.records.steps import Control, Page
from swarm.records.text import words

_CONTROLS_OF_A_PROMPT = 12
# Of a box for one digit, or for a whole code.
_CODE_LENGTHS = (1, 6, 8)


def is_about_login(page: Page) -> bool:
    parts = urlsplit(page.url)
    # A parameter may also choose the settings of the login.
    is_routed_there = routes_to_login(page.url) and not offers_logout(page)
    return says("log_in", unquote(parts.path), unquote(parts.fragment), page.heading) or is_routed_there


def routes_to_login(url: str) -> bool:
    """By a parameter, as `?page=login` does."""
    return any(is_word_for("log_in", value) for _, value in parse_qsl(urlsplit(url).query))


def is_login_page(page: Page) -> bool:
    """One password field among few others, on a page that calls itself a login. Or the screen before that."""
    if not (passwords := page.password_fields):
        return _asks_for_a_username(page)
    if len(passwords) != 1 or sum(field.is_text for field in page.fields(passwords[0].form)) > 3:
        return False
    return is_about_login(page)


def _asks_for_a_username(page: Page) -> bool:
    asked = [field for field in page.inputs if field.shown and field.widget == "text" and not field.read_only]
    if len(asked) != 1 or not _is_a_prompt(page) or not says("login_name", asked[0].key, asked[0].label):
        return False
    own = (c for c in _ways(page) if c.role == "button" and (c.form == asked[0].form or c.in_dialog))
    return any(is_word_for("log_in", button.name) for button in own) and not offers_logout(page)


def asks_for_code(page: Page) -> bool:
    """The second step of a login: a one-time code, and little else."""
    fields = [control for control in page.controls if control.is_text and not control.in_chrome]
    by_field = all(says("one_time_code", field.purpose) for field in fields)
    by_heading = says("one_time_code", page.heading) and len(page.controls) <= _CONTROLS_OF_A_PROMPT
    return bool(fields) and (by_field or by_heading)


def code_fields(page: Page, is_expected: bool) -> list[Control]:
    """One, or one for each digit. Where a code `is_expected`, fields of its length need no name."""
    typed = [c for c in _in_reach(page) if (c.is_text or c.role == "spinbutton") and not c.in_chrome]
    digits = [field for field in typed if field.max_length == 1]
    named = [field for field in typed if says("one_time_code", field.purpose)]
    fits = is_expected and _is_a_prompt(page) and all(field.max_length in _CODE_LENGTHS for field in typed)
    if asks_for_code(page) or fits or (named and page.password_fields):
        return digits if len(digits) >= 6 else (named or typed)[:1]
    return []


def consent_button(page: Page) -> Control | None:
    if not any(control.covered for control in page.controls):
        return None
    offered = [c for c in page.controls if c.in_dialog and not c.covered and says("consent", c.row)]
    return next((c for answer in ("decline", "agree") for c in offered if says(answer, c.name)), None)


def field_named(page: Page, name: str) -> Control | None:
    fields = (control for control in _in_reach(page) if control.is_field)
    return next((c for c in fields if words(name) in map(words, (c.name, c.field, c.placeholder))), None)


def username_field(page: Page, taken: Collection[str] = ()) -> Control | None:
    """`taken` are the refs of fields that are known to be for something else."""
    texts = [c for c in _in_reach(page) if c.role == "textbox" and c.ref not in taken]
    if page.password_fields:
        password = page.password_fields[0]
        before = texts[: texts.index(password)] if password in texts else []
        before = [c for c in before if c.form == password.form or not password.form]
        return next((c for c in reversed(before) if says("identity", c.purpose)), before[-1] if before else None)
    texts = [c for c in texts if not says("search", c.purpose) and not c.in_chrome]
    # A page that offers a login elsewhere may ask for an address for its newsletter.
    is_elsewhere = any(says("log_in", c.name) and c.form not in {f.form for f in texts} for c in _ways(page))
    if is_elsewhere and not (is_about_login(page) or any(c.in_dialog for c in texts)):
        return None
    named = next((c for c in texts if says("login_name", c.purpose)), None)
    return named or (texts[0] if len(texts) == 1 and _is_a_prompt(page) else None)


def submit_button(page: Page, field: Control) -> Control | None:
    buttons = [c for c in _in_reach(page) if c.role == "button" and field.form in ("", c.form)]
    named = [
        c for c in buttons if (says("log_in", c.name) or says("go_on", c.name)) and not says("other_way_in", c.name)
    ]
    # Enter does nothing in a form that is left to a script, and its only button needs no name.
    is_alone = field.form and len(buttons) == 1 and not says("other_way_in", buttons[0].name)
    return min(named, key=lambda button: not button.submits, default=buttons[0] if is_alone else None)


def continue_button(page: Page) -> Control | None:
    """On a page of the login that asks for nothing, as "You are signed in already" does."""
    if not (is_about_login(page) and _is_a_prompt(page)) or any(control.is_text for control in page.controls):
        return None
    return next((c for c in _ways(page) if says("go_on", c.name) and not says("other_way_in", c.name)), None)


def ways_in(page: Page, is_provider: Callable[[str], bool]) -> list[Control]:
    """What may lead to the login form, the likeliest first. `is_provider`: a URL is on another allowed host."""
    ways = [control for control in _ways(page) if not says("log_out", control.name)]
    signs: tuple[Callable[[Control], object], ...] = (
        lambda way: way.href and is_provider(way.href) and (_is_a_prompt(page) or says("log_in", way.name)),
        lambda way: says("log_in", way.name),
        lambda way: says("log_in", urlsplit(way.href).path) or says("sign_on", way.name, way.href, way.hints),
        lambda way: len(ways) == 1 and is_about_login(page),
    )
    return list({way.ref: way for sign in signs for way in ways if sign(way)}.values())


def methods_with_a_password(page: Page) -> list[Control]:
    """A login may show its fields only once the way of signing in has been chosen."""
    if not (is_about_login(page) or any(says("log_in", way.name) for way in _ways(page))) or offers_logout(page):
        return []
    choices = (c for c in _in_reach(page) if c.role in ("radio", "tab") and not (c.checked or c.chosen))
    return [c for c in choices if says("password", c.name) or says("login_name", c.name)]


def offers_logout(page: Page) -> bool:
    ways = [*((c.name, c.href) for c in page.controls), *((link.name, link.href) for link in page.links)]
    return any(says("log_out", name, urlsplit(href).path) for name, href in ways)


def _in_reach(page: Page) -> list[Control]:
    # A splash screen may cover the form itself for a moment, and actions wait for that.
    is_passing = bool(page.password_fields) and all(field.covered for field in page.password_fields)
    return [control for control in page.controls if is_passing or not control.covered]


def _ways(page: Page) -> list[Control]:
    return [control for control in _in_reach(page) if control.role in ("link", "button")]


def _is_a_prompt(page: Page) -> bool:
    return len(_in_reach(page)) <= _CONTROLS_OF_A_PROMPT
