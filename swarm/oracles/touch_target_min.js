async ({ animationsDone, closest, component, cssPath, elementAt, elements, isOperable, isShown, nameOf, roleOf, within }) => {
  await animationsDone();
  const TARGET = "a[href],button,input,select,textarea,summary,[role=button],[role=link],[role=tab],[role=checkbox],[role=switch],[role=menuitem]";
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

  // An inline link is as large as what it holds, and a field's label is part of its target.
  function boxOf(element) {
    const boxes = [element, ...element.querySelectorAll("*:not(option)"), ...(element.labels ?? [])]
      .slice(0, 30)
      .filter(isShown)
      .map((part) => part.getBoundingClientRect());
    return boxes.reduce((best, box) => (Math.min(box.width, box.height) > Math.min(best.width, best.height) ? box : best));
  }

  // A positioned pseudo-element, or a parent that takes the tap, may widen the target by any amount.
  const mayBeWidened = (element) =>
    ["::before", "::after"].some((part) => {
      const style = getComputedStyle(element, part);
      return style.content !== "none" && style.position === "absolute" && parseFloat(style.width) >= 44 && parseFloat(style.height) >= 44;
    }) || Boolean(element.parentElement?.closest(`${TARGET},[onclick]`));

  function isOutOfReach(element, box) {
    if (!element.checkVisibility({ opacityProperty: true })) return true;
    const hit = elementAt(box.x + box.width / 2, box.y + box.height / 2);
    return hit ? ![element, ...(element.labels ?? [])].some((part) => within(hit, part) || within(part, hit)) : false;
  }

  const found = [];
  for (const element of elements()) {
    if (found.length >= 500) break;
    if (!element.matches(TARGET) || !isOperable(element) || inRunningText(element)) continue;
    const box = boxOf(element);
    const [width, height] = [Math.round(box.width), Math.round(box.height)];
    if ((width >= 44 && height >= 44) || mayBeWidened(element) || isOutOfReach(element, box)) continue;
    const isText = element.localName === "a" && /[\p{L}\p{N}]/u.test(element.innerText);
    found.push({
      width,
      height,
      is_icon: width < 44 && height < 44 && !isText && !element.matches("[type=checkbox],[type=radio]"),
      role: roleOf(element),
      name: nameOf(element),
      region: closest(element, "nav,header,footer,aside,table,form,dialog")?.localName ?? "page",
      component: component(element),
      element: cssPath(element),
    });
  }
  return found;
};
