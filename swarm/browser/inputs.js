// Recognises the fields of forms by role and behaviour, whatever library draws them. Builds on dom.js and reading.js.
const MAX_INPUTS = 200;
const COMBOBOX = "[role=combobox],[aria-haspopup=listbox],input[aria-autocomplete=list]";
const ANY_INPUT = `input:not([type=hidden],[type=submit],[type=button],[type=reset],[type=image]),textarea,select,[contenteditable=true],[contenteditable=""],[role=switch],[role=checkbox],.CodeMirror,${COMBOBOX}`;

// What a library shows in place of a native field that it has hidden.
function standIn(native) {
  if (!native.matches("select,textarea") || (isShown(native) && !native.matches("[aria-hidden=true]"))) return null;
  const drawn = `${COMBOBOX},input,[contenteditable=true],.CodeMirror,iframe,button`;
  const beside = [native.nextElementSibling, native.parentElement.matches("[class*=dropdown],[class*=choices]") && native.parentElement];
  return beside.find((each) => each && isShown(each) && !each.matches("label,a,button,select,input") && (each.matches(drawn) || each.querySelector(drawn))) ?? null;
}

// A date that cannot be typed is chosen from a calendar.
function isPicker(element) {
  const near = element.readOnly && element.localName === "input" ? [element, element.parentElement, ...element.parentElement.querySelectorAll("i,svg")] : [];
  return near.some((each) => /\bdate|picker|calendar|flatpickr|today/i.test(`${classOf(each)} ${each.getAttribute("data-icon")}`));
}

// A field that cannot be typed into and asks to be clicked opens a list.
const opensAList = (element) => element.matches(COMBOBOX) || (element.readOnly && element.type === "text" && getComputedStyle(element).cursor === "pointer");

function widgetOf(element) {
  if (element.matches("[type=checkbox],[role=switch],[role=checkbox]")) return "tick";
  if (element.matches("input[type=radio],input[type=file],select")) return element.localName === "select" ? "select" : element.type;
  if (isPicker(element)) return "picker";
  if (element.isContentEditable || element.CodeMirror) return "editor";
  return opensAList(element) && !element.list && element.getAttribute("aria-haspopup") !== "dialog" ? "combobox" : "text";
}

// The largest box around a field that holds no other.
function fieldBox(element, shownOf) {
  let box = element;
  for (let up = parentOf(box), depth = 0; up && depth < 7 && !up.matches("form,body,main,fieldset,dialog"); up = parentOf(up), depth++) {
    if (shownOf.get(up) > 1) break;
    box = up;
  }
  return box;
}

function labelOf(element, box) {
  const group = element.type === "radio" && closest(element, "fieldset,[role=radiogroup]");
  const named = (element.getAttribute("aria-labelledby") ?? "").split(" ").map((id) => element.getRootNode().getElementById(id)).find((each) => each && !each.contains(element) && !element.contains(each) && !boxOf(element).contains(each));
  const sources = [
    () => group && (group.querySelector("legend")?.textContent ?? group.getAttribute("aria-label")),
    () => element.type !== "radio" && [...(element.labels ?? [])].map(labelText).find((text) => text.trim()),
    () => named?.textContent,
    () => element.type !== "radio" && box.querySelector("label,th,[class*=label i]")?.innerText,
    () => element.getAttribute("aria-label"),
    () => box.matches("th + td,dt + dd") && box.previousElementSibling.innerText,
    () => element.type !== "radio" && textsIn(box, `${ANY_INPUT},i,button`).find((text) => !boxOf(element).textContent.includes(text) || element.matches("input:not([role]),textarea")),
    () => element.getAttribute("placeholder") ?? element.getAttribute("title"),
  ];
  for (const source of sources) {
    const label = tidy(source() || "", 80);
    if (label) return label;
  }
  return "";
}

