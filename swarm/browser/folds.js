// Finds what brings a field into view that is in another tab or in a folded section. Builds on dom.js.

function toggleOf(hidden) {
  const id = hidden.id && CSS.escape(hidden.id);
  const pointing = id ? `[aria-controls~="${id}"],a[href="#${id}"],[data-target="#${id}"],[data-bs-target="#${id}"]` : "";
  // A link that leads nowhere, in the heading above what is hidden.
  let heading = hidden.previousElementSibling;
  while (heading && !heading.checkVisibility()) heading = heading.previousElementSibling;
  const inHeading = heading?.matches("h2,h3,h4,legend") ? heading.querySelectorAll("a[href^='#'],button[type=button]") : [];
  const found = [...(pointing ? document.querySelectorAll(pointing) : []), ...inHeading];
  const acts = (each) => each.matches("[data-toggle=modal],[data-bs-toggle=modal],[aria-haspopup],input,[role=combobox]") || each.type === "submit" && each.form;
  return found.find((each) => !hidden.contains(each) && !acts(each));
}

// CSS for what is clicked in turn, the outermost first. Empty if something else hides the field.
function openersOf(field) {
  const openers = [];
  for (let at = field; at && at !== document.body; at = at.parentElement) {
    const isShut = at !== field && at.matches("details:not([open])");
    if (!isShut && getComputedStyle(at).display !== "none" && !at.matches("[hidden=until-found]")) continue;
    const toggle = isShut ? at.querySelector(":scope > summary") : at !== field && !at.matches(DIALOG) && toggleOf(at);
    if (!toggle) return [];
    openers.unshift(toggle);
  }
  return openers.length && isShown(openers[0]) ? openers.map(cssPath) : [];
}
