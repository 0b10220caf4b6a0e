// What a field brings into view when it is opened: options, a calendar, or a dialog with a list. Builds on inputs.js.
const MAX_OFFERED = 30;
let shownBefore = new Set();

const liveMatches = (css, root = document) => [...root.querySelectorAll(css)].filter((each) => isShown(each) && isLive(each));
const layers = () => [backdrop(), ...[...document.querySelectorAll(DIALOG)].filter(isShown)].filter(Boolean);
const newDialog = () => layers().findLast((each) => !shownBefore.has(each) && each.textContent.trim() && !each.matches("[aria-hidden=true]"));

// A dialog that lies over the field has only just been opened by it.
function noteShut(field, optionCss) {
  const opened = isUnderADialog(field) ? backdrop() : null;
  shownBefore = new Set([...liveMatches(optionCss), ...layers()].filter((each) => !opened?.contains(each)));
}

const isUnderADialog = (field) => Boolean(field && backdrop()?.textContent.trim()) && isCovered(field, null, backdrop());

function newOptions(optionCss) {
  const isNote = (each) => each.matches("[role=alert],[role=status],[class*=no-result],[class*=loading]") || each.closest("select");
  const offered = liveMatches(optionCss).filter((each) => !shownBefore.has(each) && !isNote(each));
  // Some libraries keep a list of no size for screen readers.
  return offered.filter((each) => each.offsetWidth > 1 && !offered.some((inner) => inner !== each && each.contains(inner)));
}

const optionAmong = (matches, _, text) => matches.findLastIndex((each) => plain(each.textContent) === text && !shownBefore.has(each));

function rowsToChooseFrom(dialog) {
  // With more than a search box, it is a form that edits the record.
  if (!dialog || liveMatches("input[type=text],input:not([type]),textarea", dialog).filter((each) => !each.readOnly && !each.closest("thead")).length > 1) return [];
  const tabular = liveMatches("tbody > tr,[role=row]:has([role=cell],[role=gridcell])", dialog);
  const rows = (tabular.length ? tabular : liveMatches("li,[role=listitem]", dialog)).filter((row) => !row.closest("nav") && !row.querySelector(":scope > [colspan]:only-child") && plain(row.innerText));
  return rows.slice(0, MAX_OFFERED).map((row) => {
    const tick = row.querySelector("input[type=radio],input[type=checkbox],[role=radio],[role=checkbox]");
    const buttons = liveMatches("button,[role=button]", row);
    const control = tick ? (isShown(tick) ? tick : tick.parentElement) : buttons.length === 1 ? buttons[0] : row;
    // The middle of a row may be the gap between two cells.
    const cell = control === row && [...(row.cells ?? [])].find((each) => plain(each.innerText));
    return { text: tidy(row.innerText, 200), cells: textsIn(row), css: cssPath(cell || control), control: control === row ? "" : nameOf(control) || hintsOf(control) };
  });
}

function buttonsOfDialog() {
  const buttons = liveMatches("button,[role=button]", newDialog() ?? document.createElement("div")).filter((each) => !each.closest(`${ROW},thead`));
  return buttons.map((each) => ({ css: cssPath(each), name: nameOf(each), hints: hintsOf(each) }));
}

function offerOf(field, optionCss) {
  const dialog = newDialog();
  const focused = document.activeElement;
  const around = field ? [field, field.closest("[role=combobox][aria-expanded]"), standIn(field), standIn(field)?.querySelector("[aria-expanded]")] : [];
  const isOurs = focused === field || field?.contains(focused) || (field && standIn(field)?.contains(focused)) || !focused?.form;
  return {
    options: newOptions(optionCss).slice(0, MAX_OFFERED).map((each) => ({ text: plain(each.textContent), chosen: each.matches("[aria-selected=true]:not([class*=highlight])") })),
    rows: rowsToChooseFrom(dialog),
    has_calendar: hasCalendar(field),
    has_dialog: Boolean(dialog),
    is_expanded: around.some((each) => each?.matches("[aria-expanded=true]")),
    takes_text: Boolean(isOurs && focused?.matches("input:read-write,textarea:read-write") && (focused === field || focused.type === "search" || focused.matches(COMBOBOX) || field?.contains(focused) || dialog?.contains(focused))),
  };
}

// An input may lie under what its widget draws.
function clickableOf(field) {
  field.scrollIntoView({ block: "nearest" });
  const box = field.getBoundingClientRect();
  return isShown(field) && within(elementAt(box.x + box.width / 2, box.y + box.height / 2), field) ? cssOf(field) : cssPath(boxOf(field));
}

// The floating month that a day is in. A list of minutes goes on past 31.
function monthOf(day) {
  let month = day;
  for (let depth = 0; month && !month.textContent.replace(/\s/g, "").includes("1011121314151617181920"); depth++) month = depth < 7 ? month.parentElement : null;
  if (!month || month.textContent.replace(/\s/g, "").includes("313233") || !isShown(day)) return null;
  for (let at = month; at; at = at.parentElement) {
    if (at.querySelector("form,main")) return null;
    if (/absolute|fixed/.test(getComputedStyle(at).position)) return month;
  }
  return null;
}

// Another field's calendar may be open too, since the focus has moved on to it.
function isOwnedBy(field, month) {
  const focused = document.activeElement;
  return !field || !focused?.matches("input") || field.contains(focused) || month.contains(focused) || !(isPicker(focused) || hasCalendarSigns(focused));
}

function hasCalendar(field) {
  const days = document.evaluate("//*[text()[normalize-space()='15']]", document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  const months = Array.from({ length: Math.min(days.snapshotLength, 50) }, (_, at) => monthOf(days.snapshotItem(days.snapshotLength - 1 - at)));
  return months.some((month) => month && isOwnedBy(field, month));
}

function dayAmong(matches, ref) {
  const field = byRef.get(ref)?.getBoundingClientRect() ?? new DOMRect();
  const distance = (day) => Math.hypot(monthOf(day).getBoundingClientRect().x - field.x, monthOf(day).getBoundingClientRect().y - field.y);
  const days = matches.filter((day) => monthOf(day) && isLive(day) && !/[a-z]disabled/i.test(classOf(day)));
  return matches.indexOf(days.toSorted((one, other) => distance(one) - distance(other))[0]);
}

function headingOfDialog(field) {
  const heading = field && closest(field, DIALOG)?.querySelector("h1,h2,h3,h4,h5,[role=heading],[class*=title]");
  return heading && isShown(heading) && !heading.closest(OPERABLE) ? cssPath(heading) : "";
}
