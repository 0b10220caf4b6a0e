"""Checking a plainly worded claim. It holds, it does not, or it cannot be told; the three are never mixed."""

import json
import re
import time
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
from swarm.browser.visit import Visit
from swarm.records.actions import RECORD_ROWS, Locator
from swarm.records.assertions import Assertion, Matcher
from swarm.records.base import Record

# Each text node too, as an icon font's letters run into the word beside them.
_TEXTS = """(all, rows) => all.flatMap(e => [e.innerText ?? e.textContent, e.localName === "input" ? e.value : "",
  ...[...e.childNodes].filter(node => node.nodeType === 3).map(node => node.data)]
  .map(text => [text, rows && e.closest(rows)?.innerText || ""]))"""
_VALUE = """e => ({value: e.matches("input,select,textarea") ? e.value : null, text: e.innerText,
  secret: e.type === "password", label: e.selectedOptions?.[0]?.label,
  options: [...e.options ?? []].map(option => [option.label, option.value])})"""
_PATIENCE_WITH_LOADING = 4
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
    give_up = time.monotonic() + (claim.seconds or patience)
    while True:
        verdict = await _look(visit, claim)
        if verdict.holds and (claim.negated or (claim.kind, claim.expected) == ("count", "0")):
            return await _once_arrived(visit, claim, patience)
        if verdict.holds or time.monotonic() >= give_up:
            return verdict
        await visit.wait(0.1)


async def _once_arrived(visit: Visit, claim: Claim, patience: float) -> Verdict:
    give_up = visit.lane.clock.now() + patience * _PATIENCE_WITH_LOADING
    # A request may be meant to stay open, so it is waited for and no more.
    while ((why := await why_not_arrived(visit)) or awaits_answers(visit)) and visit.lane.clock.now() < give_up:
        await visit.wait(0.1)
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
    if assertion.locator and claim.target and assertion.matcher not in ("to_have_text", "to_have_count"):
        return assertion.model_copy(update={"locator": await in_its_row(visit, assertion.locator, claim.target)})
    if not assertion.text or assertion.is_pattern or assertion.frames:
        return assertion
    whole = assertion.model_copy(update={"text": _whole_words(assertion.text), "is_pattern": True})
    page = visit.tab.main_frame
    # In the markup, the words may run into their neighbours.
    return assertion if await _texts(page, assertion) and not await _texts(page, whole) else whole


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
    absent = Assertion(matcher="to_be_visible", text=target.name, row=target.row, within=area)
    if target.noun in ("", "text") and target.nth is None:
        whole = _whole_words(target.name)
        # The markup may have no space between two cells, and may have curly apostrophes.
        for sought in (absent, absent.model_copy(update={"text": _spaced(target.name, "*"), "is_pattern": True})):
            for frame in frames_of(visit):
                texts = await _texts(frame, sought)
                for text, row in texts:
                    if re.search(whole, text, re.I) and re.search(_whole_words(target.row), row, re.I):
                        found = sought.model_copy(update={"frames": await frame_path(frame)})
                        return True, f'the page shows "{" ".join(text.split())[:200]}"', found
                if texts:
                    absent = absent.model_copy(update={"text": whole, "is_pattern": True})
    matches = await find_all(visit, target)
    # A field's `name` attribute finds it for typing, but is nothing that a person sees.
    matches = [match for match in matches if target.noun or match.rank < 3]
    if len(matches) > max(target.nth or 0, 0):
        element = await located(visit, matches[target.nth or 0], target)
        return True, f"the page shows {element.label}", Assertion(matcher="to_be_visible", locator=element.locator)
    if target.noun not in ("", "text") or target.nth is not None or (not target.noun and is_surely_css(target.name)):
        absent = Assertion(matcher="to_be_visible", locator=guessed(target).model_copy(update={"within": area}))
    if matches:
        return False, f"the page has only {len(matches)} of {target.describe()}", absent
    return False, f'the page shows no {target.noun or "text"} "{target.name}"', absent


async def _texts(frame: pw.Frame, sought: Assertion) -> list[tuple[str, str]]:
    """The visible texts that Playwright finds, each with that of its row."""
    area = frame.locator(f"css={sought.within}") if sought.within else frame
    root = area.locator(RECORD_ROWS).filter(has_text=sought.row) if sought.row else area
    found = root.get_by_text(re.compile(sought.text, re.I) if sought.is_pattern else sought.text).filter(visible=True)
    try:
        return [(text, row) for text, row in await found.evaluate_all(_TEXTS, sought.row and RECORD_ROWS)]
    except pw.Error:
        # Frames come and go. The page itself must be readable, or nothing is known.
        if frame.parent_frame:
            return []
        raise


async def _of_value(visit: Visit, claim: Claim, found: Found) -> tuple[bool, str, Assertion]:
    held = await resolve(visit.tab, found.locator).evaluate(_VALUE, timeout=READ_TIMEOUT_MS)
    if held["value"] is None:
        if found.control and found.control.role == "combobox":
            raise Unresolved(f"{found.label} is not a field with a value")
        shown = " ".join((held["text"] or "").split())
        true, assertion = _compared("to_have_text", claim, shown)
        return true, f'{found.label} shows "{shown[:200]}"', assertion.model_copy(update={"locator": found.locator})
    if held["options"] and not claim.exact and claim.target and claim.target.noun == "dropdown":
        # A list contains what it offers, whichever is chosen.
        offered = ", ".join(f'"{label}"' for label, _ in held["options"])
        true, assertion = _compared("to_have_text", claim, offered)
        return true, f"{found.label} offers {offered[:200]}", assertion.model_copy(update={"locator": found.locator})
    # People name an option by its label, and Playwright by its value.
    shown = held["label"] if held["label"] and claim.expected != held["value"] else held["value"]
    true, assertion = _compared("to_have_value", claim, shown)
    named = [value for label, value in held["options"] if _compared("to_have_value", claim, label)[0]]
    if named:
        assertion = Assertion(matcher="to_have_value", expected=held["value"] if true else named[0])
    seen = f'{found.label} holds "{"***" if held["secret"] and shown else shown}"'
    return true, seen, assertion.model_copy(update={"locator": found.locator})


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
