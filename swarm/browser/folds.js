// Finds what brings a field into view that is in another tab or in a folded section. Builds on dom.js and reading.js.

// Of several panels one is shown, and the strip before them has a tab for each.
function tabByPlace(panel) {
  const panels = [...panel.parentElement.children].filter((each) => each.localName === panel.localName && each.querySelector(FIELD));
  const strip = panels[0]?.previousElementSibling ?? panel.parentElement.previousElementSibling;
  const tabs = [...(strip?.querySelectorAll("a,button") ?? [])];
  const isInert = (tab) => tab.matches("a:not([href]),a[href^='#'],button[type=button]");
  const fits = tabs.length > 1 && tabs.length === panels.length && tabs.every(isInert) && !strip.querySelector(FIELD) && panels.filter((each) => each.checkVisibility()).length === 1;
  return fits && panels.includes(panel) ? [tabs[panels.indexOf(panel)]] : [];
}

function toggleOf(hidden) {
  const id = hidden.id && CSS.escape(hidden.id);
  const pointing = id ? `[aria-controls~="${id}"],a[href="#${id}"],[data-target="#${id}"],[data-bs-target="#${id}"]` : "";
  // A link that leads nowhere, in the heading above what is hidden.
  let heading = hidden.previousElementSibling;
  while (heading && !heading.checkVisibility()) heading = heading.previousElementSibling;
  const inHeading = heading?.matches("h2,h3,h4,legend") ? heading.querySelectorAll("a[href^='#'],button[type=button]") : [];
  const found = [...(pointing ? document.querySelectorAll(pointing) : []), ...inHeading, ...tabByPlace(hidden)];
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
