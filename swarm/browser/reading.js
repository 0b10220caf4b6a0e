// Reads a widget's value, a row's cells and a list's pager. It uses nothing else of ours: exported tests carry it.
const plain = (text) => String(text ?? "").replace(/[\s\u200b\ufeff]+/g, " ").trim().toWellFormed();
// A utility class such as "disabled:opacity-50" says how it would look, and not how it is.
const classOf = (element) => (element?.getAttribute("class") ?? "").replace(/\S*[:[]\S*/g, "");
const codeIn = (element, name) => (name === "class" ? classOf(element) : (element.getAttribute(name) ?? ""));
// A library that draws its own tooltips empties the title.
const tooltipOf = (element) => ["title", "data-original-title", "data-bs-original-title", "data-bs-title", "data-tippy-content"].map((name) => element.getAttribute(name)).find(Boolean);
const EDITABLE = "[contenteditable]:not([contenteditable=false],[contenteditable=inherit])";
// It is not sent itself, and only picks from what it suggests.
const PICKING_LINE = ":is([class*=multiselect i],[class*=multi-select i]) > input[type=text]:not([name])";
// It has no role, but takes the focus, is classed as a select and has an arrow or a menu.
const DRAWN_CHOICE = 'div[tabindex="0"][class*=select]:not([role],[class*=selected],[class*=selectable],[class*=select-none]):has([class*=dropdown],[class*=arrow],[class*=caret],.menu):not(:has(a[href],button,table,input:not([type=hidden])))';
const MARKED_COMBOBOX = `[role=combobox],[aria-haspopup=listbox],input[aria-autocomplete=list],${PICKING_LINE}`;
const COMBOBOX = `${MARKED_COMBOBOX},${DRAWN_CHOICE}`;
const FIELD = `input:not([type=hidden],[aria-hidden=true]),select,textarea:not([aria-hidden=true]),${EDITABLE},[role=combobox],[aria-haspopup=listbox]`;

function textsIn(root, leftOut, isSeen = (element) => element.checkVisibility()) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const found = [];
  while (found.length < 60 && walker.nextNode()) {
    const { data, parentElement: parent } = walker.currentNode;
    const unwanted = leftOut && parent.closest(leftOut);
    if (plain(data) && !(unwanted && unwanted !== root && root.contains(unwanted)) && (parent.localName === "option" ? parent.selected : isSeen(parent))) found.push(plain(data));
  }
  return found;
}

const endsARunOfChips = (line) => line.matches("ul > li:last-child > input:not([name],[role])");

// The frame that a combobox draws around its input and its chosen values.
function boxOf(element) {
  let box = element;
  if (!element.matches(FIELD) || element.localName === "button") return box;
  for (let up = box.parentElement, depth = 0; up && depth < 4; up = up.parentElement, depth++) {
    const style = getComputedStyle(box);
    const isFramed = (box !== element || element.localName === "div") && (parseFloat(style.borderBottomWidth) > 0 || box.querySelector(":scope > fieldset"));
    const others = [...up.querySelectorAll(FIELD)].some((other) => !other.contains(element) && !element.contains(other) && other.checkVisibility());
    const isLabelled = [...up.querySelectorAll("label")].some((label) => !(endsARunOfChips(element) && label.parentElement === element.parentElement));
    if (isFramed || others || isLabelled || up.matches("form,td,label")) break;
    box = up;
  }
  return box;
}

const isPostedByTheBrowser = (form) => Boolean(form?.matches("[method=post i]"));

// A bare line within a frame, where Enter turns what was typed into a tag beside it.
function isTagLine(element) {
  if (!element.matches("input[type=text],input:not([type])") || element.matches("[role=combobox],[aria-autocomplete=list]")) return false;
  // A form that the browser posts sends a named line as it is, and Enter sends the form.
  if (element.name && isPostedByTheBrowser(element.form)) return false;
  const names = [...["name", "id", "placeholder", "aria-label"].map((name) => element.getAttribute(name)), classOf(element.parentElement)];
  const isCalledSo = /(\b|_)(tag|chip|keyword)/i.test(names.join(" ")) && !/filter|search/i.test(names.join(" "));
  return (isCalledSo || endsARunOfChips(element)) && !parseFloat(getComputedStyle(element).borderBottomWidth) && boxOf(element) !== element;
}

