"""A finding's picture."""

import functools
import json
import re

import playwright.async_api as pw

from swarm.records.actions import INTO_FRAME
from swarm.records.secrets import Masker
from swarm.records.text import well_formed
from swarm.records.tokens import tokens_in_state

# An animation draws the outline without changing the DOM, so neither the app nor its CSP notices.
_OUTLINE = """([element], wanted) => {
  const scroll = [scrollX, scrollY];
  if (!wanted || !element) return scroll;
  element.scrollIntoView({block: "center", behavior: "instant"});
  const outline = {outline: "3px solid #e11d48", outlineOffset: "1px"};
  element.animate([outline, outline], {duration: 60000, id: "swarm-outline"});
  return scroll;
}"""
_RESTORE = """([left, top]) => {
  for (const animation of document.getAnimations()) if (animation.id === "swarm-outline") animation.cancel();
  scrollTo({left, top, behavior: "instant"});
}"""
_TEXT = """() => {
  const inShadows = (root) => [...root.querySelectorAll("*")].filter((each) => each.shadowRoot)
    .flatMap(({ shadowRoot }) => [shadowRoot.textContent, ...inShadows(shadowRoot)]);
  return [document.body?.innerText ?? "", ...inShadows(document)].join("\\n");
}"""
_VALUES = "all => JSON.stringify(all.map(field => field.value))"
# One locator covers so many texts.
_TEXTS_AT_ONCE = 200


async def take_screenshot(tab: pw.Page, element: str, secrets: tuple[str, ...], png: bool = False) -> bytes:
    """The viewport, scrolled to `element` and with it outlined. Text that holds a secret is covered."""
    scroll = await tab.locator(f"css={element.partition(INTO_FRAME)[0] or 'html'}").evaluate_all(
        _OUTLINE, bool(element)
    )
    mask = await _showing_secrets(tab, secrets)
    try:
        # The default for `caret` injects a style, which a strict CSP would log as the app's error.
        return await tab.screenshot(
            type="png" if png else "jpeg",
            quality=None if png else 60,
            scale="css",
            caret="initial",
            mask=mask,
            timeout=5000,
        )
    finally:
        await tab.evaluate(_RESTORE, scroll)


@functools.lru_cache(maxsize=4)
def _masker(secrets: tuple[str, ...]) -> Masker:
    return Masker(secrets)


async def _showing_secrets(tab: pw.Page, secrets: tuple[str, ...]) -> list[pw.Locator]:
    """A mask changes the DOM, so there is none unless it is needed."""
    cookies = tokens_in_state({"cookies": await tab.context.cookies(), "origins": []})
    maskers = _masker(secrets), Masker(cookies)
    # A frame with no address has not loaded, and a lazy one never may: asking it would wait for ever.
    return [cover for frame in tab.frames if frame.url for cover in await _covers_in(frame, maskers)]


async def _covers_in(frame: pw.Frame, maskers: tuple[Masker, ...]) -> list[pw.Locator]:
    text = well_formed(await frame.evaluate(_TEXT))
    shown = sorted({text[start:stop] for masker in maskers for start, stop in masker.spans(text)})
    mask = [
        frame.get_by_text(re.compile("|".join(map(_pattern, shown[at : at + _TEXTS_AT_ONCE]))))
        for at in range(0, len(shown), _TEXTS_AT_ONCE)
    ]
    fields = frame.locator("input:not([type=password], [type=hidden]), textarea")
    values = enumerate(json.loads(await fields.evaluate_all(_VALUES)))
    return mask + [fields.nth(number) for number, value in values if any(m.spans(value) for m in maskers)]


def _pattern(shown: str) -> str:
    """It reads the same in JavaScript. A password that is a word does not cover the longer words that hold it."""
    literal = r"\s+".join(re.sub(r"[\\^$.*+?()[\]{}|/]", r"\\\g<0>", piece) for piece in shown.split())
    return rf"\b{literal}\b" if shown.isascii() and shown.isalpha() else literal or "$^"
