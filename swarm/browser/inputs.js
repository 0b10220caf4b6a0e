// Recognises the fields of forms by role and behaviour, whatever library draws them. Builds on dom.js and reading.js.
const MAX_INPUTS = 200;
const NEAR_ROWS = 3;
const ANY_INPUT = `input:not([type=hidden],[type=submit],[type=button],[type=reset],[type=image],[role=tab]),textarea,select,${EDITABLE},[role=switch],[role=checkbox],[role=radio],.CodeMirror,iframe,${COMBOBOX}`;
// Libraries number the names and ids that an app leaves to them, so those differ from one page to the next.
const GENERATED = /^(:|(.*[:-])?_r_[a-z\d]+_|«|rc_|mui-|v-|radix-|radio-group-\d|react-|(.*-)?select-\d+$).*/;
const ONLY_A_PLACE = /^[\d\W_]+$/;
const UNBOUNDED = /^-?(\d{10,}|Infinity)$/;

const wrapperOf = (native) => native.parentElement?.closest("[aria-haspopup][aria-expanded],[role=combobox]");

// What a library shows in place of a native field that it has hidden.
function standIn(native) {
  if (!native.matches("select,textarea") || (isShown(native) && !native.matches("[aria-hidden=true],[hidden]"))) return null;
  const drawn = `${COMBOBOX},input,[contenteditable=true],.CodeMirror,iframe,button`;
  const before = native.localName === "select" && !native.previousElementSibling?.querySelector("[name]") && native.previousElementSibling;
  const beside = [wrapperOf(native), native.nextElementSibling, native.parentElement?.matches("[class*=dropdown],[class*=choices]") && native.parentElement, before];
  // In a tab that is not open, both are out of view.
  const isFolded = native.localName === "select" && !native.parentElement?.checkVisibility() && (native.matches("[aria-hidden=true],[hidden]") || getComputedStyle(native).display === "none");
  return beside.find((each) => each && (isFolded || isShown(each)) && !each.matches("label,a,button,select,input") && (each === wrapperOf(native) || each.matches(drawn) || each.querySelector(drawn))) ?? null;
}

// A date that cannot be typed is chosen from a calendar.
function isPicker(element) {
  const near = element.readOnly && element.localName === "input" ? [element, parentOf(element), ...element.parentNode.querySelectorAll("i,svg,:scope > input[type=hidden]")] : [];
  return near.some((each) => /\bdate|picker|calendar|flatpickr|today/i.test(`${classOf(each)} ${each.getAttribute("data-icon")}`));
}

function hasCalendarSigns(element) {
  if (element.type !== "text") return false;
  if (/^([mdy]{2,4}[./-]){2}[mdy]{2,4}$/i.test(element.placeholder)) return true;
  const isAlone = element.parentNode.querySelectorAll(FIELD).length < 2;
  const near = isAlone ? [...element.parentNode.querySelectorAll("i,svg")] : [];
  for (let at = element, depth = 0; depth < 6 && at && !at.matches("form") && at.querySelectorAll(FIELD).length < 2; at = at.parentElement, depth++) near.push(at);
  return near.some((each) => /date-?(time-?)?(picker|input)|flatpickr/i.test(classOf(each)) || (each.matches("i,svg") && /calendar/i.test(`${classOf(each)} ${each.getAttribute("data-icon")} ${each.getAttribute("data-testid")}`)));
}

// A line that only finds a record has a hidden field beside it, of much the same name, for that record's id.
function idFieldOf(line) {
  const isItsTwin = (each) => each?.type === "hidden" && each.name.length > 2 && line.name.includes(each.name.replace(/[_-]?id$/i, "") || each.name);
  const suggests = line.type === "text" && /autocomp|typeahead|suggest/i.test(classOf(line));
  return suggests && [line.previousElementSibling, line.nextElementSibling].find(isItsTwin);
}

// A field that cannot be typed into and asks to be clicked opens a list.
const opensAList = (element) => element.matches(COMBOBOX) || Boolean(idFieldOf(element)) || (element.readOnly && element.type === "text" && (element.hasAttribute("aria-haspopup") || getComputedStyle(element).cursor === "pointer"));

