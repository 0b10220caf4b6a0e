// Reads tables, grids, lists and runs of cards, and what stands around them. Builds on dom.js and reading.js.
const MAX_ROWS = 120;
const MAX_LISTINGS = 14;
const MAX_LINKS = 400;
const MANY_CARDS = 5;
const ROWS_OF_A_TREE = 20;

function listing(holder, rows, css, more) {
  const shown = rows.filter((row) => row.checkVisibility());
  // A new record is mostly the last, however long the list.
  const ours = shown.slice(MAX_ROWS).filter((row) => TRACER.test(row.textContent)).slice(-MAX_ROWS);
  return { holder, css, elements: [...shown.slice(0, MAX_ROWS), ...ours], component: component(holder), selector: `${shortPath(holder)} ${css}:visible`, cut: shown.length > MAX_ROWS, ...more };
}

const readRow = (row) => ({ cells: cellsOf(row), checked: tickOf(row) });
// Beside a header's words, the arrows alone may sort.
const ARROWS = ":is([class*=sortbtn i],[class*=sort-btn],[class*=sort-button])";
const linksAfterItsWords = (cell) => (/^\p{L}/u.test(textsIn(cell)[0] ?? "") && textsIn(cell)[0] === textsIn(cell, "a,button,[role=button]")[0] ? [...cell.querySelectorAll("a,button,[role=button]")].filter(isShown) : []);

const takesClicks = (style) => style.cursor === "pointer" && style.pointerEvents !== "none";

function sorterIn(cell) {
  // A link with words of its own, such as "Refresh", does something else.
  const strangers = linksAfterItsWords(cell).filter((each) => /\p{L}{3}/u.test(each.innerText) && !/sort|order|asc|desc/i.test(each.outerHTML));
  const among = (css) => [...cell.querySelectorAll(css)].filter((each) => !strangers.some((stranger) => stranger.contains(each)));
  return among("a,button,[role=button]").find((each) => isShown(each) && each.textContent.trim()) ??
    among(ARROWS).find(isShown) ??
    [...among("*"), cell].find((each) => each.textContent.trim() && takesClicks(getComputedStyle(each))) ??
    (cell.matches("[aria-sort],[class*=sortable],[tabindex='0']") ? cell : among("a[href],button").find(isShown));
}

// By column, the header that stands above it. One over several columns names the only one that has words, or none.
function headersAbove(head, rows) {
  const spread = (row, filler) => cellsInTable(row).flatMap((cell) => [cell.colSpan > 1 ? filler(cell) : cell, ...Array(Math.min(cell.colSpan ?? 1, 24) - 1).fill(null)]);
  // A row of totals spans several columns with one cell.
  const fullest = rows.slice(0, MANY_CARDS).filter((row, _, some) => some.every((other) => other.cells.length <= row.cells.length));
  const [byPlace, body] = [spread(head, () => null), fullest.map((row) => spread(row, (cell) => cell))];
  if (!body.length || (byPlace.length === body[0].length && byPlace.every(Boolean))) return byPlace;
  // A cell that spans several columns belongs to the first.
  const middleOf = (box, span) => (box?.width ? box.left + (span > 1 ? 2 : box.width / 2) : NaN);
  const middles = body[0].map((cell) => middleOf(cell?.getBoundingClientRect(), cell?.colSpan ?? 1));
  const above = middles.map((middle) => [...head.cells].find((cell) => cell.getBoundingClientRect().left < middle && middle < cell.getBoundingClientRect().right) ?? null);
  if (!above.some(Boolean)) return byPlace;
  const isWorded = (at) => body.some((cells) => cells[at]?.innerText.trim());
  return above.map((cell, at) => {
    const columns = above.flatMap((each, other) => (each === cell ? [other] : []));
    const worded = columns.filter(isWorded);
    return worded.length < 2 && at === (worded[0] ?? columns[0]) ? cell : null;
  });
}

