// Given every element that makes a claim, reads the claims. `located` has the elements of each surface's locator.
(claimants, { closest, parentOf, isShown, cssPath }, limit, located) => {
  const inherited = (element, name) => closest(element, `[${name}]`)?.getAttribute(name) ?? null;
  const surfacesAround = (element) => {
    const nearestFirst = [];
    for (let at = element; at; at = parentOf(at)) {
      located.forEach((matched, surface) => matched.has(at) && nearestFirst.push(surface));
    }
    return nearestFirst;
  };
  return claimants.slice(0, limit + 1).map((element) => ({
    engineField: element.getAttribute("data-engine-claim"),
    domValue: element.getAttribute("data-engine-value"),
    freshness: element.getAttribute("data-freshness"),
    scope: inherited(element, "data-engine-scope"),
    key: inherited(element, "data-engine-key"),
    visible: isShown(element),
    selector: cssPath(element),
    inside: surfacesAround(element),
  }));
}