// The parts of a date, and radio buttons that a library draws, are one field with the group around them.
function wholeOf(element) {
  if (element.matches("[role=spinbutton]:not(input)")) return element.closest("[role=group]") ?? element;
  return element.matches("[role=radio]:not(input)") ? element.closest("[role=radiogroup]") : element;
}

// Wide, framed and set from the left like a text field, though it is a button.
function looksLikeAField(element) {
  const isButton = element.matches("button[type=button],[role=button]") || (!element.matches(`${OPERABLE},label`) && looksClickable(element));
  if (!isButton || element.matches("[aria-expanded]:not([aria-haspopup]),[aria-haspopup=menu]") || !isShown(element)) return false;
  const [box, style, text] = [element.getBoundingClientRect(), getComputedStyle(element), document.createRange()];
  const first = document.createTreeWalker(element, NodeFilter.SHOW_TEXT, (node) => (plain(node.data) ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP)).nextNode();
  if (first) text.selectNodeContents(first);
  const { left, right } = text.getBoundingClientRect();
  const isFromTheLeft = first && left - box.left < 60 && left - box.left < box.right - right;
  return box.width > 160 && box.height > 24 && box.height < 80 && parseFloat(style.borderBottomWidth) > 0 && isFromTheLeft;
}

// A relation that is chosen in a dialog may have no input and no role. It then stands among the fields as one of them.
function lookupsBeside(fields) {
  const boxes = new Set();
  const visited = new Set();
  const searched = new Map();
  for (const field of fields) {
    for (let at = field.parentElement, depth = 0; at?.parentElement && depth < 7 && !at.matches("form,main,body") && !visited.has(at); at = at.parentElement, depth++) {
      visited.add(at);
      const isSearched = searched.get(at.parentElement) === at.classList[0];
      searched.set(at.parentElement, at.classList[0]);
      const alike = at.classList[0] && !isSearched ? [...at.parentElement.children].slice(0, MAX_INPUTS).filter((each) => each.classList[0] === at.classList[0]) : [];
      for (const box of alike) if (!visited.has(box) && !box.querySelector(ANY_INPUT) && box.textContent.length < 300) boxes.add(box);
    }
  }
  return [...boxes].flatMap((box) => {
    const found = [...box.querySelectorAll("*")].slice(0, 60).filter(looksLikeAField);
    const isLabelled = found.length === 1 && textsIn(box)[0] !== textsIn(found[0])[0];
    return isLabelled && !isInRowOfAList(found[0]) ? found : [];
  });
}

function widgetOf(element) {
  if (element.matches("[type=checkbox],[role=switch],[role=checkbox]")) return "tick";
  if (element.matches("input[type=radio],input[type=file],select")) return element.localName === "select" ? "select" : element.type;
  if (element.matches("[role=radiogroup]")) return "radio";
  if (isPicker(element) || element.matches("[role=group]")) return "picker";
  if (element.isContentEditable || element.CodeMirror || editableIn(element)) return "editor";
  if (isLookup(element) || isTagLine(element)) return "combobox";
  return opensAList(element) && !element.list && !element.matches("[aria-haspopup=dialog]") && !hasCalendarSigns(element) ? "combobox" : "text";
}

const isLookup = (element) => !element.matches(`${ANY_INPUT},[role=group],[role=radiogroup]`) || (element.matches("[aria-haspopup=dialog]") && !element.matches("input:read-write"));

function typeOf(element) {
  if (chosenList(element)) return "dual";
  if (element.matches("[role=group]")) return "segments";
  if (isTagLine(element)) return "tags";
  if (widgetOf(element) === "combobox" && isLookup(element)) return "lookup";
  if (element.matches("input[role=spinbutton]")) return "number";
  return element.localName === "input" ? element.type : element.localName === "textarea" ? "textarea" : "";
}

// CSS for all the buttons of a radio group.
function radioCss(element, radios) {
  if (element.name && !GENERATED.test(element.name)) return `input[type=radio][name=${JSON.stringify(element.name.toWellFormed())}]`;
  let group = element;
  while (!radios.every((each) => within(each, group)) && parentOf(group)) group = parentOf(group);
  return group === radios[0] ? cssPath(group) : `${cssPath(group)} ${element.type === "radio" ? "input[type=radio]" : "[role=radio]"}`;
}