// A header may be an icon and no more.
function nameOfItsIcon(cell) {
  const icon = cell.querySelector(WORD_ICON);
  const told = [cell, ...cell.querySelectorAll("*")].find((each) => each.title)?.title;
  return icon && !cell.querySelector("button,input") ? [told ?? icon.textContent] : [];
}

function headed(cells) {
  const unread = `i,svg,[aria-hidden=true],[class*=priority],[role=menu],[class*=sr-only],[class*=visually],${WORD_ICON}`;
  // What only a screen reader is told, as "Sort on name", comes and goes with the order.
  const wordsOf = (cell) => [textsIn(cell, unread, isShown), textsIn(cell, unread)].find((texts) => texts.length) ?? nameOfItsIcon(cell);
  const name = (cell) => (!cell || [...cell.querySelectorAll("input[type=checkbox],[role=checkbox]")].some((box) => box.parentElement.checkVisibility()) ? "" : tidy(wordsOf(cell).join(" ").replace(/[↑↓▲▼△▽⇅]/g, ""), 60));
  return { is_table: true, headers: cells.map(name), sortable: cells.flatMap((cell, at) => (name(cell) && sorterIn(cell) ? [at] : [])), headerCells: cells };
}

// A header that stays in view while the rows scroll is a table of its own.
function headerTableOf(table) {
  const tables = document.getElementsByTagName("table");
  const before = tables[Array.prototype.indexOf.call(tables, table) - 1];
  if (!before?.matches(":not(:has(td)),:has(> thead):not(:has(> tbody td))")) return null;
  const [above, own] = [before, table].map((each) => each.getBoundingClientRect());
  const standsOnIt = Math.abs(above.left - own.left) < 8 && Math.abs(above.width - own.width) < 24 && own.top - above.bottom < 8;
  return standsOnIt || table.parentElement.previousElementSibling?.contains(before) ? before : null;
}

// A list sorts by the words after it.
function beginsWithABadge(cell) {
  const badge = cell?.querySelector("[class*=badge i],[class*=label i],[class*=chip i],[class*=pill i]");
  const [whole, own] = [cell, badge].map((each) => badge && plain(each.textContent));
  return Boolean(own) && whole !== own && whole.startsWith(own) && getComputedStyle(badge).backgroundColor !== "rgba(0, 0, 0, 0)";
}

// The rows of a tree are sorted below their parents.
function isIndented(rows, at) {
  const cells = rows.map((row) => row.cells[at]).filter((cell) => cell?.colSpan === 1);
  return new Set(cells.map((cell) => `${getComputedStyle(cell).paddingInlineStart} ${cell.parentElement.ariaLevel}`)).size > 1;
}

// A script may add a row of fields straight to its table, where it is in no body.
const onlyAsks = (row) => row.parentElement.localName === "table" && !row.querySelector("th") && Boolean(row.querySelector(FIELD));

function withArrowsBelow(header, table) {
  const sortsBy = (row) => [...row.cells].flatMap((cell, at) => (header.headers[at] && wordlessSortLinks(cell).length ? [at] : []));
  const arrows = !header.sortable.length && [...table.rows].slice(0, 3).find((row) => goesWithTheHead(row) && sortsBy(row).length);
  return arrows ? { ...header, sortable: sortsBy(arrows), headerCells: [...arrows.cells] } : header;
}

