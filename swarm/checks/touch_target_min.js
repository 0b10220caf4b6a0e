async ({ animationsDone, closest, component, cssPath, elementAt, elements, isOperable, isShown, nameOf, roleOf, within }, only) => {
  await animationsDone();
  const TARGET = "a[href],button,input,select,textarea,summary,[role=button],[role=link],[role=tab],[role=checkbox],[role=switch],[role=menuitem]";
  const FIELD = "select,textarea,input:not([type=button],[type=submit],[type=reset],[type=image])";
  const isInline = (element) => getComputedStyle(element).display === "inline";

  function inRunningText(element) {
    if (element.localName !== "a" || !isInline(element)) return false;
    let block = element.parentElement;
    while (block?.parentElement && isInline(block)) block = block.parentElement;
    const prose = (node) =>
      node.nodeType === Node.TEXT_NODE
        ? node.data
        : node.matches?.(TARGET) === false && isInline(node) ? [...node.childNodes].map(prose).join("") : "";
    // Separators between links, such as "|" or "›", do not make a sentence.
    return Boolean(block) && /\p{L}{2}/u.test([...block.childNodes].map(prose).join(""));
  }

  // An inline link is as large as what it holds; a label or a positioned pseudo-element takes taps too.
  function boxOf(element) {
    const own = element.getBoundingClientRect();
    const parts = [...element.querySelectorAll("*:not(option)"), ...(element.labels ?? [])].slice(0, 30).filter(isShown);
    const overlays = ["::before", "::after"]
      .map((part) => getComputedStyle(element, part))
      .filter((style) => style.content !== "none" && style.position === "absolute")
      .map((style) => {
        const [width, height] = [parseFloat(style.width), parseFloat(style.height)];
        return new DOMRect(own.x + (own.width - width) / 2, own.y + (own.height - height) / 2, width, height);
      });
    const narrowest = (box) => Math.min(box.width, box.height);
    return [...parts.map((part) => part.getBoundingClientRect()), ...overlays].reduce((best, box) => (narrowest(box) > narrowest(best) ? box : best), own);
  }

  // A combobox or a code editor keeps a sliver of an input for the caret. The box drawn around it takes the tap.
  function widgetAround(element) {
    const own = element.getBoundingClientRect();
    const isDrawn = ({ borderBottomWidth, backgroundColor, boxShadow }) => parseFloat(borderBottomWidth) > 0 || backgroundColor !== "rgba(0, 0, 0, 0)" || boxShadow !== "none";
    if (!element.matches("textarea,input:not([type=checkbox],[type=radio],[type=range],[type=file],[type=color])") || !element.matches(FIELD)) return null;
    if (isDrawn(getComputedStyle(element)) && own.width >= 12) return null;
    for (let at = element.parentElement, depth = 0; at && depth < 4; at = at.parentElement, depth++) {
      if (at.matches("body,form,td,fieldset") || [...at.querySelectorAll(FIELD)].filter(isOperable).length > 1) break;
      if (isDrawn(getComputedStyle(at))) return at;
    }
    return own.width < 12 ? element.parentElement : null;
  }

  // A parent that takes the tap may widen the target by any amount.
  const mayBeWidened = (element) => Boolean(element.parentElement?.closest(`${TARGET},[onclick]`));

  function isOutOfReach(element, box) {
    if (!element.checkVisibility({ opacityProperty: true })) return true;
    const hit = elementAt(box.x + box.width / 2, box.y + box.height / 2);
    return hit ? ![element, ...(element.labels ?? [])].some((part) => within(hit, part) || within(part, hit)) : false;
  }

  const found = [];
  for (const element of only ? [only] : elements()) {
    if (found.length >= 500) break;
    if (!element.matches(TARGET) || !isOperable(element) || inRunningText(element)) continue;
    const widget = widgetAround(element);
    const box = widget?.getBoundingClientRect() ?? boxOf(element);
    const [width, height] = [Math.round(box.width), Math.round(box.height)];
    if ((width >= 44 && height >= 44) || mayBeWidened(element) || (!only && isOutOfReach(element, box))) continue;
    const isText = element.localName === "a" && /[\p{L}\p{N}]/u.test(element.innerText);
    found.push({
      width,
      height,
      is_icon: width < 44 && height < 44 && !isText && !element.matches(FIELD),
      role: roleOf(element),
      name: nameOf(element),
      region: closest(element, "nav,header,footer,aside,table,form,dialog")?.localName ?? "page",
      component: component(element),
      element: cssPath(element),
      surface: cssPath(widget ?? element),
    });
  }
  return found;
};