// The largest box around a field that holds no other.
function fieldBox(element, shownOf) {
  let box = element;
  for (let up = parentOf(box), depth = 0; up && depth < 12 && !up.matches("form,body,main,fieldset,dialog"); up = parentOf(up), depth++) {
    if (shownOf.get(up) > 1 || listed.some((list) => list.is_table && list.elements.length > 1 && up.contains(list.holder))) break;
    // Some libraries nest a field so deeply that its label is further out.
    if (depth < 7 || (!box.querySelector("label") && up.querySelectorAll("label").length === 1)) box = up;
  }
  return box;
}

// Where fields have no box of their own, help and complaints stand right after them.
function wordsAfter({ nextElementSibling: next }) {
  const other = `${ANY_INPUT},label,${OPERABLE}`;
  return next && !next.matches(other) && !next.querySelector(other) ? textsIn(next).join(" ") : "";
}

// The one label of a few fields that make one value, as a date and its time do, or the two sides of a choice.
function sharedLabel(box) {
  for (let at = box.parentElement, depth = 0; at && depth < 4 && !at.matches("form,body"); at = at.parentElement, depth++) {
    const labels = [...at.querySelectorAll("label,legend")].filter((each) => !box.contains(each) && each.textContent.trim());
    if (labels.length) return labels.length === 1 && labels[0].compareDocumentPosition(box) & Node.DOCUMENT_POSITION_FOLLOWING ? labelText(labels[0]) : "";
  }
  return "";
}

// A column's filter stands below its header.
function headerAbove(element) {
  const cell = element.closest("thead :is(th,td)");
  const above = cell?.parentElement.previousElementSibling;
  return above?.cells.length === cell?.parentElement.cells.length && above?.cells[cell.cellIndex].innerText;
}

// An editor has the label of the text area that it stands in for, where its own first word is that of a menu.
function labelOfItsStore(editor, box) {
  const store = widgetOf(editor) === "editor" && [...box.parentElement?.querySelectorAll("textarea") ?? []].find((each) => standIn(each)?.contains(editor));
  return store ? [...store.labels].map(labelText).find((text) => text.trim()) ?? sharedLabel(standIn(store)) : "";
}

function labelOf(element, box) {
  if (chosenList(element)) return tidy(sharedLabel(element.parentElement.parentElement), 80);
  const group = element.type === "radio" && closest(element, "fieldset,[role=radiogroup]");
  const named = (element.getAttribute("aria-labelledby") ?? "").split(" ").map((id) => element.getRootNode().getElementById(id)).find((each) => each && !each.contains(element) && !element.contains(each) && !boxOf(element).contains(each));
  const sources = [
    () => group && (group.querySelector("legend")?.textContent ?? group.getAttribute("aria-label")),
    () => element.type !== "radio" && [...(element.labels ?? [])].map(labelText).find((text) => text.trim()),
    () => named?.textContent,
    () => element.querySelector(element.matches(DRAWN_CHOICE) ? "[class*=label]" : "[class*=floating-label]")?.textContent,
    () => idFieldOf(element)?.id && document.querySelector(`label[for="${CSS.escape(idFieldOf(element).id)}"]`)?.textContent,
    () => isTagLine(element) && sharedLabel(boxOf(element)),
    () => element.matches("[role=radiogroup]") && element.getAttribute("aria-label"),
    () => element.type === "radio" && [...box.querySelectorAll("label")].find((each) => each.control?.type !== "radio")?.innerText,
    () => element.type !== "radio" && [...box.querySelectorAll("label,th,[class*=label i]")].find((each) => each.localName === "label" || !element.contains(each))?.innerText,
    () => element.getAttribute("aria-label"),
    () => box.matches("th + td,dt + dd") && box.previousElementSibling.innerText,
    () => nameOfItsRow(element),
    () => headerAbove(element),
    () => labelOfItsStore(element, box),
    () => element.type !== "radio" && box !== element && textsIn(box, `${ANY_INPUT},i,button`).find((text) => /\p{L}/u.test(text) && (!boxOf(element).textContent.includes(text) || element.matches("input:not([role]),textarea"))),
    () => element.getAttribute("placeholder") ?? element.getAttribute("title"),
    () => element.name && element.type !== "radio" && sharedLabel(box),
  ];
  for (const source of sources) {
    // A count of characters changes with the value.
    const label = tidy((source() || "").replace(/\d+ ?\/ ?\d{3,}/, ""), 80);
    if (label) return label;
  }
  return "";
}

