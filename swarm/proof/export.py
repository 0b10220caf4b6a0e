"""A verified finding as a pytest-playwright test that needs nothing of ours."""

import ast
import functools
import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

import jinja2

from swarm.browser.arrival import BUSY, CONTENT
from swarm.browser.scripts import SEED_SESSION_STORAGE
from swarm.checks.check import Snippet
from swarm.checks.registry import all_checks
from swarm.findings.ledger import Ledger
from swarm.proof.carried import reading_script, relations_source, repeating_script, totp_source
from swarm.proof.earlier import claim_of
from swarm.proof.export_calls import parts_of_test
from swarm.proof.typescript import expressions as typescript
from swarm.records.actions import (
    CODE,
    FORGET_VIEWS,
    PASSWORD,
    ROWS_OF_KIND,
    SCROLL,
    Action,
    Locator,
    Plan,
    names_typed,
    sample_file,
)
from swarm.records.assertions import Assertion
from swarm.records.claims import Claim, Reading
from swarm.records.events import Replayed, Sighted
from swarm.records.findings import Violation
from swarm.records.secrets import MASK
from swarm.records.settings import Account, Login
from swarm.records.text import MADE_UP
from swarm.records.urls import host_of, short_url

_CLICKS = {"mouse": "click()", "touch": "tap()", "keyboard": "press('Enter')"}
_PAGE_STEPS = {
    "back": "page.go_back()",
    "reload": "page.reload()",
    "wait_for_loading": "settle(page)",
    "switch_account": "switch_account(page, settle)",
    "restore_login": "restore_login(page, kept)",
    "keep_write": "keep_write(page, write)",
    "repeat_write": "repeat_write(page, write)",
}
_LITERAL = re.compile(r"'(?:[^'\\\n]|\\.)*'|\"(?:[^\"\\\n]|\\.)*\"")
_ROTATE = "page.set_viewport_size({'width': page.viewport_size['height'], 'height': page.viewport_size['width']})"


def holds_secret(replay: Replayed) -> bool:
    """Steps in which a secret was masked cannot be repeated."""
    asserted = replay.violation.model_dump_json(include={"asserted"}) if replay.violation else ""
    return MASK in asserted or any(
        MASK
        in action.model_dump_json(include={"value": True, "target": True, "parts": True, "call": {"body", "headers"}})
        for action in replay.plan
    )


def exported(ledger: Ledger, fingerprint: str) -> str | None:
    cause = ledger.causes.get(fingerprint)
    if not (cause and cause.verified) or holds_secret(cause.proven()[1]) or cause.proven()[0].is_only_a_difference:
        return None
    if cause.proven()[0].is_of_calls:
        return code_template("calls_test.py.j2").render(parts_of_test(*cause.proven()))
    is_native = ledger.survey.surface == "native"
    login = Login() if is_native else ledger.started.login_settings
    return export_test(*cause.proven(), ledger.started.url, login, is_native)


def export_test(sighting: Sighted, replay: Replayed, target: str, login: Login, is_native: bool = False) -> str:
    """Every text from a page enters the code as a Python literal, and nowhere else."""
    violation = replay.violation or sighting.violation
    names = {mark: f"NAME_{number}" for number, mark in enumerate(names_typed(replay.plan), 1)}
    writer = Writer(target, names, login.accounts)
    claim = claim_of(sighting.invariant, violation, len(replay.plan))
    login_steps = [line for each in replay.login for line in writer.lines(each, _login_value(each, login))]
    if place := sighting.conditions.account:
        accounts = login.accounts
        login = login.model_copy(update={"accounts": (accounts[place], *accounts[:place], *accounts[place + 1 :])})
    return code_template("test.py.j2").render(
        _of_a_claim(writer, replay.plan, claim, violation)
        if claim or violation.rule
        else _of_a_check(writer, replay.plan, sighting.invariant, violation),
        is_native=is_native,
        sighting=sighting,
        device=sighting.conditions.device,
        summary=violation.summary,
        kinds={each.fault or each.kind for action in replay.plan for each in (action, *action.parts)},
        makes_trouble=any(action.fault or action.kind == "double_click" for action in replay.plan),
        forget_views=FORGET_VIEWS * any(action.fresh for action in replay.plan),
        names={name: mark[:3] for mark, name in writer.names.items()},
        login=login.without_values(),
        login_steps=login_steps,
        asks_for_more=any(account.totp_env or account.fields for account in login.accounts),
        # A journey says itself who is logged in.
        logs_in_first=not (violation.rule and violation.rule.kind != "check"),
        repeating_script=repeating_script(),
        totp_source=totp_source() * any(each.label.startswith(CODE) for each in replay.login),
        seed_session_storage=SEED_SESSION_STORAGE,
    )


