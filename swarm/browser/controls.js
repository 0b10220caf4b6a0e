// Lists what a person could operate on the page. Builds on dom.js and content.js.
const MAX_CONTROLS = 400;
const MAX_ALIKE = 40;
const LONG_RUN = 200;
const ONE_ROW_IN = 50;
const WIDGET_ROLES = ["button", "link", "tab", "menuitem", "menuitemcheckbox", "menuitemradio", "option", "checkbox", "radio", "switch", "combobox", "treeitem"];
const OPERABLE = `a[href],button,input:not([type=hidden]),select,textarea,summary,${EDITABLE},${WIDGET_ROLES.map((role) => `[role=${role}]`)}`;
const DIALOG = "dialog,[role=dialog],[role=alertdialog],[aria-modal=true],.modal";
const OPENS_A_MENU = "[popovertarget],[aria-haspopup=true],[aria-haspopup=menu],[data-toggle=dropdown],[data-bs-toggle=dropdown]";
const ROW = "tr,li,[role=row],[role=listitem]";
const INPUT_ROLES = { checkbox: "checkbox", radio: "radio", file: "file", range: "slider", number: "spinbutton", search: "searchbox", submit: "button", button: "button", reset: "button", image: "button" };

const documentId = Math.random().toString(36).slice(2, 8);
const refs = new WeakMap();
const byRef = new Map();
let refCount = 0;

function refOf(element) {
  if (!refs.has(element)) refs.set(element, `${documentId}.${++refCount}`);
  byRef.set(refs.get(element), element);
  return refs.get(element);
}

function roleOf(element) {
  const tag = element.localName;
  if (tag === "select") return "select";
  if (tag === "input") return INPUT_ROLES[element.type] ?? "textbox";
  if (tag === "textarea" || element.isContentEditable) return "textbox";
  const role = element.getAttribute("role");
  if (WIDGET_ROLES.includes(role)) return role;
  return tag === "a" && element.hasAttribute("href") ? "link" : "button";
}

function labelText(label) {
  const nodes = [...label.childNodes];
  // What follows a field that is named before it is help, or a count of characters that changes.
  const at = nodes.findIndex((node) => label.control?.matches("textarea") && node.contains(label.control));
  const before = nodes.slice(0, Math.max(at, 0));
  const own = (before.some((node) => node.textContent.trim()) ? before : nodes).filter((node) => !node.matches?.("select,textarea,script,style"));
  const whole = own.map((node) => (node.localName === "br" ? " " : node.textContent)).join("");
  return withoutIcons(whole, label) || whole;
}

function nameOf(element) {
  const labelledBy = (element.getAttribute("aria-labelledby") ?? "").split(" ");
  const isInput = element.matches("input,select,textarea") || element.isContentEditable;
  const sources = [
    () => labelledBy.map((id) => element.getRootNode().getElementById(id)?.textContent ?? "").join(" "),
    () => element.getAttribute("aria-label"),
    () => [...(element.labels ?? [])].map(labelText).join(" "),
    () => element.matches("input[type=submit],input[type=button],input[type=reset]") && element.value,
    // innerText leaves hidden parts out but applies text-transform, which an accessible name does not.
    () => !isInput && (tidy(element.innerText).toLowerCase() === tidy(element.textContent).toLowerCase() ? element.textContent : element.innerText),
    () => !isInput && element.querySelector("slot")?.assignedNodes().map((node) => node.textContent).join(" "),
    () => element.getAttribute("alt") ?? element.querySelector("img[alt]")?.alt,
    () => element.querySelector("[aria-label]")?.getAttribute("aria-label"),
    () => tooltipOf(element) || element.getAttribute("placeholder"),
  ];
  for (const source of sources) {
    const name = tidy(source() || "");
    if (name) return name;
  }
  return "";
}

// Something that only a script makes clickable shows itself by its cursor.
function looksClickable(element) {
  // Frameworks put handlers on their root, and on backdrops.
  if (element.localName === "label" || element.childElementCount > 8 || element.offsetHeight > innerHeight / 2) return false;
  if (element.onclick) return element !== document.body;
  // A custom element listens for itself, and may be styled as a button in all but that.
  if (element.localName.includes("-") && !element.shadowRoot && /(button|btn)(\s|$)/.test(classOf(element))) return true;
  const parent = parentOf(element);
  return parent && getComputedStyle(element).cursor === "pointer" && getComputedStyle(parent).cursor !== "pointer";
}

function isOperable(element) {
  if (!element.matches(OPERABLE)) {
    if (!looksClickable(element) || closest(element, OPERABLE) || element.querySelector(OPERABLE)) return false;
  }
  if (element.matches(":disabled,[aria-disabled=true],[readonly]:not([role=combobox])")) return false;
  // A widget's hidden input, and one part of a date, are worked through their widget.
  if (element.matches("input[aria-hidden=true][tabindex='-1'],[role=group] [role=spinbutton][contenteditable]")) return false;
  return !closest(element, "[inert]") && isShown(surfaceOf(element));
}