function cssOf(element) {
  const root = element.getRootNode();
  const attribute = (name) => (element.getAttribute(name) && !GENERATED.test(element.getAttribute(name)) ? `[${name}=${JSON.stringify(element.getAttribute(name).toWellFormed())}]` : "");
  const tag = CSS.escape(element.localName);
  const id = /^[a-z][\w-]*$/i.test(element.id) && !/\d{2}|react|mui|radix|rc_/i.test(element.id) ? `#${element.id}` : "";
  const isAlone = (css) => css && root.querySelectorAll(css).length === 1;
  const named = [attribute("name") && tag + attribute("name"), id, attribute("name") && tag + attribute("name") + attribute("value")].find(isAlone);
  // Its options may be drawn beside it.
  if (!named && element.matches(DRAWN_CHOICE)) return `${cssPath(element)}[tabindex="0"]`;
  // What is chosen is drawn before the input, and so moves it.
  const frame = !named && element.matches("input") && element.matches(COMBOBOX) ? boxOf(element) : element;
  return named ?? (frame === element ? cssPath(element) : `${cssPath(frame)} input:is(${MARKED_COMBOBOX})`);
}

const cssOfRef = (ref) => (byRef.get(ref)?.isConnected ? cssOf(byRef.get(ref)) : "");

// Fields with no <form> belong together if they are in the same part of the page.
const formOf = (element) => element.form ?? closest(element, `form,${DIALOG},[role=search],aside,nav,header,main,body`);

function describeInput({ element, shown, twin }, shownOf) {
  const attribute = (name) => tidy(element.getAttribute(name), 200);
  const box = fieldBox(element, shownOf);
  const label = labelOf(element, box);
  const radios = radiosOf(element);
  const hasCalendar = widgetOf(element) === "text" && hasCalendarSigns(element);
  const frame = element.matches("[role=group]") ? element : hasCalendar && box.contains(element.parentElement) && element.parentElement;
  const opener = frame && [...frame.querySelectorAll("button[type=button]")].at(-1);
  // Of two names for one value, the last is the one that is read back.
  const options = [...new Map([...(element.options ?? [])].filter((option) => namesAValue(option) && !option.disabled).map((option) => [option.value, option])).values()];
  // A library that loads the options as one types leaves the native list empty.
  // One that has moved the list inside itself no longer listens to it.
  const loadsLate = twin && element.localName === "select" && (options.every((option) => option.selected) || twin === wrapperOf(element));
  const hasNoBlank = element.type === "select-one" && !loadsLate && [...element.options].every(namesAValue);
  const value = valueOf(element);
  const wrong = /(^|[\s_-])(errors?|invalid|danger)(\s|--|$)/;
  let flagged = false;
  for (let at = element; at && !flagged && box.contains(at); at = at.parentElement) flagged = wrong.test(classOf(at).replace(/ng-invalid\S*/g, ""));
  const named = box.querySelector("input[aria-hidden=true][name],input[type=hidden][name]:not([name*=csrf i])");
  return {
    ref: refOf(element),
    form: refOf(formOf(element)),
    key: (chosenList(element)?.name ?? attribute("name")).replace(GENERATED, "").replace(label ? ONLY_A_PLACE : /$/, "") || (!element.matches("input,textarea") && named?.name.replace(GENERATED, "")) || label.replace(/[\s*:]+$/, "") || attribute("id").replace(GENERATED, ""),
    label: label.replace(/[\s*:：]+$/, ""),
    widget: loadsLate ? "combobox" : widgetOf(element),
    type: typeOf(element),
    css: cssOf(element),
    surface: loadsLate ? cssPath(twin) : radios.length ? radioCss(element, radios) : opener ? cssPath(opener) : element.matches(DRAWN_CHOICE) ? cssOf(element) : "",
    has_calendar: hasCalendar,
    value: element.type === "password" ? [] : value.map((text) => text.slice(0, 2000)),
    options: [...radios.map(radioName), ...options.slice(0, 40).map((option) => plain(option.label)).filter(Boolean)],
    multiple: element.multiple || isTagLine(element),
    required: element.required || hasNoBlank || Boolean(lineBehind(element)) || attribute("aria-required") === "true" || /\*/.test(label) || Boolean(box.querySelector(".required,label[class*=required]")),
    shown,
    openers: shown ? [] : openersOf(twin ?? element),
    read_only: element.matches(":disabled,[aria-disabled=true]") || (element.readOnly && !opensAList(element) && !isPicker(element)),
    invalid: flagged || attribute("aria-invalid") === "true" || element.matches(":user-invalid") || (value.length > 0 && element.matches(":invalid")),
    note: tidy(box === element ? wordsAfter(element) : textsIn(box, `${ANY_INPUT},label`).join(" "), 200),
    placeholder: attribute("placeholder") || attribute("aria-placeholder") || attribute("data-placeholder"),
    hints: tidy([hasCalendar ? "date" : "", ...["data-role", "data-provide", "data-language", "data-type", "accept", "inputmode", "autocomplete", "id"].map(attribute), classOf(element)].join(" "), 200),
    pattern: attribute("pattern"),
    min: attribute("min") || attribute("aria-valuemin").replace(UNBOUNDED, ""),
    max: attribute("max") || attribute("aria-valuemax").replace(UNBOUNDED, ""),
    step: attribute("step"),
    min_length: Math.max(element.minLength ?? 0, 0),
    max_length: Math.max(element.maxLength ?? 0, 0),
    in_chrome: isChrome(element) || isInTheTopBar(element),
    in_header: Boolean(element.closest("thead") || (element.closest("tr") && goesWithTheHead(element.closest("tr")))),
    remoteness: remotenessOf(element),
  };
}

