({ closest, elements, isOperable, looksOf, nameOf, spot, tabStops }) => {
  const stops = tabStops.splice(0);
  if (stops.length < 4) return null;
  const isControl = ({ element }) => element instanceof Element && element.isConnected && isOperable(element);
  const describe = (element) => ({ ...spot(element), text: nameOf(element) });
  // A caret shows the focus, and so does a control that is only drawn while it has it.
  const unseen = stops.filter(isControl).filter(({ element, looks }) =>
    element.matches("a,button,select,summary,[role=button]") && !element.matches(":focus,:hover") && looks === looksOf(element));
  const visited = new Set(stops.map(({ element }) => element));
  const last = stops.slice(-10);
  const circling = new Set(last.map(({ element }) => element));
  const missed = elements().filter((e) => e.tabIndex >= 0 && e.matches("a[href],button") && isOperable(e) && !visited.has(e));
  const trapped = last.length === 10 && circling.size <= 3 && missed.length > 0 && last.every(isControl) &&
    !closest(last[0].element, "dialog,[role=dialog],[role=alertdialog],[aria-modal=true],.modal") && !last[0].element.matches("[type^=date],[type=time]");
  return { unseen: unseen.map(({ element }) => describe(element)), trap: trapped ? describe(last[0].element) : null };
};
