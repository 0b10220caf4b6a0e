async ({ animationsDone, component, cssPath, elements, isShown, parentOf }) => {
  const root = document.documentElement;
  // A few pixels come from rounding and cannot be scrolled to any effect.
  const overflows = () => root.scrollWidth > root.clientWidth + 4;
  if (!document.body || !overflows()) return null;
  await animationsDone();
  const clips = (element) => getComputedStyle(element).overflowX !== "visible";
  if (!overflows() || [root, document.body].some((e) => /hidden|clip/.test(getComputedStyle(e).overflowX))) return null;

  function isContained(element) {
    for (let at = element; at && at !== document.body; at = parentOf(at)) {
      if (getComputedStyle(at).position === "fixed" || (at !== element && clips(at))) return true;
    }
    return false;
  }
  const reach = (element, right) => {
    const box = element.getBoundingClientRect();
    return Math.round(Math.max(right(box) + scrollX, root.clientWidth - box.left - scrollX));
  };
  const candidates = elements(document.body).filter((element) => isShown(element) && !isContained(element));
  // The outermost box that sticks out; failing that, the innermost whose text does.
  const culprit =
    candidates.find((element) => reach(element, (box) => box.right) > root.clientWidth + 4) ??
    candidates.findLast((element) => !clips(element) && reach(element, (box) => box.left + element.scrollWidth) > root.clientWidth + 4) ??
    document.body;
  const longest_word = (culprit.innerText ?? "").split(/\s/).reduce((most, word) => Math.max(most, word.length), 0);
  return { longest_word, width: root.scrollWidth, screen: root.clientWidth, component: component(culprit), element: cssPath(culprit) };
};
