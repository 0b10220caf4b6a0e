"""Checking a plainly worded claim. It holds, it does not, or it cannot be told; the three are never mixed."""

import json
import re
from collections.abc import AsyncIterator
from urllib.parse import unquote, urljoin, urlsplit

import playwright.async_api as pw

from swarm.browser.arrival import CONTENT, awaits_answers, why_not_arrived
from swarm.browser.observe import frame_path, resolve
from swarm.browser.plain import TICKED, Claim, Target, is_surely_css
from swarm.browser.plain_find import (
    Found,
    Missing,
    Unresolved,
    area_of,
    find_all,
    find_one,
    find_value,
    frames_of,
    guessed,
    in_its_row,
    located,
)
from swarm.browser.plain_steps import PATIENCE_SECONDS, READ_TIMEOUT_MS, is_at
from swarm.browser.plain_widgets import OFFER_CHOICES, field_at
from swarm.browser.scripts import HELPERS
from swarm.browser.visit import Visit
from swarm.records.actions import RECORD_ROWS, Locator
from swarm.records.assertions import Assertion, Matcher, shown_text
from swarm.records.base import Record
from swarm.records.content import Input

# Each text node too, as an icon font's letters run into the word beside them.
_TEXTS = """(all, rows) => all.flatMap(e => [e.innerText ?? e.textContent, e.localName === "input" ? e.value : "",
  ...[...e.childNodes].filter(node => node.nodeType === 3).map(node => node.data)]
  .map(text => [text, rows && e.closest(rows)?.innerText || ""]))"""
_VALUE = """e => ({value: e.matches("input,select,textarea") ? e.value : null, text: e.innerText,
  secret: e.type === "password", label: e.selectedOptions?.[0]?.label,
  options: [...e.options ?? []].map(option => [option.label, option.value])})"""
_PATIENCE_WITH_LOADING = 4
_DECORATION = r"[\s:*.…›»‹«→←]*"
_COUNTED = {
    # One cell across the whole table is the message that there are no rows.
    "row": ":is(tr:has(td), [role=row]:has([role=cell],[role=gridcell])):not(thead *, tfoot *)"
    ":not(:has(> [colspan]:only-child))",
    "item": f":is({RECORD_ROWS}):not(tr, [role=row])",
}
_LISTS = "table,ul,ol,[role=table],[role=grid],[role=list]"


class Verdict(Record):
    # None when it cannot be told, as when a name is ambiguous.
    holds: bool | None
    # What the page showed.
    seen: str
    # It passes on this page if the claim holds, and fails if not. A control that is missing gives none.
    assertion: Assertion | None = None


async def check_claim(visit: Visit, claim: Claim, patience: float = PATIENCE_SECONDS) -> Verdict:
    """Gives a claim that does not hold up to `patience` seconds to come true, as Playwright's assertions do."""
    async for _ in visit.looks(claim.seconds or patience):
        if (verdict := await _look(visit, claim)).holds:
            break
    is_of_absence = claim.negated or (claim.kind, claim.expected) == ("count", "0")
    return await _once_arrived(visit, claim, patience) if verdict.holds and is_of_absence else verdict


async def _once_arrived(visit: Visit, claim: Claim, patience: float) -> Verdict:
    # A request may be meant to stay open, so it is waited for and no more.
    async for _ in visit.looks(patience * _PATIENCE_WITH_LOADING):
        if not ((why := await why_not_arrived(visit)) or awaits_answers(visit)):
            break
    return Verdict(holds=None, seen=why) if why else await _look(visit, claim)


async def _look(visit: Visit, claim: Claim) -> Verdict:
    if not visit.tab.url.startswith(("http", "file")):
        return Verdict(holds=None, seen="no page is loaded")
    try:
        if claim.target is None:
            true, seen, assertion = await _of_page(visit, claim)
        elif claim.kind == "visible":
            true, seen, assertion = await _visible(visit, claim.target)
        elif claim.kind == "count":
            true, seen, assertion = await _of_count(visit, claim, claim.target)
        elif claim.kind == "before":
            true, seen, assertion = await _of_order(visit, claim, claim.target)
        elif claim.kind == "value":
            true, seen, assertion = await _of_value(visit, claim, await find_value(visit, claim.target))
        else:
            true, seen, assertion = await _of_control(visit, claim, claim.target)
    except Missing as why:
        # `"Total" is "5"` may be about text that is no field, so a missing field disproves nothing.
        is_open = claim.kind == "value" and claim.target and not (claim.target.noun or claim.target.row)
        return Verdict(holds=None if is_open or type(why) is not Missing else False, seen=str(why))
    except Unresolved as why:
        return Verdict(holds=None, seen=str(why))
    except pw.Error as error:
        return Verdict(holds=None, seen=error.message.partition("\n")[0])
    assertion = assertion.model_copy(update={"negated": claim.negated, "seconds": claim.seconds})
    return Verdict(holds=true != claim.negated, seen=seen, assertion=assertion)