function readTable(table) {
  const hasData = (row) => row.parentElement.localName === "tbody" && holdsData(row);
  const headOf = (each) => [...each.rows].find((row) => !hasData(row) && row.parentElement.localName !== "tfoot" && !onlyAsks(row) && !goesWithTheHead(row) && !sumsOthersUp(row) && row.cells.length > 0 && (isHeadRow(row) || row.querySelector(":scope > th ~ th ~ th") || !row.querySelector(":scope > [colspan]:not([colspan='1']):only-child,td[colspan]")) && row.textContent.trim() && row.offsetHeight > 1);
  const above = headerTableOf(table);
  const head = headOf(table) ?? (above && headOf(above));
  const rows = [...table.rows].filter(hasData);
  const header = withArrowsBelow(headed(head ? headersAbove(head, rows.slice(0, MAX_ROWS).filter((row) => row.checkVisibility())) : []), table);
  const isTree = header.sortable.length > 0 && isIndented(rows.slice(0, ROWS_OF_A_TREE), header.sortable[0]);
  return listing(table, rows, "> tbody > tr", {
    ...header,
    sortable: header.sortable.filter((at) => !isTree && !rows.slice(0, MAX_ROWS).some((row) => beginsWithABadge(row.cells[at]))),
    footer: [...table.rows].filter((row) => row.parentElement === table.tFoot || sumsOthersUp(row)).slice(0, 8).map(readRow),
  });
}

function readGrid(grid) {
  const rows = rowsAmong([...grid.querySelectorAll("[role=row]")]);
  const headers = [...grid.querySelectorAll("[role=columnheader]")];
  const cells = rows[0] ? cellsInGrid(rows[0]) : [];
  // The header of a group of columns stands above theirs.
  const above = (cell) => headers.findLast((each) => placeOf(each, "col") === placeOf(cell, "col") && each.textContent.trim()) ?? null;
  const isNumbered = cells.length && [...cells, ...headers.filter((each) => each.textContent.trim()).slice(-1)].every((each) => placeOf(each, "col"));
  return listing(grid, rows, "[role=row]", headed(isNumbered && headers.length ? cells.map(above) : headers));
}

function headOfBoxes(holder) {
  const cells = isHeadBox(holder.firstElementChild) ? [...holder.firstElementChild.children] : headBoxesAbove(holder);
  return cells && headed(cells);
}

// One row and no header: it may only set an icon beside a card's text.
const isStrip = (table) => table.localName === "table" && table.rows.length === 1 && !table.querySelector("th");

// Bare links of one class, each to a record of another number.
function linksIn(element) {
  const links = [...element.children];
  const numberOf = (link) => link.matches("a[href][class]") && link.classList[0] === links[0].classList[0] && link.getAttribute("href").match(/\/\d+(?=\/|$)/g)?.join();
  const isRun = links.length >= MANY_CARDS && links.every(numberOf) && new Set(links.map(numberOf)).size === links.length && links.some((link) => /\p{L}{3}/u.test(link.textContent));
  return isRun ? listing(element, links, "> a") : null;
}

// The children of one kind, if they are most of what the element holds. Anchors and rules between them hold nothing.
function cardsIn(element) {
  const children = [...element.children].filter((child) => child.firstElementChild && !child.matches("script,style,template"));
  const middle = children[children.length >> 1];
  const kind = middle?.classList[0];
  const wrapsACard = children.length >= MANY_CARDS && children.every((child) => child.matches("div:not([class])") && child.firstElementChild.matches("[class]") && child.firstElementChild.classList[0] === middle.firstElementChild.classList[0]);
  if (!(wrapsACard || middle?.matches("article,section,[role=listitem],div[class],a[class]")) || (kind && !/^[a-z][\w-]*$/i.test(kind))) return null;
  const alike = children.filter((child) => child.localName === middle.localName && child.classList[0] === kind);
  const isFull = (box, wraps = alike.length < MANY_CARDS ? 1 : 3) => box && (box.childElementCount > 1 || (wraps > 0 && isFull(box.firstElementChild, wraps - 1)));
  const isAThumbnail = (card) => alike.length >= MANY_CARDS && picturesIn(card).length === 1 && card.querySelector("a[href] img");
  // A few boxes of one kind may be the columns of a layout, which a second class tells apart.
  const isRun = alike.length >= MANY_CARDS || alike.at(-1).classList[1] === alike.at(-2)?.classList[1];
  const enough = alike.length > 1 && alike.length * 2 > children.length && alike.every((card) => isFull(card) || isAThumbnail(card)) && isRun;
  const isInEach = (part) => isStrip(part) && alike.every((card) => card.querySelector("table"));
  const isFrame = () => [...element.querySelectorAll("table,main,h1,input[type=text],textarea,label + select")].some((part) => !isInEach(part) && (alike.length < MANY_CARDS || part.checkVisibility()));
  if (!enough || isFrame()) return null;
  return listing(element, alike.filter(holdsData), `> ${middle.localName}${kind ? `.${CSS.escape(kind)}` : ""}`, headOfBoxes(element));
}

