async ({ animationsDone, closest, component, elements, isOperable, looksOf, nameOf, spot, tabStops }) => {
  const stops = tabStops.splice(0);
  if (stops.length < 4) return null;
  const isControl = ({ element }) => element instanceof Element && element.isConnected && isOperable(element);
  const describe = (element) => ({ ...spot(element), text: nameOf(element) });
  // A caret shows the focus, and so does a control that is only drawn while it has it.
  const unstyled = stops.filter(isControl).filter(({ element, looks }) =>
    element.matches("a,button,select,summary,[role=button]") && !element.matches(":focus,:hover") && looks === looksOf(element));
  const visited = new Set(stops.map(({ element }) => element));
  const last = stops.slice(-10);
  const circling = new Set(last.map(({ element }) => element));
  const missed = elements().filter((e) => e.tabIndex >= 0 && e.matches("a[href],button") && isOperable(e) && !visited.has(e));
  const trapped = last.length === 10 && circling.size <= 3 && missed.length > 0 && last.every(isControl) &&
    !closest(last[0].element, "dialog,[role=dialog],[role=alertdialog],[aria-modal=true],.modal") && !last[0].element.matches("[type^=date],[type=time]");

  // A ripple or a tooltip is drawn by a script, a moment later and in elements of its own.
  async function drawsSomething(element) {
    const drawn = () => {
      const own = element.getBoundingClientRect();
      const isNear = (box) => box.width > 1 && box.height > 1 && box.left < own.right + 40 && box.right > own.left - 40 && box.top < own.bottom + 40 && box.bottom > own.top - 40;
      return elements().filter((each) => isNear(each.getBoundingClientRect()) && each.checkVisibility({ opacityProperty: true, visibilityProperty: true }));
    };
    document.activeElement?.blur();
    element.scrollIntoView({ block: "center", behavior: "instant" });
    await animationsDone();
    const before = new Set(drawn());
    element.focus({ focusVisible: true });
    for (let turn = 0; turn < 4; turn++) {
      await new Promise((resolve) => setTimeout(resolve, 200));
      if (drawn().some((each) => !before.has(each))) return true;
    }
    return false;
  }
  const [focused, left, top] = [document.activeElement, scrollX, scrollY];
  const kinds = Map.groupBy(unstyled.map(({ element }) => element), component);
  let unseen = [];
  for (const alike of [...kinds.values()].slice(0, 6)) if (!unseen.length && !(await drawsSomething(alike[0]))) unseen = alike;
  if (kinds.size) {
    document.activeElement?.blur();
    focused?.focus({ preventScroll: true });
    scrollTo({ left, top, behavior: "instant" });
  }
  return { unseen: unseen.map(describe), trap: trapped ? describe(last[0].element) : null };
};
