// Reads what the page says: its text, messages and spinners. Builds on dom.js.
const NESTED_MENU = "ul[class*=menu i]:not([class*=dropdown i],[class*=context i]):has(> li > ul)";
const CHROME = `nav,header,footer,[role=navigation],[role=banner],[role=contentinfo],${NESTED_MENU}`;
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

function isInView(element) {
  const box = element.getBoundingClientRect();
  return box.bottom > 0 && box.top < innerHeight && isShown(element) && element.checkVisibility({ opacityProperty: true });
}

// A few words for loading that end in an ellipsis: without one, many are a button's too. Some scripts set no spaces.
function saysLoading(text) {
  const [, said, goesOn] = text.toLowerCase().match(/^(.{0,50}?) ?(?:(…|\.\.\.)|[.。]?)$/) ?? [];
  const isIn = (word) => (word >= "\u0e00" ? said.includes(word) : ` ${said} `.startsWith(` ${word} `) || (word.includes(" ") && said.endsWith(word)));
  return Boolean(said) && (goesOn ? LOADING.some(isIn) : /^(loading|please wait)$/.test(said) || (said >= "\u0e00" && LOADING.includes(said)));
}

function spinners(all) {
  const turning = new Set(document.getAnimations().filter((a) => a.playState === "running" && a.effect?.getComputedTiming().endTime === Infinity).map((a) => a.effect.target));
  const spins = (element) =>
    element.matches("[aria-busy=true],progress:not([value]),[role=progressbar]:not([aria-valuenow],:has([aria-valuenow]))") ||
    (turning.has(element) && /spin|load|skeleton|busy/i.test(`${element.getAttribute("class")} ${element.parentElement?.getAttribute("class")}`)) ||
    (element.childElementCount < 3 && element.textContent.length < 100 && saysLoading(element.textContent.trim()) && element.innerText?.trim() !== "" && !element.closest("a,code,pre,option,blockquote"));
  const found = all.filter((element) => spins(element) && isInView(element));
  return found.filter((element) => !found.some((outer) => outer !== element && outer.contains(element))).slice(0, 5).map(spot);
}

function isInReach(frame) {
  const modal = openModal(backdrop());
  return isShown(frame) && (!modal || within(frame, modal));
}

function openModal(layer) {
  // A dialog whose parts are all fixed in place has no size of its own.
  const declared = [...document.querySelectorAll("dialog:modal,[aria-modal=true]")].findLast((each) => isShown(each) || (layer && each.contains(layer)));
  const drawn = layer && [...document.querySelectorAll("[role=dialog],[role=alertdialog],.modal,dialog")].findLast(isShown);
  // With no role, it is known by its name and by the form in it.
  return declared ?? drawn ?? (layer?.matches("[id*=modal i],[class*=modal i]") && layer.querySelector("form") ? layer : null);
}

const MESSAGE = `${NOTICE},${["toast", "snack", "alert", "flash", "notif", "message", "error", "success", "invalid-", "danger", "warning"].map((name) => `[class*=${name} i]`)},[id*=error i],[id*=flash i]`;

function hueOf(colour) {
  const [red, green, blue, alpha = 1] = (colour.match(/[\d.]+/g) ?? []).map(Number);
  if (!colour.startsWith("rgb") || alpha < 0.05) return "";
  return red > green + 14 && red > blue + 10 && green - blue < (red - blue) * 0.45 ? "bad" : green > red + 10 && green > blue - 4 ? "good" : "";
}

function toneOf(element) {
  const parts = [element, ...[...element.querySelectorAll("*")].slice(0, 6), element.parentElement ?? element];
  const code = parts.map((part) => `${classOf(part)} ${part.getAttribute("id") ?? ""} ${part.getAttribute("data-type") ?? ""}`).join(" ").replace(/\S*[:[]\S*/g, "");
  if (/error|danger|invalid|negative|fail/i.test(code)) return "bad";
  if (/success|positive/i.test(code)) return "good";
  if (/warning/i.test(code)) return "bad";
  const colours = parts.slice(0, -1).map((part) => getComputedStyle(part)).flatMap((style) => [style.backgroundColor, style.color, parseFloat(style.borderLeftWidth) ? style.borderLeftColor : ""]);
  return colours.map(hueOf).find(Boolean) ?? "";
}

// A red row, or a badge in one, is data, unless the table only lays the page or a form out.
const isInDataCell = (element) => Boolean(element.closest("[role=cell],[role=gridcell]")) || (Boolean(element.closest("tr")) && !isLayout(element.closest("table")));

function readMessages() {
  // A complaint may repeat all that was typed.
  const isBrief = (each) => each.textContent.length < (TRACER.test(each.textContent) && /error/i.test(classOf(each)) ? 20000 : 600);
  const isMessage = (each) => isBrief(each) && each.textContent.trim() && !each.closest("a,button,label,.btn,h1") && !isInDataCell(each) && !each.querySelector(FIELD) && isShown(each);
  const found = [...document.querySelectorAll(MESSAGE)].slice(0, 200).filter(isMessage);
  const inner = found.filter((each) => !found.some((other) => other !== each && each.contains(other)));
  // The text is in the innermost element, and its colour often on one around it.
  const tone = (each) => found.filter((outer) => outer.contains(each) && inner.filter((one) => outer.contains(one)).length < 3).reverse().map(toneOf).find(Boolean) ?? "";
  return inner.slice(0, 12).map((each) => ({ text: tidy(each.innerText, 300), tone: tone(each) })).filter(({ text }) => text);
}

// An app may show its lists in dialogs that fill the window. Such a one asks nothing, and is the page.
function isAPlace(dialog) {
  const isWideList = (table) => table.offsetWidth > 0.75 * innerWidth && table.querySelector("th ~ th ~ th") && !table.closest("form");
  return [...dialog.querySelectorAll("table")].some(isWideList) && dialog.querySelectorAll("input[type=text],input:not([type]),textarea").length < 2;
}

// Of a page of the app's own, as against an editor's body or another origin's.
function readFramedContent(all, layer) {
  const isOwn = window.frameElement && /^http/.test(location.protocol) && !document.body?.isContentEditable;
  return isOwn && { lines: mainLines(), messages: readMessages(), inputs: readInputs(all, openModal(layer)) };
}

function readContent(all, layer, { knownRows, gestures }) {
  const modal = openModal(layer);
  const focused = document.activeElement === document.body ? null : document.activeElement;
  return {
    lines: mainLines(),
    listings: readListings(all, knownRows),
    notices: [...document.querySelectorAll(NOTICE)].filter((e) => e.textContent.length < 400 && e.checkVisibility()).map((e) => tidy(e.innerText, 300)).filter(Boolean).slice(0, 12),
    links: readLinks(),
    messages: readMessages(),
    inputs: readInputs(all, modal),
    gestures: gestures ? readGestures(all, modal) : [],
    spinners: spinners(all),
    modal: modal && !isAPlace(modal) ? { ...spot(modal), text: tidy(modal.querySelector("h1,h2,h3,h4")?.innerText ?? modal.getAttribute("aria-label"), 80) } : null,
    focus: !focused ? "" : modal && (within(focused, modal) || within(modal, focused)) ? "modal" : "page",
    unmoved: isUnmoved(),
    came_empty: cameEmpty,
    lacks_opener: missedOpener,
  };
}