// Old pages are laid out by tables, and so are many forms.
function isLayout(table) {
  const rows = [...table.rows].slice(0, 12);
  const isHeaded = table.tHead || rows.some((row) => row.cells.length > 1 && [...row.cells].every((cell) => cell.localName === "th"));
  const asking = rows.filter((row) => row.querySelector(":scope > th") && row.querySelector(":scope > td > :is(input[type=text],input:not([type]),select,textarea)"));
  return asking.length * 3 > rows.length || (!isHeaded && Boolean(table.querySelector("td table,td h1,td h2,td nav,td textarea")));
}

function findListings(all) {
  const found = [];
  for (const element of all) {
    if (found.length >= 3 * MAX_LISTINGS) break;
    const first = element.firstElementChild;
    const isPlain = element.matches(`table,ul,ol,${GRID}`);
    if (!first || !(isPlain || element.childElementCount > 1) || element.closest("ul.pager,ul.pagination,nav,.nav,.navbar,[role=menu],[role=tablist],[role=listbox]:not(table),[role=row],svg,.CodeMirror,.cm-editor,.monaco-editor,[class*=picker i],[class*=calendar i]")) continue;
    if (isStrip(element) && found.some((list) => !list.is_table && list.holder.contains(element))) continue;
    const around = element.closest("td")?.closest("table");
    if ((around && !isLayout(around)) || (element.localName === "table" && isLayout(element))) continue;
    const list = element.localName === "table" ? readTable : element.matches(GRID) ? readGrid : null;
    const read = list ? element.checkVisibility() && list(element) : isPlain ? listing(element, [...element.children].filter((child) => child.localName === first.localName), `> ${first.localName}`) : cardsIn(element) ?? linksIn(element);
    if (read && !element.matches(NOTICE.replace(/\[aria-live\][^,]*,/, "")) && !isChrome(element) && element.checkVisibility()) found.push(read);
  }
  const headers = new Set(found.filter((each) => each.elements.length).map((each) => each.headerCells?.find(Boolean)?.closest("table")).filter((table) => !found.some((each) => each.holder === table && each.elements.length)));
  const weight = (each) => (each.headers?.length ? 1000 : 0) + each.elements.length;
  const kept = found.filter((each) => !headers.has(each.holder)).toSorted((one, other) => weight(other) - weight(one)).slice(0, MAX_LISTINGS);
  return found.filter((each) => kept.includes(each));
}

// One card is no run, but it is still the list that stood there with more.
function knownListing(selector, found) {
  const rows = selector ? [...document.querySelectorAll(selector.replace(/:visible$/, ""))] : [];
  const holder = rows[0]?.parentElement;
  if (!holder || rows.some((row) => row.parentElement !== holder) || found.some((each) => each.holder === holder)) return [];
  return [listing(holder, rows.filter(holdsData), "", { ...headOfBoxes(holder), selector })];
}

// CSS for the rows of a list that has no markup of one, from two records that stand in it.
function rowsHolding(marks) {
  const holds = (element, mark) => element.checkVisibility() && element.innerText?.toLowerCase().includes(mark);
  const inner = (element) => [...element.children].findLast((child) => marks.every((mark) => holds(child, mark)));
  let holder = document.body;
  while (inner(holder)) holder = inner(holder);
  const [one, other] = marks.map((mark) => [...holder.children].filter((child) => holds(child, mark)));
  if (one.length !== 1 || other.length !== 1 || one[0] === other[0] || signature(one[0]) !== signature(other[0])) return "";
  return `${shortPath(holder)} > ${signature(one[0])}:visible`;
}

