async ({ animationsDone, closest, component, elementAt, elements, isOperable, nameOf, parentOf, refFor, shortPath, within }, dismissing) => {
  const dismisses = (name) => {
    const words = ` ${name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")} `;
    // Some scripts set no space around a word.
    return /^[×✕✖x]?$/i.test(name) || dismissing.some((word) => words.includes(word >= "\u0e00" ? word : ` ${word} `));
  };
  const POPUP = "dialog,[role=dialog],[role=alertdialog],[role=menu],[role=listbox],[role=tooltip],[popover],.modal";

  function layerOf(hit, control) {
    let layer = null;
    for (let at = hit; at && !within(control, at); at = parentOf(at)) if (/fixed|sticky|absolute/.test(getComputedStyle(at).position)) layer = at;
    return layer;
  }

  function coverOf(control) {
    const box = control.getClientRects()[0];
    if (!box) return null;
    const points = [[0.5, 0.5], [0.15, 0.2], [0.85, 0.2], [0.15, 0.8], [0.85, 0.8]];
    const layers = points.map(([x, y]) => {
      const hit = elementAt(box.x + box.width * x, box.y + box.height * y);
      return hit && !within(hit, control) && !closest(hit, "label") ? layerOf(hit, control) : null;
    });
    return layers.every(Boolean) ? layers[0] : null;
  }

  function canBeCleared(cover, control) {
    const card = closest(control, "li,tr,article");
    if (cover.matches(POPUP) || cover.querySelector(POPUP) || (card && within(cover, card)) || cover.matches("input,select,iframe")) return true;
    const box = cover.getBoundingClientRect();
    // A veil over the whole page belongs to a dialog or a menu.
    if (box.width * box.height > 0.8 * innerWidth * innerHeight && getComputedStyle(cover).backgroundColor !== "rgba(0, 0, 0, 0)") return true;
    return [cover, ...elements(cover)].some((each) => isOperable(each) && dismisses(nameOf(each)));
  }

  function lastingCover(control) {
    let cover = null;
    for (const block of ["center", "start", "end"]) {
      control.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
      if (!(cover = coverOf(control))) return null;
    }
    return canBeCleared(cover, control) ? null : cover;
  }

  function covered(controls) {
    const scrolled = elements().filter((each) => each.scrollHeight > each.clientHeight || each.scrollWidth > each.clientWidth).map((each) => [each, each.scrollLeft, each.scrollTop]);
    const found = controls.filter((control) => control.isConnected).map((control) => [control, lastingCover(control)]).filter(([, cover]) => cover);
    for (const [each, left, top] of scrolled) each.scrollTo({ left, top, behavior: "instant" });
    return found;
  }

  await animationsDone();
  const modal = document.querySelector("dialog:modal,[aria-modal=true]");
  const all = elements().filter((each) => each.matches("a[href],button,input,select,textarea") && isOperable(each) && each.checkVisibility({ opacityProperty: true }));
  const open = modal?.checkVisibility() ? all.filter((each) => within(each, modal)) : all;
  let found = covered(open.length > 80 ? [...open.slice(0, 40), ...open.slice(-40)] : open);
  // A toast goes away by itself.
  for (let waited = 0; found.length && waited < 8; waited++) {
    await new Promise((resolve) => setTimeout(resolve, 1000));
    found = covered(found.map(([control]) => control));
  }
  return found.map(([control, cover]) => ({ ref: refFor(control), element: shortPath(control), cover: component(cover) }));
};