// A page's frame need not be marked up as one. Its bar has the menu, and at most a search.
function isInTheTopBar(element) {
  const bar = element.localName === "input" && element.closest("body > :is([class*=header i],[class*=navbar i],[class*=topbar i],[id*=header i])");
  return Boolean(bar) && bar.offsetHeight < 130 && bar.querySelectorAll("a[href]").length > 3 && bar.querySelectorAll(FIELD).length === 1;
}

// How many boxes around the page's largest list leave the field out.
function remotenessOf(element) {
  const size = (list) => list.elements.length + 1000 * Boolean(list.headers?.length);
  let boxes = 0;
  for (let at = listed.toSorted((one, other) => size(other) - size(one))[0]?.holder; at && !within(element, at); at = parentOf(at)) boxes++;
  return boxes;
}

// A form may be a table with a name and one line to type in for each row, and nothing to press.
function nameOfItsRow(element) {
  const LINE = "textarea,input:not([type=hidden],[type=checkbox],[type=radio])";
  const row = element.form && element.matches(LINE) && element.closest("tr");
  const isOne = row && row.querySelectorAll(LINE).length === 1 && !row.querySelector("a,button,[type=submit],[type=image]") && !row.cells[0].querySelector(ANY_INPUT);
  return isOne ? plain(row.cells[0].textContent) : "";
}

// One field in every row of a list is the list's, where a form that is laid out as a table has each once.
function isInRowOfAList(element) {
  const row = closest(element, "tr,[role=row],li,[role=listitem]");
  const isInACard = (list) => list.elements.length > 2 && list.elements.some((card) => card.contains(element) && (list.is_table || card.querySelector("a[href]")));
  if (!row && element.matches(TICK) && !element.labels?.length && listed.some(isInACard)) return true;
  if (!row || row.querySelector("form table,table form") || closest(element, DIALOG)?.contains(row) === false) return false;
  if (closest(element, "thead,[role=columnheader]")) return element.matches("[type=checkbox],[role=checkbox]");
  const stem = (each) => (each.getAttribute("name") ?? "").replace(/\d+|__\w+__/g, "");
  const isChoice = (row.localName === "li" && element.form && !row.querySelector("a,button")) || Boolean(nameOfItsRow(element));
  const rows = [...row.parentNode.children];
  const near = rows.slice(Math.max(rows.indexOf(row) - NEAR_ROWS, 0), rows.indexOf(row) + NEAR_ROWS + 1).filter((each) => each !== row);
  const others = near.flatMap((each) => [...each.querySelectorAll(ANY_INPUT)]);
  const alike = others.some((other) => other.type === element.type && stem(other) === stem(element) && (stem(other) || element.matches(TICK)));
  return !isChoice && (alike || (row.matches("thead ~ tbody > tr") && element.type === "checkbox" && row.cells[0].contains(element)));
}

