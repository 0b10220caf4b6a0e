// Reads what the page says: its text, lists, messages and spinners. Builds on dom.js.
const MAX_ROWS = 120;
const CHROME = "nav,header,footer,[role=navigation],[role=banner],[role=contentinfo]";
const NOTICE = "[role=status],[role=alert],[aria-live]:not([aria-live=off]),output,.toast,.snackbar,.flash,.alert,.notice,.notification,.messagelist,ul.messages,.flashes,.errornote,.errorlist,.error,.success,.invalid-feedback";

// CSS that finds the element on a page whose other parts have changed, if its kind allows that.
function shortPath(element) {
  const named = stableName(element.getAttribute("id")) ? [`#${CSS.escape(element.getAttribute("id"))}`] : [];
  const isAlone = (css) => /^[\w.#\s[\]=-]+$/.test(css) && element.matches(css) && document.querySelectorAll(css).length === 1;
  return [...named, signature(element), component(element)].find(isAlone) ?? cssPath(element);
}

const spot = (element) => ({ component: component(element), element: shortPath(element), text: tidy(element.innerText, 80) });
const linesOf = (element) => (element.innerText ?? "").slice(0, 60000).split("\n").map((line) => tidy(line, 300)).filter(Boolean);
const isChrome = (element) => !closest(element.closest(CHROME) ?? element, "main,article,section,dialog,[role=dialog],[role=main]") && Boolean(element.closest(CHROME));

function mainLines() {
  const lines = document.body ? linesOf(document.body).slice(0, 1500) : [];
  for (const part of document.querySelectorAll(CHROME)) {
    if (!isChrome(part) || part.parentElement?.closest(CHROME)) continue;
    for (const line of linesOf(part)) if (lines.includes(line)) lines.splice(lines.indexOf(line), 1);
  }
  return lines;
}

function cellText(cell) {
  const field = cell.querySelector("select,input[type=text],input[type=number],input[type=date]");
  return tidy(field ? (field.selectedOptions?.[0]?.label ?? field.value) : cell.innerText, 200);
}

function piecesOf(item) {
  const walker = document.createTreeWalker(item, NodeFilter.SHOW_TEXT);
  const pieces = [];
  while (pieces.length < 24 && walker.nextNode()) {
    const { data, parentElement: parent } = walker.currentNode;
    if (data.trim() && (parent.localName === "option" ? parent.selected : parent.checkVisibility())) pieces.push(tidy(data, 200));
  }
  return pieces;
}

function readRow(row) {
  const cells = row.cells ? [...row.cells].slice(0, 24).flatMap((cell) => [cellText(cell), ...Array(Math.min(cell.colSpan, 24) - 1).fill("")]) : piecesOf(row);
  return { cells, checked: row.querySelector("input[type=checkbox]")?.checked ?? null };
}

function listing(holder, rows, css, more) {
  const shown = rows.filter((row) => row.checkVisibility());
  const read = shown.slice(0, MAX_ROWS).map(readRow);
  return { component: component(holder), selector: `${shortPath(holder)} > ${css}:visible`, rows: read, cut: shown.length > MAX_ROWS, ...more };
}

function readTable(table) {
  const hasData = (row) => row.parentElement.localName === "tbody" && row.querySelector("td");
  const head = [...table.rows].find((row) => !hasData(row) && row.parentElement.localName !== "tfoot");
  const headers = [...(head?.cells ?? [])];
  const sorted = headers.findIndex((cell) => /scending/.test(cell.getAttribute("aria-sort")));
  return listing(table, [...table.rows].filter(hasData), "tbody > tr:has(td)", {
    is_table: true,
    headers: headers.map((cell) => tidy(cell.innerText, 60)),
    footer: [...(table.tFoot?.rows ?? [])].slice(0, 8).map(readRow),
    sorted_column: sorted < 0 ? null : sorted,
    descending: headers[sorted]?.getAttribute("aria-sort") === "descending",
  });
}

function readListings(all) {
  const found = [];
  for (const element of all) {
    if (found.length >= 12) break;
    const first = element.firstElementChild;
    if (!first) continue;
    const isCards = first.matches("article,[role=listitem],div[class]") && first.childElementCount > 1 && element.childElementCount > 1 &&
      first.className === first.nextElementSibling.className && first.localName === element.lastElementChild.localName && !element.closest("form");
    if (!(isCards || element.matches("table,ul,ol")) || element.closest("nav,[role=menu],[role=tablist],[role=listbox],td") || element.matches(NOTICE.replace(/\[aria-live\][^,]*,/, "")) || isChrome(element) || !element.checkVisibility()) continue;
    const items = [...element.children].filter((child) => child.localName === first.localName);
    found.push(element.localName === "table" ? readTable(element) : listing(element, items, first.localName));
  }
  return found;
}

function isInView(element) {
  const box = element.getBoundingClientRect();
  return box.bottom > 0 && box.top < innerHeight && isShown(element) && element.checkVisibility({ opacityProperty: true });
}

const SAYS_LOADING = /^(loading|saving|sending|submitting|processing|fetching|searching|generating|preparing|exporting|uploading|please wait)\b.{0,40}(…|\.\.\.)$|^(loading|please wait)\.?$/i;

function spinners(all) {
  const turning = new Set(document.getAnimations().filter((a) => a.playState === "running" && a.effect?.getComputedTiming().endTime === Infinity).map((a) => a.effect.target));
  const spins = (element) =>
    element.matches("[aria-busy=true],progress:not([value]),[role=progressbar]:not([aria-valuenow],:has([aria-valuenow]))") ||
    (turning.has(element) && /spin|load|skeleton|busy/i.test(`${element.getAttribute("class")} ${element.parentElement?.getAttribute("class")}`)) ||
    (element.childElementCount < 3 && element.textContent.length < 100 && SAYS_LOADING.test(element.textContent.trim()) && !element.closest("a,code,pre,option,blockquote"));
  const found = all.filter((element) => spins(element) && isInView(element));
  return found.filter((element) => !found.some((outer) => outer !== element && outer.contains(element))).slice(0, 5).map(spot);
}

function openModal(layer) {
  const declared = [...document.querySelectorAll("dialog:modal,[aria-modal=true]")].findLast(isShown);
  return declared ?? (layer && [...document.querySelectorAll("[role=dialog],[role=alertdialog],.modal,dialog")].findLast(isShown)) ?? null;
}

function readContent(all, layer) {
  const modal = openModal(layer);
  const focused = document.activeElement === document.body ? null : document.activeElement;
  return {
    lines: mainLines(),
    listings: readListings(all),
    notices: [...document.querySelectorAll(NOTICE)].filter((e) => e.textContent.length < 400 && e.checkVisibility()).map((e) => tidy(e.innerText, 300)).filter(Boolean).slice(0, 12),
    spinners: spinners(all),
    modal: modal ? { ...spot(modal), text: tidy(modal.querySelector("h1,h2,h3,h4")?.innerText ?? modal.getAttribute("aria-label"), 80) } : null,
    focus: !focused ? "" : modal && (within(focused, modal) || within(modal, focused)) ? "modal" : "page",
    unmoved: isUnmoved(),
  };
}