let listed = [];
const forEachPiece = (row, value) => [row, ...piecesOf(row)].map((piece) => [piece, value]);

function readListings(all, knownRows) {
  listed = findListings(all);
  listed.push(...knownListing(knownRows, listed));
  const rowOf = new Map(listed.flatMap((list) => list.elements.flatMap((row) => forEachPiece(row, []))));
  for (const [ref, control] of byRef) for (let at = control; at; at = parentOf(at)) rowOf.get(at)?.push(ref);
  return listed.map(({ holder, css, elements: rows, headerCells, ...rest }) => ({ ...rest, rows: rows.map((row) => ({ ...readRow(row), controls: rowOf.get(row) })) }));
}

const FOLLOWABLE = "a[href]:not([download],[href=''],[href='#'],[href^='javascript:'],[data-method],[data-turbo-method])";

// The app itself holds that to follow it is no mere look. The site's menu may ask only whether to leave the page.
const asksFirst = (link) => link.matches('a[href]:is([onclick*="confirm("],[data-confirm],[data-turbo-confirm],[hx-confirm])') && !link.closest(CHROME);

function describeLink(link) {
  const hints = link.textContent.trim() ? tidy(`${classOf(link)} ${classOf(link.querySelector("i,svg"))} ${link.dataset.toggle ?? link.dataset.bsToggle ?? ""}`, 100) : hintsOf(link);
  return { name: tidy(withoutIcons(link.textContent, link) || link.textContent, 60) || tidy(link.getAttribute("aria-label") ?? tooltipOf(link), 60), hints, in_chrome: Boolean(link.closest(CHROME)), asks_first: asksFirst(link) };
}

// Each under its address as the markup writes it.
function linksAmong(links) {
  return Object.fromEntries(links.map((link) => [link.getAttribute("href"), { ...describeLink(link), href: link.href.toWellFormed() }]));
}

function readLinks() {
  const rowOf = new Map(listed.flatMap((list, number) => list.elements.flatMap((row, at) => forEachPiece(row, [number, at]))));
  const links = [];
  for (const link of document.querySelectorAll(FOLLOWABLE)) {
    let row = link;
    while (row && !rowOf.has(row)) row = row.parentElement;
    const [number, at] = rowOf.get(row) ?? [null, null];
    // The rows of a long list repeat each other, and ours is the one that matters.
    if (links.length >= MAX_LINKS || !/^https?:/.test(link.href) || (at > 30 && !TRACER.test(row.textContent))) continue;
    links.push({ ...describeLink(link), href: link.href.toWellFormed(), listing: number, row: at });
  }
  return links;
}

// CSS from a row down to a control in it, or to the link that has this address.
function pathInRow([number, at, wanted]) {
  const row = listed[number]?.elements[at];
  const parts = [];
  let element = byRef.get(wanted) ?? [...(row?.querySelectorAll("a[href]") ?? [])].find((link) => link.href === wanted);
  if (!row || !element || !row.contains(element)) return null;
  for (element = surfaceOf(element); element !== row; element = element.parentElement) parts.unshift(` > ${element.localName}:nth-child(${[...element.parentElement.children].indexOf(element) + 1})`);
  return parts.join("");
}