async def as_stated(visit: Visit, claim: Claim, assertion: Assertion) -> Assertion:
    """For a test that is kept: no looser than the claim on a later page, which may say "Unsaved" for "Saved"."""
    locator, target = assertion.locator, claim.target
    if not (locator and target) or assertion.matcher in ("to_have_text", "to_have_count"):
        return assertion
    if locator.match == "part" and not locator.frames:
        whole = locator.but(value=_whole_words(locator.value), match="pattern")
        # In the markup, the words may run into their neighbours.
        runs_on = await _texts(visit, locator) and not await _texts(visit, whole)
        return assertion if runs_on else assertion.but(locator=whole)
    if claim.kind == "visible" and locator.match == "exact" and not await resolve(visit.tab, locator).count():
        return assertion.but(locator=_however_spelled(locator))
    return assertion.but(locator=await in_its_row(visit, locator, target))


def _however_spelled(absent: Locator) -> Locator:
    """Nothing has shown how the page spells it, and a test that looked for another spelling could never fail."""
    absent = absent.but(shown=True, nth=absent.nth or 0)
    if absent.by == "css":
        return absent
    return absent.but(value=f"^{_DECORATION}{_spaced(absent.value, '+')}{_DECORATION}$", match="pattern")


async def counted(visit: Visit, target: Target) -> Locator:
    """Finds all that a count is about. Raises Unresolved."""
    area = await area_of(visit, target)
    if target.noun in _COUNTED:
        holding = f":has-text({json.dumps(target.name, ensure_ascii=False)})" * bool(target.name)
        return Locator(by="css", value=f"{_COUNTED[target.noun]}{holding}:visible", within=area)
    if target.noun == "element":
        return Locator(by="css", value=f":is({target.name}):visible", within=area)
    # As the page spells it.
    name = next((match.name for match in await find_all(visit, target)), target.name)
    return guessed(target).model_copy(update={"value": name, "within": area})


async def _of_count(visit: Visit, claim: Claim, target: Target) -> tuple[bool, str, Assertion]:
    locator = await counted(visit, target)
    count = await resolve(visit.tab, locator).count()
    assertion = Assertion(matcher="to_have_count", locator=locator, expected=claim.expected)
    return count == int(claim.expected), f"the page has {count} of {target.describe()}", assertion


async def _of_order(visit: Visit, claim: Claim, target: Target) -> tuple[bool, str, Assertion]:
    """In the list that holds both, if one does: a message above it may name either."""
    area, names = await area_of(visit, target), (target.name, claim.expected)
    both = "".join(f":has-text({json.dumps(name, ensure_ascii=False)})" for name in names)
    locator = Locator(by="css", value=f":is({_LISTS}){both}:visible", within=area, nth=-1)
    if not await resolve(visit.tab, locator).count():
        locator = Locator(by="css", value=area or CONTENT, nth=-1)
    text = await resolve(visit.tab, locator).inner_text(timeout=READ_TIMEOUT_MS)
    first, second = map(_whole_words, names)
    pattern = rf"^(?:(?!{second})[\s\S])*{first}[\s\S]*{second}"
    true = bool(re.search(pattern, text, re.I))
    seen = '"{}" comes before "{}"'.format(*(names if true else names[::-1]))
    if absent := [name for name in names if not re.search(_whole_words(name), text, re.I)]:
        seen = f'the page shows no text "{absent[0]}"'
    return true, seen, Assertion(matcher="to_have_text", locator=locator, expected=pattern, is_pattern=True)