def _of_a_check(writer: "Writer", plan: Plan, invariant: str, violation: Violation) -> dict[str, Any]:
    check = all_checks()[invariant]
    snippet = Snippet(*map(writer.code, check.snippet(violation)))
    steps = []
    for number, action in enumerate(plan, 1):
        may_be_refused = check.fixed_by_refusing and number >= len(plan) - violation.span
        steps.append(writer.lines(action, may_be_refused=may_be_refused))
    for hook, position in ((snippet.before_last, -1), (snippet.before, max(-violation.span - 1, -len(steps)))):
        if hook:
            steps[position] = hook.splitlines() + steps[position]
    return {
        "snippet": snippet,
        "uses_re": any("re." in code for code in snippet),
        "lingers": check.lasting,
        "arrival": {"content": CONTENT, "busy": BUSY, "is_needed": not check.fixed_by_refusing},
        "target": violation.target and writer.locator(violation.target),
        "steps": [line for lines in steps for line in lines],
        "is_a_claim": False,
    }


def _of_a_claim(writer: "Writer", plan: Plan, claim: Claim | None, violation: Violation) -> dict[str, Any]:
    """The recorded steps with each reading in its place, and the relation that the experiment judged by."""
    compared = claim.arguments if claim else ()
    readings = {
        each: f"{each.what}_{n}"
        for n, each in enumerate(dict.fromkeys(a for a in compared if isinstance(a, Reading) and a.what != "pages"), 1)
    }
    lines, has_switched = [], bool(violation.rule and violation.rule.kind != "check")
    for number, action in enumerate(plan, 1):
        has_switched |= action.kind in ("switch_account", "log_in")
        taken = writer.lines(action, may_be_refused=has_switched)
        lines += taken + ["settle(page)"] * (taken[-1] != "settle(page)" and not action.only_waits)
        if re.search(r"\d", short_url(action.led_to)) and any(later.kind == "goto" for later in plan[number:]):
            # On a fresh database the record has another id.
            lines += ["ids = {}"] * (not writer.moves_ids) + [
                f"ids |= moved_ids({writer.text('//app' + short_url(action.led_to))}, page.url)"
            ]
            writer.moves_ids = True
        for reading in (each for each in readings if each.after == number):
            column = f", {reading.column}" * (reading.what == "column")
            lines += [
                "page.wait_for_timeout(1000)",
                f"{readings[reading]} = read({writer.locator(reading.target)}, {reading.what!r}{column})",
            ]
    arguments = [
        readings.get(each, "*pages") if isinstance(each, Reading) else f"[{', '.join(map(writer.text, each))}]"
        for each in compared
    ]
    relations = [claim.relation] if claim and not claim.source else []
    imports, carried = relations_source([*relations, *["moved_ids", "with_ids"] * writer.moves_ids])
    if claim:
        assertion = f"assert {claim.relation}({', '.join(arguments)})"
        carried = f"{carried}\n\n\n{claim.source}".strip()
    elif violation.asserted:
        assertion = writer.assertion(violation.asserted, "FINDING")
        imports = [*dict.fromkeys([*imports, "import re", "from playwright.sync_api import expect"])]
    else:
        assertion = "assert page.reload().ok"
    return {
        "snippet": Snippet(assertion, imports="\n".join(imports)),
        "uses_re": False,
        "lingers": False,
        "target": None,
        "steps": lines,
        "carried": carried,
        "is_a_claim": True,
        "reading_script": reading_script(),
        "turning": {"turn_page", "find_row", "walk_pages"},
    }


def code_typed(action: Action) -> str:
    """What a step of the login types of the variable `code`."""
    place = action.label.removeprefix(CODE)
    return f"code[{int(place)}]" if place else "code"