// Of two lists side by side, the first offers and the second holds what is chosen.
function chosenList(select) {
  const pair = [...(select.multiple && select.parentElement?.parentElement?.querySelectorAll("select[multiple]") || [])];
  const sideBySide = pair.length === 2 && pair[1].getBoundingClientRect().left >= pair[0].getBoundingClientRect().right;
  const stem = (each) => each.id.replace(/[-_]?[a-z]+$/i, "");
  return sideBySide && pair[0] === select && stem(select).length > 3 && stem(select) === stem(pair[1]) ? pair[1] : null;
}

function radiosOf(element) {
  if (element.matches("[role=radiogroup]")) return [...element.querySelectorAll("[role=radio]")];
  const all = element.type === "radio" ? [...(element.form ?? element.getRootNode()).querySelectorAll("input[type=radio]")] : [];
  return all.filter((each) => each.name === element.name);
}

const labelOfRadio = (radio) => radio.labels?.[0] ?? radio.ariaLabelledByElements?.[0];
const radioName = (radio) => plain(labelOfRadio(radio)?.textContent) || plain(radio.textContent) || radio.getAttribute("aria-label") || radio.value || "";
// The body of a frame that is a rich-text editor.
const editableIn = (element) => (element.contentDocument?.body?.isContentEditable ? element.contentDocument.body : null);

function typedText(element) {
  if (element.CodeMirror) return element.CodeMirror.getValue();
  // A mask that is blank, or filled in part, shows its pattern as its value.
  const isUnfilled = /^[MDY_ ./-]+$/.test(element.placeholder) && /^(?=.*[MDY_])[\dMDY_ ./-]+$/.test(element.value);
  if (element.matches("input,textarea")) return isUnfilled ? "" : element.value;
  const editable = editableIn(element) ?? (element.isContentEditable ? element : null);
  const hint = editable?.querySelector("[contenteditable=false]:is([aria-hidden=true],[class*=placeholder i],[data-slate-placeholder])");
  return !editable || (hint && plain(hint.innerText) === plain(editable.innerText)) ? "" : editable.innerText;
}

// A button that opens a dialog may keep the choice in a hidden line, which the form insists on.
const lineBehind = (button) => button.matches("input[required]:not([type=file],[type=checkbox],[type=radio]) + button[type=button]") && !button.previousElementSibling.checkVisibility() && button.previousElementSibling;

function chosenTexts(element) {
  if (element.matches(DRAWN_CHOICE)) return textsIn(element, "[class*=label],[class*=placeholder],.default,.menu,ul");
  if (element.matches("[data-placeholder]:not(input)") || lineBehind(element).value === "") return [];
  const unchosen = "[aria-hidden=true],[aria-live],[role=listbox],[role=log],[role=option],legend,label,i,[class*=floating-label],[class*=placeholder i],[id*=placeholder]";
  // In a tab that is not open nothing is visible, and the choices are there all the same.
  const isDrawnIn = (box) => (each) => each === box || (getComputedStyle(each).display !== "none" && isDrawnIn(box)(each.parentElement));
  const wordsIn = (box) => textsIn(box, unchosen, box.checkVisibility() ? undefined : isDrawnIn(box)).filter((text) => /[\p{L}\p{N}]/u.test(text));
  // With no frame, the box around it takes in its neighbours.
  const texts = wordsIn(element.matches("div[role=combobox]") && wordsIn(element).length ? element : boxOf(element));
  // Several choices may be shown as one text. A hidden input then lists as many values.
  const values = element.parentElement?.querySelector(":scope > input[aria-hidden=true]")?.value.split(/,(?! )/) ?? [];
  return texts.length === 1 && values.length > 1 && texts[0].split(", ").length === values.length ? texts[0].split(", ") : texts;
}