async def _of_page(visit: Visit, claim: Claim) -> tuple[bool, str, Assertion]:
    tab = visit.tab
    if claim.kind == "title":
        title = await tab.title()
        true, assertion = _compared("to_have_title", claim, title)
        return true, f'the title is "{title}"', assertion
    if claim.kind == "url":
        encoded = claim.expected.lower() not in tab.url.lower() and claim.expected.lower() in unquote(tab.url).lower()
        true = encoded or claim.expected.lower() in tab.url.lower()
        pattern = "".join(
            f"(?:{_literal(c)}|(?:%..)+)" if encoded and c != "/" else _literal(c) for c in claim.expected
        )
    else:
        wanted = urljoin(tab.url if claim.expected.startswith(("#", "?")) else visit.lane.gate.run.url, claim.expected)
        true = is_at(wanted, tab.url)
        # The host is left out, so that the assertion holds wherever the app is served.
        parts, asked = urlsplit(tab.url if true else wanted), urlsplit(wanted)
        pattern = r"^[^/]*\/\/[^/]*" + _literal(parts.path.rstrip("/")) + r"\/?(?=[?#]|$)"
        pattern += "".join(f"(?=.*[?&]{_literal(pair)})" for pair in parts.query.split("&") if asked.query)
        pattern += f".*#{_literal(parts.fragment)}$" if asked.fragment else ""
    return true, f"the URL is {tab.url}", Assertion(matcher="to_have_url", expected=pattern, is_pattern=True)


async def _visible(visit: Visit, target: Target) -> tuple[bool, str, Assertion]:
    area = await area_of(visit, target)
    absent = shown_text(target.name, row=target.row, within=area)
    if target.noun in ("", "text") and target.nth is None:
        whole = _whole_words(target.name)
        async for sought in _places_of_text(visit, absent):
            for text, row in await _texts(visit, sought):
                if re.search(whole, text, re.I) and re.search(_whole_words(target.row), row, re.I):
                    seen = f'the page shows "{" ".join(text.split())[:200]}"'
                    return True, seen, Assertion(matcher="to_be_visible", locator=sought)
                absent = absent.but(value=whole, match="pattern")
    matches = await find_all(visit, target)
    # A field's `name` attribute finds it for typing, but is nothing that a person sees.
    matches = [match for match in matches if target.noun or match.rank < 3]
    if len(matches) > max(target.nth or 0, 0):
        element = await located(visit, matches[target.nth or 0], target)
        return True, f"the page shows {element.label}", Assertion(matcher="to_be_visible", locator=element.locator)
    if not target.noun and is_surely_css(target.name):
        # It may be meant either way, as "#general" may.
        either = f"{target.name}, :text({json.dumps(target.name, ensure_ascii=False)})"
        absent = absent.but(by="css", value=either, match="exact", nth=target.nth or 0)
    elif target.noun not in ("", "text") or target.nth is not None:
        absent = guessed(target).but(within=area)
    assertion = Assertion(matcher="to_be_visible", locator=absent)
    if matches:
        return False, f"the page has only {len(matches)} of {target.describe()}", assertion
    return False, f'the page shows no {target.noun or "text"} "{target.name}"', assertion


async def _places_of_text(visit: Visit, text: Locator) -> AsyncIterator[Locator]:
    # A table's row comes first, so that a message which repeats its words cannot stand in for it later.
    kinds = [text.but(row_kind="table"), text] if text.row else [text]
    # The markup may have no space between two cells, and may have curly apostrophes.
    for sought in (*kinds, *(each.but(value=_spaced(text.value, "*"), match="pattern") for each in kinds)):
        for frame in frames_of(visit):
            try:
                yield sought.but(frames=await frame_path(frame))
            except pw.Error:
                continue


async def _texts(visit: Visit, sought: Locator) -> list[tuple[str, str]]:
    """The texts that Playwright finds, each with that of its row."""
    try:
        found = await resolve(visit.tab, sought.but(nth=None)).evaluate_all(_TEXTS, sought.row and RECORD_ROWS)
    except pw.Error:
        # Frames come and go. The page itself must be readable, or nothing is known.
        if sought.frames:
            return []
        raise
    return [(text, row) for text, row in found]