def _login_value(action: Action, login: Login) -> str | None:
    if action.label == PASSWORD:
        return "os.environ[password_env]"
    if action.label.startswith(CODE):
        return code_typed(action)
    if action.kind not in ("fill", "select") or not login.accounts:
        return None
    if action.value in (account.username for account in login.accounts):
        return "username"
    # A field that only some accounts have keeps its value.
    common = [name for name in login.accounts[0].fields if all(name in each.fields for each in login.accounts)]
    return next((f"fields[{n!r}]" for n in common for each in login.accounts if each.fields[n] == action.value), None)


def _account(account: Account) -> str:
    # A username is masked when it is the password too, as in admin / admin.
    username = f"os.environ[{account.password_env!r}]" if account.username == MASK else repr(account.username)
    more = f", {account.totp_env!r}, {account.fields!r}" * bool(account.totp_env or account.fields)
    return f"{username}, {account.password_env!r}{more}"


@functools.cache
def code_template(name: str, package: str = "swarm.proof", folder: str = ".") -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(package, folder), jinja2.PackageLoader("swarm.proof", ".")]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(literal=typescript.string if name.endswith(".ts.j2") else repr, account=_account)
    return environment.get_template(name)


class Writer:
    def __init__(self, target: str, names: dict[str, str], accounts: Sequence[Account] = ()) -> None:
        self._target, self.names, self._accounts = target, names, accounts
        # From here on, addresses may hold the id of a record that the test has made.
        self.moves_ids = False

    def lines(self, action: Action, value: str | None = None, may_be_refused: bool = False) -> list[str]:
        if action.kind == "fill_form":
            parts = [line for part in action.parts for line in self._part(part)]
            return parts + ["settle(page)"] * (action.wrote or action.fetched or not parts)
        lines = [self._statement(action, value or self.text(action.value), may_be_refused)]
        if action.fresh:
            lines[:0] = ["page.evaluate(FORGET_VIEWS)", *["page.goto('about:blank')"] * ("#" in action.value)]
        if action.opens_tab:
            lines = ["with page.expect_popup() as popup:", f"    {lines[0]}", "page = popup.value"]
        if action.dialog == "accept":
            lines.insert(0, "page.once('dialog', lambda dialog: dialog.accept(dialog.default_value or 'sample'))")
        if action.kind == "log_out":
            lines.insert(0, "kept = page.context.cookies(), page.evaluate('[{...localStorage}, {...sessionStorage}]')")
        if trouble := action.fault or (action.kind == "double_click" and "slow"):
            return [f"with network(page, settle, {trouble!r}) as answers:", *(f"    {line}" for line in lines)]
        # The next control may not wait for a save that is still under way.
        return lines + ["settle(page)"] * (
            action.wrote or action.fetched or action.kind in ("back", "log_out", "reload")
        )

    def _part(self, part: Action) -> list[str]:
        if part.target and part.kind == "double_click":
            return [f"{self.locator(part.target)}.dblclick()"]
        if part.target and part.kind in ("check", "uncheck"):
            box = self.locator(part.target)
            return [f"if {'not ' * (part.kind == 'check')}{box}.is_checked(): {box}.press('Space')"]
        return self.lines(part)

    def code(self, code: str) -> str:
        """A check's code, with the made-up names in its literals replaced by the test's own."""

        def renamed(literal: re.Match[str]) -> str:
            return self.text(ast.literal_eval(literal[0])) if MADE_UP.search(literal[0]) else literal[0]

        return _LITERAL.sub(renamed, code)

    def _statement(self, action: Action, value: str, may_be_refused: bool) -> str:
        if action.target and action.kind == "double_click":
            return f"click_twice({self.locator(action.target)})"
        if action.target and action.kind in ("turn_page", "find_row", "walk_pages"):
            given = [self.locator(action.target), "settle", *[value] * bool(action.value), repr(action.label)]
            return f"{'pages = ' * (action.kind == 'walk_pages')}{action.kind}({', '.join(given)})"
        if action.target:
            return f"{self.locator(action.target)}.{self._call(action, value)}"
        match action.kind:
            case "goto":
                on_target = host_of(action.value) == host_of(self._target) and not urlsplit(
                    action.value
                ).path.startswith("//")
                address = self.text(short_url(action.value)) if on_target else value
                address = f"with_ids({address}, ids)" if self.moves_ids else address
                return f"page.goto({address})" if may_be_refused else f"go_to(page, {address})"
            case "type":
                return f"page.keyboard.insert_text({value})"
            case "tab_through":
                return f"for key in ['Tab'] * {int(action.value)} + ['Escape', 'Tab']: page.keyboard.press(key)"
            case "press":
                return f"page.keyboard.press({value})"
            case "wait":
                return f"page.wait_for_timeout({float(action.value) * 1000:.0f})"
            case "log_in":
                return f"log_in_anew(page, settle, {_account(self._accounts[int(action.value)])})"
            case "hold_write":
                return f"write = hold_write(page, {value})"
            case "rotate":
                return _ROTATE
            case "heighten":
                size = f"{{'width': page.viewport_size['width'], 'height': {int(action.value)}}}"
                return f"page.set_viewport_size({size})"
        return _PAGE_STEPS[action.kind]

    def _call(self, action: Action, value: str) -> str:
        match action.kind:
            case "fill":
                return f"fill({value})"
            case "select" if action.choices is None and not action.value:
                return "select_option(value='', force=True)"
            case "select" if action.choices is not None:
                return f"select_option(label=[{', '.join(map(self.text, action.choices))}], force=True)"
            case "hover":
                return "hover()"
            case "follow":
                return "dispatch_event('click')"
            case "scroll":
                return f"evaluate({SCROLL!r}, {float(action.value)})"
            case "drag" if action.onto:
                return f"drag_to({self.locator(action.onto)}, steps=8, target_position={{'x': 20, 'y': 2}})"
            case "select":
                return f"select_option(label={value})"
            case "press":
                return f"press({value})"
            case "upload":
                return f"set_input_files({sample_file(action.value)!r})"
            case "check" | "uncheck":
                return f"{action.kind}()"
        return _CLICKS[action.via]

    def assertion(self, assertion: Assertion, message: str = "") -> str:
        """`message` is code."""

        subject = self.locator(assertion.locator) if assertion.locator else "page"
        expected = self._text_or_pattern(assertion.expected, assertion.is_pattern)
        arguments = [expected] * assertion.matcher.startswith("to_have_")
        if assertion.matcher == "to_have_count":
            arguments = [str(int(assertion.expected))]
        arguments += ["use_inner_text=True"] * (assertion.matcher == "to_have_text")
        arguments += [f"timeout={assertion.seconds * 1000:.0f}"] if assertion.seconds else []
        subject = ", ".join(filter(None, (subject, message)))
        return f"expect({subject}).{'not_' * assertion.negated}{assertion.matcher}({', '.join(arguments)})"

    def locator(self, locator: Locator) -> str:
        parts = ["page", *(f"locator({frame!r}).content_frame" for frame in locator.frames)]
        if locator.within:
            parts.append(f"locator({locator.within!r})")
        if locator.row:
            parts.append(f"locator({ROWS_OF_KIND[locator.row_kind]!r}).filter(has_text={self.text(locator.row)})")
        name = self._text_or_pattern(locator.value, locator.match == "pattern")
        exact = ", exact=True" * (locator.match == "exact")
        match locator.by:
            case "role":
                parts.append(f"get_by_role({locator.role!r}, name={name}{exact})")
            case "testid":
                parts.append(f"get_by_test_id({name})")
            case "css":
                parts.append(f"locator({name})")
            case _:
                parts.append(f"get_by_{locator.by}({name}{exact})")
        if locator.shown:
            parts.append("filter(visible=True)")
        if locator.nth is not None:
            parts.append("first" if locator.shown and not locator.nth else f"nth({locator.nth})")
        return ".".join(parts)

    def _text_or_pattern(self, text: str, is_pattern: bool) -> str:
        return f"re.compile({self.text(text)}, re.I)" if is_pattern else self.text(text)

    def text(self, text: str) -> str:
        if len(text) > 200 and (repeated := re.fullmatch(r"(.{1,20}?)\1{9,}.{0,20}", text, re.DOTALL)):
            unit = repeated[1]
            if text == (unit * len(text))[: len(text)]:
                return f"({unit!r} * {len(text) // len(unit) + 1})[:{len(text)}]"
        pieces = re.split(f"({MADE_UP.pattern}|swm[a-p]{{2,7}})", text)
        return " + ".join(self._name(piece) or repr(piece) for piece in pieces if piece) or "''"

    def _name(self, piece: str) -> str:
        """An app may have cut a name short."""
        whole = next((mark for mark in self.names if piece.startswith("swm") and mark.startswith(piece)), piece)
        return self.names.get(piece) or (f"{self.names[whole]}[:{len(piece)}]" if whole != piece else "")