const TICK = "input[type=checkbox],[role=switch],[role=checkbox]";
// A library that takes the click for itself leaves the input's own state behind.
const isTicked = (box) => box.matches("[aria-checked=true],[aria-pressed=true]") || (!box.hasAttribute("aria-checked") && Boolean(box.checked));

// Null for a row that has no box.
function tickOf(row) {
  const box = row.querySelector(TICK);
  return box && isTicked(box);
}

// With no words, 0 or -1 stands for no choice.
const namesAValue = (option) => option.value !== "" && Boolean(plain(option.label) || !/^(0|-1)$/.test(option.value));

// One value may have two names, as "me" and a person's are.
function chosenOptions(select) {
  const byValue = new Map([...select.options].map((option) => [option.value, option]));
  return [...select.selectedOptions].filter(namesAValue).map((option) => byValue.get(option.value));
}

// The blank option may stand for keeping the present value, and name it: "open (unchanged)".
const keptChoice = (select) => (select.value === "" && plain(select.selectedOptions[0]?.label).match(/^(\p{L}[^()]*) \(\P{N}+\)$/u)?.slice(1)) || null;

function valueOf(element) {
  // A library that draws the choices itself may give them no words.
  const labels = (options) => [...options].map((option) => plain(option.label) || option.value);
  if (radiosOf(element).length) return radiosOf(element).filter((each) => each.checked || each.matches("[aria-checked=true]")).map(radioName);
  if (element.matches("[role=group]")) {
    const isWhole = !element.querySelector("[role=spinbutton]:not([aria-valuenow])");
    return isWhole ? [textsIn(element, "legend,label,button").join("").replace(/\p{Cf}/gu, "")] : [];
  }
  if (element.matches(TICK)) return isTicked(element) ? ["on"] : [];
  if (element.type === "file") return [...element.files].map((file) => file.name);
  if (element.localName === "select") return keptChoice(element) ?? labels(chosenList(element)?.options ?? chosenOptions(element));
  if (isTagLine(element)) return chosenTexts(element);
  const own = typedText(element);
  // An input that is not drawn may hold the ids of what is shown in its place.
  const isCovered = element.matches("[role=combobox]") && getComputedStyle(element).opacity === "0" && chosenTexts(element).length > 0;
  if (plain(own) && !isCovered) return [own.trim().toWellFormed()];
  const isTyped = element.matches("input,textarea,iframe") && !element.matches(COMBOBOX);
  return isTyped || element.isContentEditable || element.CodeMirror ? [] : chosenTexts(element);
}

// Without the bar of actions below a row's name, and without what tells a screen reader of the row's box.
function ownText(cell) {
  const isABar = (part) => part.matches("div,ul,p") && part.querySelectorAll("a,button").length > 1 && !textsIn(part, "a,button").some((text) => /[\p{L}\p{N}]/u.test(text));
  const whole = plain(cell.innerText);
  if (cell.childElementCount < 2) return whole;
  if (cell.querySelector(TICK) && plain(cell.querySelector("[class*=sr-only],[class*=screen-reader],[class*=visually]")?.innerText) === whole) return "";
  return plain([...cell.children].slice(1).filter(isABar).reduce((text, bar) => text.replace(plain(bar.innerText), ""), whole)) || whole;
}

// "3 minutes ago", in the page's language and in English.
let knownAges = null;
function agePattern() {
  if (knownAges) return knownAges;
  const languages = ["en", document.documentElement.lang.match(/^[a-z]{2}\b/i)?.[0] ?? "en"];
  const worded = (language, unit) => [1, 2, 5].map((count) => new Intl.RelativeTimeFormat(language).format(-count, unit).replace(/\s*\d\s*/, "\\s?\\d+\\s?"));
  knownAges = new RegExp(languages.flatMap((language) => ["second", "minute", "hour", "day", "week", "month", "year"].flatMap((unit) => worded(language, unit))).join("|"), "giu");
  return knownAges;
}