async def _of_value(visit: Visit, claim: Claim, found: Found) -> tuple[bool, str, Assertion]:
    held = await resolve(visit.tab, found.locator).evaluate(_VALUE, timeout=READ_TIMEOUT_MS)
    field = await field_at(visit, found.locator)
    if field and field.widget in OFFER_CHOICES and not held["options"] and held["value"] != field.text:
        return await _of_choice(visit, claim, found, field)
    if held["value"] is None:
        shown = " ".join((held["text"] or "").split())
        is_drawn = field and field.widget != "text" and shown != " ".join(field.text.split())
        if is_drawn or (found.control and found.control.role == "combobox"):
            raise Unresolved(f"{found.label} is not a field with a value")
        true, assertion = _compared("to_have_text", claim, shown)
        return true, f'{found.label} shows "{shown[:200]}"', assertion.but(locator=found.locator)
    if held["options"] and not claim.exact:
        offered = ", ".join(f'"{label}"' for label, _ in held["options"])
        true, assertion = _compared("to_have_text", claim, offered)
        if claim.target and claim.target.noun == "dropdown":
            # A list contains what it offers, whichever is chosen.
            return true, f"{found.label} offers {offered[:200]}", assertion.but(locator=found.locator)
        if true and claim.expected.lower() not in (held["label"] or "").lower():
            raise Unresolved(
                f'{found.label} offers "{claim.expected}", but it is not chosen, and "contains" may mean either. '
                f'Say: the "..." dropdown contains "{claim.expected}", or "..." is "{claim.expected}"'
            )
    # People name an option by its label, and Playwright by its value.
    shown = held["label"] if held["label"] and claim.expected != held["value"] else held["value"]
    true, assertion = _compared("to_have_value", claim, shown)
    named = [value for label, value in held["options"] if _compared("to_have_value", claim, label)[0]]
    if named:
        assertion = Assertion(matcher="to_have_value", expected=held["value"] if true else named[0])
    seen = f'{found.label} holds "{"***" if held["secret"] and shown else shown}"'
    return true, seen, assertion.but(locator=found.locator)


async def _of_choice(visit: Visit, claim: Claim, found: Found, field: Input) -> tuple[bool, str, Assertion]:
    """Of radio buttons, or of a list that shows what is chosen beside its input."""
    asks_for_offer = not claim.exact and claim.target and claim.target.noun == "dropdown"
    if not claim.expected or asks_for_offer or (field.widget == "radio" and claim.expected not in field.options):
        raise Unresolved(f'{found.label} can only be asked for what is chosen, as in: "{field.name}" is "..."')
    if field.widget == "radio":
        button = Locator.of_css(field.surface, field.options.index(claim.expected))
        assertion = Assertion(matcher="to_be_checked", locator=button)
    else:
        box = await resolve(visit.tab, found.locator).evaluate(f"e => {HELPERS}.cssPath({HELPERS}.boxOf(e))")
        words = _whole_words(claim.expected) if claim.exact else _literal(claim.expected)
        assertion = Assertion(
            matcher="to_have_text", locator=Locator(by="css", value=box), expected=words, is_pattern=True
        )
    true = any(_compared("to_have_text", claim, chosen)[0] for chosen in field.value)
    return true, f'{found.label} holds "{field.text}"', assertion


async def _of_control(visit: Visit, claim: Claim, target: Target) -> tuple[bool, str, Assertion]:
    found = await find_one(visit, target, TICKED if claim.kind == "checked" else ())
    element = resolve(visit.tab, found.locator)
    matcher: Matcher
    if claim.kind == "enabled":
        matcher, true = "to_be_enabled", await element.is_enabled(timeout=READ_TIMEOUT_MS)
    elif claim.kind == "checked":
        matcher, true = "to_be_checked", await element.is_checked(timeout=READ_TIMEOUT_MS)
    else:
        matcher, true = (
            "to_be_focused",
            await element.evaluate("e => e.getRootNode().activeElement === e", timeout=READ_TIMEOUT_MS),
        )
    return (
        true,
        f"{found.label} is {'' if true else 'not '}{claim.kind}",
        Assertion(matcher=matcher, locator=found.locator),
    )


def _compared(matcher: Matcher, claim: Claim, actual: str) -> tuple[bool, Assertion]:
    if claim.exact:
        return actual == claim.expected, Assertion(matcher=matcher, expected=claim.expected)
    assertion = Assertion(matcher=matcher, expected=_literal(claim.expected), is_pattern=True)
    return claim.expected.lower() in actual.lower(), assertion


def _whole_words(text: str) -> str:
    """So that "Saved" is not in "Unsaved", nor "1 item" in "11 items". Only Latin letters and digits have edges."""

    def edge(character: str) -> str:
        return "[0-9]" if character.isdigit() else "[a-z]" if character.isascii() and character.isalpha() else ""

    before, after = edge(text[:1]), edge(text[-1:])
    return (before and f"(?<!{before})") + _spaced(text, "+") + (after and f"(?!{after})")


def _spaced(text: str, repeats: str) -> str:
    return re.sub("['’]", "['’]", rf"\s{repeats}".join(map(_literal, text.split())))


def _literal(text: str) -> str:
    return re.sub(r"[\\^$.*+?()[\]{}|/]", r"\\\g<0>", text).replace("\n", r"\n")