// A styled checkbox or file input is hidden, and its label is what people touch.
function surfaceOf(element) {
  const styled = element.matches("input[type=checkbox],input[type=radio],input[type=file]");
  return styled && !isShown(element) ? (element.labels[0] ?? element) : element;
}

function fixedAncestor(element) {
  for (let at = element; at; at = parentOf(at)) if (getComputedStyle(at).position === "fixed") return at;
  return null;
}

// A fixed layer over the whole viewport, as under a modal or a consent wall.
function backdrop() {
  const layer = fixedAncestor(elementAt(2, innerHeight / 2));
  const box = layer?.getBoundingClientRect();
  // A panel at the side may draw the layer as a pseudo-element, which is hit in its name.
  return layer && (box.left > innerWidth * 0.1 || (box.width >= innerWidth * 0.9 && box.height >= innerHeight * 0.9)) ? layer : null;
}

// A frame that floats over the page, where it can be used.
const isWall = (frame) => Boolean(fixedAncestor(frame)) && isShown(frame);

function isCovered(element, modal, layer) {
  if (modal) return !within(element, modal);
  if (!layer || within(element, layer)) return false;
  const box = element.getBoundingClientRect();
  const hit = elementAt(box.x + box.width / 2, box.y + box.height / 2);
  return hit ? !within(hit, element) : !closest(element, DIALOG);
}

// Fields with no <form> belong with the nearest button.
function looseGroup(field) {
  let at = field;
  for (let depth = 0; depth < 5 && (at = parentOf(at)) && at !== document.documentElement; depth++) {
    const buttons = at.querySelectorAll("button,[role=button],input[type=button],input[type=submit]").length;
    if (buttons) return buttons <= 3 && !at.querySelector("form,table,nav,footer,ul:has(button,a)") ? at : null;
  }
  return null;
}

// In a composite widget the arrow keys move between items that Tab skips.
function isMouseOnly(element) {
  const reachable = (each) => each.tabIndex >= 0 && (each.localName !== "a" || each.matches("[href],[tabindex]"));
  if (reachable(element) || element.isContentEditable || element.hasAttribute("tabindex")) return false;
  const composite = "[role=menu],[role=menubar],[role=listbox],[role=tablist],[role=tree],[role=grid],[role=radiogroup],[role=combobox],[tabindex]:not(main,dialog,[role=dialog],[role=region],[tabindex='-1']),label,[aria-hidden=true]";
  return !closest(element, composite) && ![...element.querySelectorAll("*")].some(reachable);
}

// A link to a part of this page that is in view already, as those of a table of contents are. A tab's is hidden.
function onlyScrolls(link) {
  const name = link.localName === "a" && link.hash?.length > 1 && link.pathname === location.pathname && link.search === location.search && link.hash.slice(1);
  const decoded = name && new URLSearchParams(`_=${name}`).get("_");
  return Boolean(name && (document.getElementById(decoded) ?? document.getElementsByName(decoded)[0])?.checkVisibility());
}

const ICON_NAMES = ["data-testid", "data-icon", "aria-label", "shape", "href", "xlink:href", "src", "class"];