// A row's age changes by itself.
const ageless = (text) => text.replace(agePattern(), "…");

// An age cannot be put in order, but the time that the markup gives for it can.
function timeBehind(cell) {
  const stamped = [cell, ...cell.querySelectorAll("[datetime],[data-timestamp]")].find((each) => each.matches("[datetime],[data-timestamp]"));
  const given = stamped?.getAttribute("datetime") ?? stamped?.dataset.timestamp ?? "";
  const time = new Date(/^\d{10}(\.\d+)?$/.test(given) ? given * 1000 : /^\d{4}-\d\d-\d\d./.test(given) ? given : NaN);
  return time.getTime() && ageless(cell.innerText) !== cell.innerText && cell.innerText.length < 40 ? time.toISOString().slice(0, 19).replace("T", " ") : "";
}

// Their font draws a word as a picture.
const WORD_ICON = "mat-icon,[class*=material-icon],[class*=material-symbols]";
const withoutIcons = (text, cell) => [...cell.querySelectorAll(WORD_ICON)].reduce((rest, icon) => plain(rest.replace(plain(icon.textContent), "")), text);

function cellText(cell) {
  const field = cell.querySelector("select,input[type=text],input[type=number],input[type=date]");
  const text = field ? plain(field.selectedOptions?.[0]?.label ?? field.value) : timeBehind(cell) || withoutIcons(ownText(cell), cell);
  return (text || plain(cell.querySelector("img[alt]:not(a img)")?.alt)).slice(0, 400);
}

// A table that is built of boxes has its header in the first, which is classed unlike those below it and holds no figure.
function isHeadBox(box) {
  const below = [box.nextElementSibling, box.nextElementSibling?.nextElementSibling ?? box.nextElementSibling];
  const hasOwnClass = (one, other) => [...one.classList].some((name) => !other.classList.contains(name));
  const isUnlike = (row) => row?.childElementCount === box.childElementCount && hasOwnClass(box, row) && hasOwnClass(row, box);
  return box.localName === "div" && !box.previousElementSibling && box.childElementCount > 2 && below.every(isUnlike) && /^\D{1,150}$/.test(plain(box.textContent)) && textsIn(box).length > 1;
}

// Its header may also be a bar of its own above the rows, with a box at the left edge of each column.
function headBoxesAbove(holder) {
  const bar = holder?.previousElementSibling;
  const row = bar?.childElementCount > 2 && [holder.children[0], holder.children[1]].find((each) => each?.childElementCount > 2);
  if (!row || bar.offsetHeight > 80 || bar.className === row.className || !/^\D{6,400}$/.test(plain(bar.textContent))) return null;
  const left = (box) => box.getBoundingClientRect().left;
  const heads = [...row.children].map((cell) => [...bar.children].find((head) => head.offsetWidth > 12 && Math.abs(left(head) - left(cell)) < 4));
  return heads.every(Boolean) && new Set(heads).size === heads.length ? heads : null;
}

// An old table's header is a first row of plain cells, which are classed as one or are bold where the next row's are not.
function isHeadRow(row) {
  if (row.previousElementSibling?.localName === "tr" || row.rowIndex !== 0 || row.cells.length < 2 || !row.nextElementSibling || row.querySelector("th,input:not([type=checkbox]),select,textarea")) return false;
  const worded = (each) => [...each.cells].filter((cell) => cell.textContent.trim());
  const isBold = (cell) => getComputedStyle(cell.querySelector("b,strong") ?? cell).fontWeight > 500;
  const looksHeading = (each) => /head/i.test(classOf(each)) || worded(each).every((cell) => /head/i.test(classOf(cell)) || isBold(cell));
  return worded(row).length > 1 && looksHeading(row) && !looksHeading(row.nextElementSibling) && !worded(row).some((cell) => /^[\d\s.,:-]+$/.test(cell.textContent));
}