// A box with no name, in a form that the browser posts, is not sent: it may show only the options that are ticked.
const onlyChangesTheView = (box) => box.type === "checkbox" && !box.name && isPostedByTheBrowser(box.form) && Boolean(box.form.querySelector("[type=checkbox][name]")) && !box.parentElement.parentElement.querySelector("[type=hidden]");

// Nor is a choice with no name or label, which may add a field to the form.
const onlyAddsAField = (choice) => choice.matches("select:not([name],[id],[multiple],[aria-label])") && !choice.labels.length && isPostedByTheBrowser(choice.form) && Boolean(choice.form.querySelector("select[name]"));

function readInputs(all, modal) {
  const found = [];
  const drawn = [];
  for (const part of all) {
    // A form may keep a hidden pattern for the rows that are added to it.
    if (!part.matches(ANY_INPUT) || /__(prefix|name|index)__/.test(part.name) || (modal && !within(part, modal)) || closest(part, "[inert],template")) continue;
    // It only shows that its option is chosen.
    if (part.matches(TICK) && part.parentElement?.closest("[role=option],[role=listbox]")) continue;
    const element = wholeOf(part);
    if (!element || found.at(-1)?.element === element || (element.localName === "iframe" && !editableIn(element))) continue;
    if (found.length >= MAX_INPUTS) break;
    const twin = standIn(element);
    if (twin && element.localName === "textarea") continue;
    const isPart = drawn.some((outer) => outer !== element && outer.contains(element));
    const isWrapper = element.matches(COMBOBOX) && element.querySelector("input:not([type=hidden],[aria-hidden=true])")?.matches(COMBOBOX);
    const isSameRadio = element.type === "radio" && found.some((each) => each.element.type === "radio" && each.element.name === element.name && each.element.form === element.form);
    if (isPart || isWrapper || isSameRadio || (element.matches("[aria-hidden=true]") && !twin) || isInRowOfAList(element) || onlyChangesTheView(element) || onlyAddsAField(element)) continue;
    const shown = isShown(twin ?? surfaceOf(element)) || (element.matches(`${COMBOBOX},[type=checkbox],[type=file]`) && isShown(parentOf(element)));
    if (twin || element.CodeMirror || !element.matches("input,select,textarea")) drawn.push(twin ?? element);
    if (chosenList(element)) drawn.push(element.parentElement.parentElement);
    // An editor's toolbar keeps hidden fields that are no part of the form.
    const isFolded = element.form?.checkVisibility() && (element.name || element.id || element.labels?.length || element.hasAttribute("aria-label"));
    if (shown || isFolded) found.push({ element, shown, twin });
  }
  const kept = found.filter(({ element }) => element.localName === "select" || !drawn.some((outer) => outer !== element && outer.contains(element)));
  const choosers = all.filter((each) => each.localName === "button" && lineBehind(each) && isShown(each) && (!modal || within(each, modal)));
  kept.push(...[...new Set([...choosers, ...lookupsBeside(kept.filter((each) => each.shown).map((each) => each.element))])].map((element) => ({ element, shown: true })));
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

// Null unless the browser's own CSS finds just one: Playwright's knows more selectors, and shadow roots.
function onlyMatch(css) {
  const found = CSS.supports(`selector(${css})`) ? document.querySelectorAll(css) : [];
  return found.length === 1 ? found[0] : null;
}

const isSurelyShown = (css) => [onlyMatch(css)].some((only) => only && isShown(only));

function selectLine([css, types]) {
  const line = onlyMatch(css);
  if (!line?.matches(":read-write") || !types.includes(line.type) || !isShown(line)) return false;
  if (line.value || line.validity.badInput) line.select();
  line.focus();
  return document.activeElement === line;
}