function cssOf(element) {
  const root = element.getRootNode();
  const attribute = (name) => (element.getAttribute(name) ? `[${name}=${JSON.stringify(element.getAttribute(name).toWellFormed())}]` : "");
  const tag = CSS.escape(element.localName);
  const id = /^[a-z][\w-]*$/i.test(element.id) && !/\d{2}|react|mui|radix|rc_/i.test(element.id) ? `#${element.id}` : "";
  const isAlone = (css) => css && root.querySelectorAll(css).length === 1;
  return [attribute("name") && tag + attribute("name"), id, attribute("name") && tag + attribute("name") + attribute("value")].find(isAlone) ?? cssPath(element);
}

// Fields with no <form> belong together if they are in the same part of the page.
const formOf = (element) => element.form ?? closest(element, `form,${DIALOG},[role=search],aside,nav,header,main,body`);

function describeInput({ element, shown, twin }, shownOf) {
  const attribute = (name) => tidy(element.getAttribute(name), 200);
  const box = fieldBox(element, shownOf);
  const label = labelOf(element, box);
  const radios = element.type === "radio" ? [...formOf(element).querySelectorAll("input[type=radio]")].filter((each) => each.name === element.name) : [];
  const options = [...(element.options ?? [])].filter((option) => option.value !== "" && !option.disabled);
  // A library that loads the options as one types leaves the native list empty.
  const loadsLate = twin && element.localName === "select" && options.every((option) => option.selected);
  const hasNoBlank = element.type === "select-one" && !loadsLate && [...element.options].every((option) => option.value !== "");
  const value = valueOf(element);
  const wrong = /(^|[\s_-])(errors?|invalid|danger)(\s|$)/;
  let flagged = false;
  for (let at = element; at && !flagged && box.contains(at); at = at.parentElement) flagged = wrong.test(classOf(at).replace(/\S*[:[]\S*|ng-invalid\S*/g, ""));
  const named = box.querySelector("input[aria-hidden=true][name],input[type=hidden][name]");
  return {
    ref: refOf(element),
    form: refOf(formOf(element)),
    key: (chosenList(element)?.name ?? attribute("name")).replace(/^(:|_r_|«|rc_|mui-|v-).*/, "") || (!element.matches("input,textarea") && named?.name) || label.replace(/[\s*:]+$/, "") || attribute("id"),
    label: chosenList(element) ? "" : label.replace(/[\s*:：]+$/, ""),
    widget: loadsLate ? "combobox" : widgetOf(element),
    type: chosenList(element) ? "dual" : element.localName === "input" ? element.type : element.localName === "textarea" ? "textarea" : "",
    css: cssOf(element),
    surface: loadsLate ? cssPath(twin) : "",
    value: element.type === "password" ? [] : value.map((text) => text.slice(0, 2000)),
    options: [...radios.map((each) => plain(each.labels[0]?.textContent) || each.value), ...options.slice(0, 40).map((option) => plain(option.label))],
    multiple: element.multiple,
    required: element.required || hasNoBlank || attribute("aria-required") === "true" || /\*/.test(label) || Boolean(box.querySelector(".required,label[class*=required]")),
    shown,
    openers: shown ? [] : openersOf(element),
    read_only: element.matches(":disabled,[aria-disabled=true]") || (element.readOnly && !opensAList(element) && !isPicker(element)),
    invalid: flagged || attribute("aria-invalid") === "true" || element.matches(":user-invalid") || (value.length > 0 && element.matches(":invalid")),
    note: box === element ? "" : tidy(textsIn(box, `${ANY_INPUT},label`).join(" "), 200),
    placeholder: attribute("placeholder"),
    hints: tidy(["data-role", "data-provide", "data-type", "accept", "inputmode", "autocomplete", "id", "class"].map(attribute).join(" "), 200),
    pattern: attribute("pattern"),
    min: attribute("min"),
    max: attribute("max"),
    step: attribute("step"),
    min_length: Math.max(element.minLength ?? 0, 0),
    max_length: Math.max(element.maxLength ?? 0, 0),
    in_chrome: isChrome(element),
  };
}

// One field in every row of a list is the list's, where a form that is laid out as a table has each once.
function isInRowOfAList(element) {
  const row = closest(element, "tr,[role=row],li,[role=listitem]");
  if (!row || row.querySelector("form table,table form") || closest(element, DIALOG)?.contains(row) === false) return false;
  if (closest(element, "thead,[role=columnheader]")) return element.matches("[type=checkbox],[role=checkbox]");
  const stem = (each) => (each.getAttribute("name") ?? "").replace(/\d+|__\w+__/g, "");
  const isChoice = row.localName === "li" && element.form && !row.querySelector("a,button");
  const others = [row.previousElementSibling, row.nextElementSibling].flatMap((each) => [...(each?.querySelectorAll(ANY_INPUT) ?? [])]);
  const alike = others.some((other) => other.type === element.type && stem(other) === stem(element) && (stem(other) || element.matches("[type=checkbox],[role=checkbox]")));
  return !isChoice && (alike || (row.matches("thead ~ tbody > tr") && element.type === "checkbox" && row.cells[0].contains(element)));
}

function readInputs(all, modal) {
  const found = [];
  const drawn = [];
  for (const element of all) {
    if (!element.matches(ANY_INPUT) || (modal && !within(element, modal)) || closest(element, "[inert],template")) continue;
    if (found.length >= MAX_INPUTS) break;
    const twin = standIn(element);
    if (twin && element.localName === "textarea") continue;
    const isPart = drawn.some((outer) => outer !== element && outer.contains(element));
    const isWrapper = element.matches(COMBOBOX) && element.querySelector("input:not([type=hidden],[aria-hidden=true])")?.matches(COMBOBOX);
    const isSameRadio = element.type === "radio" && found.some((each) => each.element.type === "radio" && each.element.name === element.name && each.element.form === element.form);
    if (isPart || isWrapper || isSameRadio || (element.matches("[aria-hidden=true]") && !twin) || isInRowOfAList(element)) continue;
    const shown = Boolean(twin) || isShown(surfaceOf(element)) || (element.matches(`${COMBOBOX},[type=checkbox],[type=file]`) && isShown(element.parentElement));
    if (twin || element.CodeMirror || !element.matches("input,select,textarea")) drawn.push(twin ?? element);
    if (chosenList(element)) drawn.push(element.parentElement.parentElement);
    if (shown || (element.form && element.form.checkVisibility())) found.push({ element, shown, twin });
  }
  const kept = found.filter(({ element }) => element.localName === "select" || !drawn.some((outer) => outer !== element && outer.contains(element)));
  const shownOf = new Map();
  for (const { element } of kept) for (let at = element; at; at = parentOf(at)) shownOf.set(at, (shownOf.get(at) ?? 0) + 1);
  const seen = new Map();
  return kept.map((each) => {
    const input = describeInput(each, shownOf);
    const sharesName = each.element.type === "checkbox" && each.element.name && kept.some((other) => other !== each && other.element.name === each.element.name);
    const key = sharesName ? `${input.key}=${each.element.value}` : input.key || input.widget;
    const times = seen.get(input.form + key) ?? 0;
    seen.set(input.form + key, times + 1);
    return Object.fromEntries(Object.entries({ ...input, key: times ? `${key} ${times + 1}` : key }).filter(([name, value]) => value || name === "shown"));
  });
}

let shownBefore = new Set();

// The choices that an open combobox offers: what has come into view since it was last asked while `isShut`.
function openOptions([css, isShut]) {
  const offered = [...document.querySelectorAll(css)].filter((each) => isShown(each) && isLive(each));
  if (isShut) shownBefore = new Set(offered);
  return offered.filter((each) => !shownBefore.has(each) && !each.closest("select") && !offered.some((inner) => inner !== each && each.contains(inner))).slice(0, 30)
    .map((each) => ({ text: plain(each.textContent), chosen: each.matches("[aria-selected=true]:not([class*=highlight])") }));
}