const wordlessSortLinks = (cell) => (cell.textContent.trim() ? [] : [...cell.querySelectorAll("a[href]")].filter((link) => /[?&][^=&]*(sort|order)[^=&]*=/i.test(link.search)));

// Below the headers, a row may hold their arrows or their filters, and no record.
function goesWithTheHead(row) {
  // `sectionRowIndex` would count through all the rows above, for each row.
  const isFarDown = !row.cells || row.previousElementSibling?.previousElementSibling?.previousElementSibling;
  if (isFarDown || [...row.cells].filter((cell) => !cell.querySelector("select") && cell.textContent.trim()).length > 1) return false;
  const asks = (cell) => [...cell.querySelectorAll("input:not([type=checkbox],[type=hidden],[type=submit])")].some((line) => /filter|search/i.test(`${line.name} ${classOf(line)} ${classOf(row)}`));
  const isOfThatKind = (each) => [...each.cells].filter((cell) => asks(cell) || wordlessSortLinks(cell).length).length > 1;
  // Arrows that every row has move its record.
  return isOfThatKind(row) && !isOfThatKind([...row.closest("table").rows].at(-1));
}

const isClassedAsASum = (row) => /(^|[\s_-])((sub)?totals?|stats|aggregat\w+)([\s_-]|$)/.test(classOf(row));
const sumsOthersUp = (row) => isClassedAsASum(row) && [...row.parentElement.children].some((other) => !isClassedAsASum(other));

// A row whose cells all span others holds a message, a group's name or a pager, and a hidden one measures the columns.
// Playwright's `:has` is too slow for this.
const holdsData = (row) => !row.matches("tr,[role=row]") ? !isHeadBox(row) : Boolean(!row.matches("[aria-hidden=true]") && !isHeadRow(row) && !goesWithTheHead(row) && !sumsOthersUp(row) && row.querySelector(row.cells ? ":scope > :is(a,td:is(:not([colspan]),[colspan='1']))" : "[role=cell],[role=gridcell]"));

const GRID = "[role=grid],[role=treegrid],[role=table]";
const placeOf = (element, axis) => Number(element.getAttribute(`aria-${axis}index`));
const inPlace = (elements, axis) => (elements.every((each) => placeOf(each, axis)) ? elements.toSorted((one, other) => placeOf(one, axis) - placeOf(other, axis)) : elements);

// A grid with pinned columns draws a row in pieces.
function piecesOf(row) {
  const grid = !row.cells && placeOf(row, "row") && row.closest(GRID);
  return grid ? [...grid.querySelectorAll(`[role=row][aria-rowindex="${placeOf(row, "row")}"]`)].filter(holdsData) : [row];
}

// Each once, and in the order in which they are shown: a grid may move its rows by their style alone.
const rowsAmong = (elements) => inPlace([...new Set(elements.filter(holdsData).map((row) => piecesOf(row)[0] ?? row))], "row");
const cellsInGrid = (row) => inPlace(piecesOf(row).flatMap((piece) => [...piece.querySelectorAll("[role=cell],[role=gridcell],[role=rowheader]")]), "col");

const picturesIn = (card) => [...card.querySelectorAll("img[alt]")].map((picture) => plain(picture.alt)).filter(Boolean);

// A script can make a row of links, where the parser would allow only cells.
const cellsInTable = (row) => row.cells && [...row.children].filter((child) => child.matches("td,th,a"));

function cellsOf(row) {
  const cells = cellsInTable(row) ?? (isHeadBox(row.parentElement?.firstElementChild ?? row) || (!row.matches("[role=row]") && headBoxesAbove(row.parentElement)) ? row.children : null) ?? cellsInGrid(row);
  if (!cells.length) return (row.textContent.trim() ? textsIn(row, WORD_ICON) : picturesIn(row)).slice(0, 24).map((text) => text.slice(0, 400));
  return [...cells].slice(0, 24).flatMap((cell) => [cellText(cell), ...Array(Math.min(cell.colSpan ?? 1, 24) - 1).fill("")]);
}