function hintsOf(element) {
  const icons = [...element.querySelectorAll("i,svg,img,use,[shape],[data-icon]"), ...element.querySelectorAll("span")].slice(0, 3);
  const named = ["id", "class", "name", "title", "onclick", "formaction", "data-action", "data-method", "data-turbo-method", "data-url", "data-testid"];
  const requests = element.getAttributeNames().filter((name) => /^(data-)?hx-/.test(name));
  const values = [...named, ...requests, "aria-haspopup", "data-toggle", "data-bs-toggle"].map((name) => codeIn(element, name).slice(0, 120));
  const hints = [...values, ...requests, ...icons.flatMap((icon) => ICON_NAMES.map((name) => codeIn(icon, name).slice(0, 80)))].join(" ");
  // Removing a class or a node destroys no data.
  return tidy(hints.replace(/\.remove(Class|Child|Attr\w*)?\(/g, " "), 500);
}

function describeField(element) {
  const attribute = (name) => tidy(element.getAttribute(name), 300);
  const usable = (option) => namesAValue(option) && !option.disabled;
  const value = element.localName === "select" ? element.selectedOptions[0]?.label : (element.value ?? element.innerText);
  return {
    field: attribute("name") || attribute("id"),
    value: element.type === "password" ? (element.value ? "***" : "") : tidy(value, 200),
    checked: element.checked || attribute("aria-checked") === "true",
    required: element.required || attribute("aria-required") === "true",
    invalid: attribute("aria-invalid") === "true" || element.matches(":user-invalid"),
    placeholder: attribute("placeholder"),
    autocomplete: attribute("autocomplete"),
    accept: attribute("accept"),
    pattern: attribute("pattern"),
    min: attribute("min"),
    max: attribute("max"),
    min_length: Math.max(element.minLength ?? 0, 0),
    max_length: Math.max(element.maxLength ?? 0, 0),
    offers_all: [...(element.options ?? [])].some((option) => /^(all|any|every)/i.test(option.label)),
    options: element.options && [...element.options].filter(usable).slice(0, 30).map((option) => tidy(option.label, 200)),
  };
}

function describeForm(form) {
  const real = form instanceof HTMLFormElement;
  const hidden = [...form.querySelectorAll("input[type=hidden]")].filter((input) => /method|action|intent|^op|^do$|cmd/i.test(input.name));
  return {
    ref: refOf(form),
    // A field named "action" or "method" hides the form's own property. With none, <base> does not count.
    action: real ? (URL.parse(form.getAttribute("action") || location.href.split("#")[0], document.baseURI)?.href ?? "") : "",
    method: real ? (form.getAttribute("method") ?? "").toUpperCase() : "",
    hints: tidy(hidden.map((input) => input.value).join(" ")),
  };
}

// A dialog's own header and footer hold its buttons.
function isInChrome(element) {
  const part = closest(element, CHROME);
  return Boolean(part) && !(part.matches("header,footer") && closest(part, DIALOG));
}

// Keeps the first of each kind of control, and an even sample of the rest.
function sample(found) {
  const kinds = new Map();
  for (const element of found) {
    const kind = component(element);
    if (!kinds.has(kind)) kinds.set(kind, []);
    kinds.get(kind).push(element);
  }
  // An experiment must reach every control of its own record.
  const kept = new Set(found.filter((element) => TRACER.test(closest(element, "tr,[role=row]")?.textContent ?? "")).slice(-MAX_CONTROLS / 2));
  for (let turn = 0; turn < MAX_ALIKE; turn++) {
    for (const alike of kinds.values()) {
      const index = alike.length <= MAX_ALIKE || turn < 5 ? turn : Math.floor(((turn + 1) * alike.length) / MAX_ALIKE) - 1;
      if (alike[index] && kept.size < MAX_CONTROLS) kept.add(alike[index]);
    }
  }
  return found.filter((element) => kept.has(element));
}

// Far down a long list the rows repeat each other. A few are kept, with the last and those of our own.
function withoutRepeatedRows(all) {
  const rowsSoFar = new Map();
  let repeated = null;
  return all.filter((element) => {
    if (repeated?.contains(element)) return false;
    if (!element.matches(ROW)) return true;
    const place = (rowsSoFar.get(element.parentNode) ?? 0) + 1;
    rowsSoFar.set(element.parentNode, place);
    const isKept = place <= LONG_RUN || place % ONE_ROW_IN === 0 || !element.nextElementSibling || TRACER.test(element.textContent);
    if (!isKept) repeated = element;
    return isKept;
  });
}

// One string crosses the driver far faster than a tree. The replacer undoes old libraries' Array.toJSON.
const asJson = (data) => JSON.stringify(data, function (key, value) { return Array.isArray(this[key]) ? this[key] : value; });

function scan(wanted = {}) {
  clipsInScan = new Map();
  try {
    return scanPage(wanted);
  } finally {
    clipsInScan = null;
  }
}

// Without the bar of actions that some apps put inside it.
function headingText(heading) {
  const bars = [...heading.querySelectorAll("ul:has(a),nav,button,.btn,[role=toolbar],script,style")];
  return tidy(bars.reduce((text, bar) => text.replace(bar.textContent, ""), heading.textContent)) || tidy(heading.textContent);
}

function scanPage(wanted) {
  byRef.clear();
  const whole = elements();
  const all = whole.length > 10 * LONG_RUN ? withoutRepeatedRows(whole) : whole;
  const found = all.filter(isOperable);
  const kept = found.length > MAX_CONTROLS || all.length < whole.length ? sample(found) : found;
  const modal = document.querySelector("dialog:modal");
  const layer = backdrop();
  const isField = (element) => /textbox|searchbox|spinbutton|slider|select|checkbox|radio|file/.test(roleOf(element));
  const groups = kept.filter((element) => isField(element) && !element.form && !/checkbox|radio/.test(roleOf(element))).map(looseGroup);
  const forms = new Set();
  const rowText = new Map();
  const controls = kept.map((element) => {
    const role = roleOf(element);
    const form = element.form ?? closest(element, "form") ?? groups.find((group) => group && within(element, group));
    const dialog = closest(element, DIALOG) ?? (layer && fixedAncestor(element));
    const row = closest(element, ROW) ?? dialog;
    if (row && !rowText.has(row)) rowText.set(row, tidy(row.innerText, 300));
    if (form) forms.add(form);
    const name = nameOf(element);
    const control = {
      ref: refOf(element),
      role,
      name,
      cell: !name && tidy(element.closest("th,td")?.innerText, 40),
      mouse_only: isMouseOnly(element),
      chosen: Boolean(element.closest("[aria-current]:not([aria-current=false]),[aria-selected=true],[aria-pressed=true],[aria-checked=true],.active,.selected,.current")),
      tag: element.localName,
      type: element.localName === "input" || element.multiple ? element.type : "",
      component: component(element),
      href: element.localName === "a" && element.hasAttribute("href") && URL.parse(element.getAttribute("href"), document.baseURI)?.href,
      only_scrolls: onlyScrolls(element),
      downloads: element.matches("a[download]"),
      opens_a_menu: element.matches(OPENS_A_MENU),
      asks_first: asksFirst(element),
      hints: hintsOf(element),
      row: rowText.get(row),
      in_dialog: Boolean(dialog),
      in_chrome: isInChrome(element),
      covered: isCovered(surfaceOf(element), modal, layer),
      form: form && refOf(form),
      submits: form && (form instanceof HTMLFormElement ? /^(submit|image)$/.test(element.type) : role === "button"),
      ...(isField(element) && describeField(element)),
    };
    return Object.fromEntries(Object.entries(control).filter(([, value]) => value));
  });
  const subjects = document.querySelectorAll("h1");
  return asJson({
    title: tidy(document.title),
    headings: [...document.querySelectorAll("h1,h2")].slice(0, 4).map(headingText),
    subject: subjects.length === 1 ? headingText(subjects[0]) : "",
    is_html: /html/.test(document.contentType) && !/^(about|blob|data|chrome.*):/.test(location.protocol),
    cut: kept.length < found.length || all.length < whole.length || whole.length >= MAX_ELEMENTS,
    controls,
    has_a_disabled_button: Boolean(document.querySelector(":is(button,input[type=submit]):disabled")),
    forms: [...forms].map(describeForm),
    ...(window === top ? readContent(all, layer, wanted) : readFramedContent(all, layer)),
  });
}

// Locators for an element, the most readable and lasting first. The caller checks each against the page.
function locators(ref) {
  const control = byRef.get(ref);
  if (!control?.isConnected) return [];
  const element = control.type === "file" ? control : surfaceOf(control);
  const found = [];
  const add = (by, value, more) => value && found.push({ by, value, ...more });
  const attribute = (name) => element.hasAttribute(name) && `[${name}=${JSON.stringify(element.getAttribute(name).toWellFormed())}]`;
  const name = nameOf(element);
  const ours = roleOf(element);
  const role = element.matches(OPERABLE) && (element.getAttribute("role") ?? (ours === "select" ? "combobox" : ours));
  // Some apps write their own host into every link, and another copy of the app has another.
  const path = element.getAttribute("href")?.startsWith(`${location.origin}/`) && element.getAttribute("href").slice(location.origin.length);
  const byHref = path ? `a[href$=${JSON.stringify(path.toWellFormed())}]` : attribute("href") && `a${attribute("href")}`;
  const row = closest(element, ROW);
  const rowName = row && tidy(row.querySelector("th,a,h2,h3,h4,label,td")?.textContent || row.innerText?.trim().split(/[\n\t]/)[0], 60);
  add("testid", element.getAttribute("data-testid"));
  // A count in a name, as in "Cart (2)", differs from one session to the next.
  if (/\(\d+\)|^\d+ |\s\d+$/.test(name)) add("css", byHref);
  if (role && ours !== "file") add("role", name, { role });
  if (element.labels?.length) add("label", name);
  add("placeholder", element.getAttribute("placeholder"));
  add("css", byHref);
  if (attribute("name")) add("css", element.localName + attribute("name") + (/radio|checkbox/.test(element.type) && attribute("value") || ""));
  if (!role || element.localName === "summary") add("text", name);
  if (rowName && role) add("role", name, { role, row: rowName });
  if (rowName) add("css", signature(element), { row: rowName });
  if (stableName(element.getAttribute("id"))) add("css", `#${CSS.escape(element.getAttribute("id"))}`);
  add("css", cssPath(element));
  return found;
}

// Where the control is among a locator's matches, and how many there are.
function position(ref, matches) {
  const control = byRef.get(ref);
  return [matches.findIndex((match) => match === control || match.control === control), matches.length];
}

const refFor = (match) => refs.get(match.control ?? match) ?? null;