// A header is drawn anew once it is sorted, so its control is named by its words and not by its place.
function sorterOf([number, column, isSecondTime]) {
  const cell = listed[number].headerCells[column];
  const links = [...linksAfterItsWords(cell), ...wordlessSortLinks(cell)].filter((each) => each.search);
  const sorter = sorterIn(cell);
  // Each direction may have a link of its own.
  if (links.length === 2 && links.includes(sorter)) return `${cssPath(cell)} a[href*="?"]:visible >> nth=${Number(isSecondTime)}`;
  if (sorter !== cell && sorter.matches(ARROWS)) return `${cssPath(cell)} ${ARROWS}`;
  const text = textsIn(sorter, `i,svg,[aria-hidden=true],${WORD_ICON}`)[0] ?? plain(sorter.querySelector(WORD_ICON)?.textContent);
  return cssPath(cell) + (sorter === cell ? "" : ` ${sorter.localName}:visible${text ? `:has-text(${JSON.stringify(text)})` : ""}`);
}

// The page size that a library's own select shows is no count.
function isAChoice(element) {
  let box = element;
  while (box.parentElement?.textContent === element.textContent) box = box.parentElement;
  return Boolean(box.querySelector(COMBOBOX));
}

// A pager may say "Page 1 of 5" in a link that leads nowhere.
const NO_CAPTION = "a:not([class*=pagin i] [class*=current] > [href='#'],[class*=pagin i] [aria-disabled=true][href='#']),button,select,script,style,thead,aside,label";

// The pager, and the short texts with a number that stand near the list.
function aroundList([number, nextName]) {
  const { holder, css, elements } = listed[number];
  // A script may have drawn the rows anew since they were read.
  const rows = elements.every((row) => row.isConnected) ? elements : [...holder.querySelectorAll(`:scope ${css || "> *"}`)].filter(holdsData);
  const [first, next, last] = ["first", "next", "last"].map((wanted) => rows.length && pagerControl(rows.at(-1), [wanted, nextName]));
  const [captions, isRow] = [new Map(), new Set(listed[number].cut ? [holder] : rows)];
  for (let scope = holder.parentElement, depth = 0; scope && depth < 6 && scope !== document.documentElement; scope = widerThan(scope), depth++) {
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, (node) => (isRow.has(node) || node.matches?.(NO_CAPTION) || (node.localName === "table" && !node.contains(holder) && !holder.contains(node) && node.rows.length > 1) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT));
    while (captions.size < 8 && walker.nextNode()) {
      if (!/\d/.test(walker.currentNode.data ?? "")) continue;
      let element = walker.currentNode.parentElement;
      if (/^[\d\s.,]+$/.test(element.textContent) && !element.parentElement.contains(holder)) element = element.parentElement;
      const text = element.contains(holder) || captions.has(element) || !element.checkVisibility() || isAChoice(element) ? "" : captionOf(element);
      const inPager = Boolean(element.closest("[class*=pagin i],[class*=pager i]") ?? (next && element.contains(next)));
      if (/\d/.test(text) && text.length < 120) captions.set(element, { css: shortPath(element), text, in_pager: inPager, adjacent: depth === 0 });
    }
  }
  const drawnHeight = rows.reduce((height, row) => height + row.offsetHeight, 0);
  const scrolls = (each) => each && each.scrollHeight > 1.5 * (drawnHeight + 60) && each.scrollHeight > each.clientHeight + 50;
  const hasUndrawnRows = (group) => group?.scrollHeight > Math.max(drawnHeight + 3 * rows[0].offsetHeight, group?.clientHeight + 50);
  return {
    has_first: Boolean(first),
    has_next: Boolean(next),
    // The link may also tell a screen reader where it leads.
    last_page: last ? Number(textsIn(last).findLast((text) => /^\d+$/.test(text)) ?? 0) : 0,
    captions: [...captions.values()],
    virtual: [holder, holder.parentElement, rows[0]?.parentElement?.parentElement].some(scrolls) || (rows.length > 0 && !listed[number].cut && hasUndrawnRows(rows[0].closest("[role=rowgroup]"))),
    draggable: rows.length > 1 && rows.every((row) => (row.draggable && row.localName !== "a") || /grab|move/.test(getComputedStyle(row).cursor) || row.querySelector("[draggable=true]:not(a,img),[class*=drag i],[class*=handle i],[class*=grip i]")),
  };
}