// The words of an element that no control of its own holds, as the count beside a pager's links.
const captionOf = (element) => textsIn(element, "a,button,select,[role=button],[role=combobox],[aria-current],[class*=this-page],[class*=current]").join(" ");

function isLive(control) {
  const off = control.closest(":disabled,[aria-disabled=true]") ?? [control, control.parentElement].find((each) => /(^|[\s_-])disabled/.test(classOf(each)));
  return !off && control.checkVisibility({ visibilityProperty: true }) && getComputedStyle(control).pointerEvents !== "none";
}

function pageNumbers(scope, isInRow) {
  const numbers = [...scope.querySelectorAll("a,button,span,li,em,strong,b")].filter((each) => !each.firstElementChild?.textContent.trim() && /^\d{1,3}$/.test(each.textContent.trim()) && !isInRow(each) && each.checkVisibility());
  const items = numbers.map((each) => ({ number: Number(each.textContent), control: each.closest("a[href],button,[role=button],[role=link],a,li[tabindex]"), element: each }));
  const second = items.find((item, at) => at && item.number === items[at - 1].number + 1 && (item.control || items[at - 1].control));
  let bar = second?.element;
  while (bar && !bar.contains(items[items.indexOf(second) - 1].element)) bar = bar.parentElement;
  return bar && !bar.querySelector("table") ? items.filter((item) => bar.contains(item.element)) : [];
}

function currentOf(items) {
  const isClassed = (each) => /(^|[\s_-])(active|current|selected)/.test(classOf(each));
  const marks = [
    ({ control }) => !control || control.disabled,
    ({ element }) => element.closest("[aria-current]:not([aria-current=false])"),
    ({ element, control }) => [element, control].some((each) => each && isClassed(each)),
    ({ control }) => control && isClassed(control.parentElement),
  ];
  // A router may mark every link to the route that it is at, whatever the query.
  const telling = marks.filter((mark) => items.filter(mark).length < Math.max(2, items.filter((item) => item.control).length));
  const heeded = telling.some((mark) => items.some(mark)) ? telling : marks;
  const marked = (item) => heeded.some((mark) => mark(item));
  const looks = items.map(({ control, element }) => getComputedStyle(control ?? element)).map((style) => style.backgroundColor + style.color + style.fontWeight);
  return items.find(marked) ?? (items.length > 2 ? items.find((_, at) => looks.filter((each) => each === looks[at]).length === 1) : null);
}

const statesAPlace = (text) => /^\D{0,12}\d+\D{1,8}\d+\D{0,4}$/.test(plain(text)) && !/\d[.:,]\d/.test(text);

// Near "Page 1 of 3", its address ends in the next number.
function leadsOnFromAPlace({ pathname, parentElement: bar }) {
  const places = [...bar.children, ...(bar.parentElement?.children ?? [])].map((each) => each.textContent).filter(statesAPlace);
  return places.some((place) => pathname?.match(/\/(\d+)\/?$/)?.[1] === String(Number(place.match(/\d+/)[0]) + 1));
}

// Beside "Page 1 of 3", icons with no name at all lead on and back.
function arrowBesideAPlace(bar) {
  const parts = [...bar.children];
  const at = parts.findIndex((part) => statesAPlace(part.textContent));
  const isAnIcon = (part) => part.matches("button,a") && !plain(part.textContent) && !part.matches("[aria-label],[title],[aria-haspopup]");
  const after = parts.slice(at + 1);
  return at >= 0 && parts.every((part, place) => place === at || isAnIcon(part)) ? after[at ? 0 : after.length >> 1] : null;
}

