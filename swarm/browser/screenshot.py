"""A finding's picture."""

import playwright.async_api as pw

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


async def take_screenshot(tab: pw.Page, element: str, secrets: tuple[str, ...], png: bool = False) -> bytes:
    """The viewport, scrolled to `element` and with it outlined. Text that holds a secret is covered."""
    scroll = await tab.locator(f"css={element or 'html'}").evaluate_all(_OUTLINE, bool(element))
    # A mask changes the DOM, so there is none unless it is needed.
    mask = [found for secret in secrets if await (found := tab.get_by_text(secret)).count()]
    fields = tab.locator("input:not([type=password]), textarea")
    values = await fields.evaluate_all("all => all.map(field => field.value)") if secrets else []
    mask += [fields.nth(number) for number, value in enumerate(values) if any(s in value for s in secrets)]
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