// Without the wrappers that only lay it out or let it scroll.
function widerThan(box) {
  let wider = box.parentElement;
  const addsNothing = (each) => each.textContent.trim() === box.textContent.trim() && each.querySelectorAll("a,button").length === box.querySelectorAll("a,button").length;
  while (wider?.parentElement && wider.localName === "div" && addsNothing(wider)) wider = wider.parentElement;
  return wider;
}

const pageIn = (address) => Number(address.match(/[?&/]page[=/](\d{1,4})(?![^&/#])/i)?.[1] ?? 1);

// The control that shows the "first", "next" or "last" page of the list that `row` is in. `name` is one that may.
function pagerControl(row, [wanted, name]) {
  const rows = [...(row.cells ? row.closest("table").querySelectorAll(":scope > tbody > tr") : row.parentElement.children)];
  row = rows.slice(0, rows.indexOf(row) + 1).findLast(holdsData) ?? row;
  const isARow = (each) => each.localName === row.localName && (row.cells ? each.cells.length === row.cells.length : each.classList[0] === row.classList[0]);
  const isInRow = (element) => Boolean(element) && (element.parentElement === row.parentElement ? isARow(element) : isInRow(element.parentElement));
  const codeOf = (control) => [control, control.parentElement, ...control.querySelectorAll("*")].slice(0, 5).flatMap((each) => ["class", "rel", "aria-label", "title", "data-testid", "data-icon", "id"].map((key) => codeIn(each, key))).join(" ");
  const hasAnother = (box) => [box, ...box.querySelectorAll("table")].some((table) => table.rows?.length > 3 && !table.contains(row) && table.querySelector("th ~ th") && table.querySelector("td") && !isInRow(table) && table.checkVisibility());
  for (let scope = row.parentElement, depth = 0; scope && depth < 8; scope = widerThan(scope), depth++) {
    if (row.closest("nav")?.contains(scope) === false) return null;
    // Among several lists, a pager is this one's only if it follows it and touches no other.
    if (depth > 1 && row.closest("table") && hasAnother(scope)) {
      [scope, depth] = [[...scope.children].find((child) => child.contains(row)).nextElementSibling, 8];
      if (!scope || [scope, scope.nextElementSibling ?? scope].some(hasAnother)) return null;
    }
    const items = pageNumbers(scope, isInRow);
    const current = currentOf(items);
    const later = items.filter((item) => current && item.number > current.number && item.control && isLive(item.control));
    if (wanted === "first" && items.length) return current?.number > 1 && items[0].number === 1 ? items[0].control : null;
    if (wanted === "last" && items.length) return later.at(-1)?.control ?? null;
    if (later[0] && later[0].number === current.number + 1) return later[0].control;
    const controls = [...scope.querySelectorAll("a,button,[role=button],input[type=submit],input[type=button],[class*=pagin i] > li > span:only-child:not(:has(a,button)),[class*=pagin i] div:is([class*=next i],[class*=arrow-right i]):not(:has(a,button,div))")].filter((each) => !isInRow(each) && !each.closest("thead,[role=columnheader],[aria-expanded]") && each.textContent.trim().length < 24);
    const asked = (control) => control.href ?? [...(control.form?.querySelectorAll("input[type=hidden]") ?? [])].map(({ name }) => `${name}=`).join();
    const said = (control) => plain(control.localName === "input" ? control.value : control.textContent);
    const inPager = (control) => items.length || statesAPlace(control.previousSibling?.data) || leadsOnFromAPlace(control) || control.closest("[class*=pagin i],[class*=pager i],.pages,[aria-label*=pagin i]") || /(page|\bp|offset|pos|start|first|cursor|after|skip)[\w%[\]]*=/.test(asked(control));
    const leadsToTheFirst = (control) => /^(<<|\|<)$/.test(said(control)) || /(\b|_)first[-_ ]?page/i.test(codeOf(control));
    const first = wanted === "first" && controls.find((control) => inPager(control) && leadsToTheFirst(control));
    if (first) return isLive(first) ? first : null;
    const tests = [
      // The number of the page at hand may be bare text.
      (control) => inPager(control) && /^\d+$/.test(said(control)) && plain(control.previousSibling?.data).split(" ").at(-1) === String(Number(said(control)) - 1),
      (control) => control.matches("[rel~=next]"),
      (control) => /(\b|_)next(\b|_|[A-Z])|NavigateNext/.test(codeOf(control)) && !/calendar|picker|month/i.test(codeOf(control)),
      (control) => typeof control.href === "string" && pageIn(control.href) === pageIn(location.href) + 1,
      // Above the list, "Older" may as well lead to an older version of the whole page.
      (control) => name && (inPager(control) || !control.href || row.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING) && [said(control), control.getAttribute("aria-label"), control.title, control.querySelector("img")?.alt].some((text) => plain(text) === name),
      (control) => inPager(control) && (/^[›>→]$/.test(said(control)) || /(chevron|angle|arrow|caret)[-_]?(circle-)?right/i.test(codeOf(control))),
      (control) => inPager(control) && /[›>→»]$/.test(said(control)),
      (control) => /^[→⮕➡▶►]\ufe0e?$/.test(said(control)) && /^[←⬅◀◄]\ufe0e?$/.test(plain(control.previousElementSibling?.textContent)),
      (control) => control === arrowBesideAPlace(control.parentElement),
    ];
    const next = wanted === "next" && tests.map((test) => controls.find(test)).find(Boolean);
    if (next || items.length) return next && isLive(next) && !(current && !later.length && items.length > 1) ? next : null;
  }
  return null;
}

// A link that leads to a page about the file gives none.
async function fileBehind(links) {
  for (const link of links.slice(0, 4)) {
    const answer = await fetch(link.href, { signal: AbortSignal.timeout(10_000) }).catch(() => null);
    if (answer?.ok && !/html/.test(answer.headers.get("content-type"))) return answer.arrayBuffer().catch(() => null);
  }
  return null;
}

async function bytesOf(links) {
  const file = await fileBehind(links);
  return file ? [[...new Uint8Array(file).slice(0, 4096)].map((byte) => byte.toString(16).padStart(2, "0")).join("")] : [];
}

// A file in another encoding than UTF-8, or of over 2 MB, is not read.
async function textOfFile(links) {
  const file = await fileBehind(links);
  const text = file && file.byteLength < 2e6 ? new TextDecoder().decode(file) : "";
  return text && !text.includes("\ufffd") ? [text] : [];
}

// What a claim compares: a "field", the "rows" of a list, one "column", a "caption", a page's "text", or a file's "bytes" or text ("download").
function read(elements, [what, column]) {
  if (what === "field") return elements.length ? valueOf(elements[0]) : [];
  if (what === "count") return [String(elements.length)];
  if (what === "shown") return elements.map((each) => plain(each.matches("input,select,textarea") ? valueOf(each).join(", ") : each.innerText));
  if (what === "bytes") return bytesOf(elements);
  if (what === "download") return textOfFile(elements);
  if (what === "caption") return elements.slice(0, 1).map(captionOf);
  const withFrames = (each) => [each, ...[...each.querySelectorAll("iframe")].flatMap((frame) => (frame.checkVisibility() && !editableIn(frame) && frame.contentDocument?.body) || [])];
  if (what === "text") return elements.flatMap(withFrames).flatMap((each) => [plain(each.innerText), ...[...each.querySelectorAll("input:is([type=text],[type=email],[type=url],[type=tel],:not([type])),textarea")].map((field) => field.value)]);
  const ticked = (row) => (tickOf(row) ? ["☑"] : []);
  return rowsAmong(elements).map((row) => (what === "column" ? (cellsOf(row)[column] ?? "") : ageless([...cellsOf(row).filter(Boolean), ...ticked(row)].join(" "))));
}
