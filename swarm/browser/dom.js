// Helpers that the page scan and the checks' scripts share. They only read the page.
const MAX_ELEMENTS = 30000;
const TRACER = /swm[a-p]{8}/i;

const tidy = (text, limit = 120) =>
  String(text ?? "").replace(/\s+/g, " ").trim().slice(0, limit).toWellFormed();

const parentOf = (node) => node.parentElement ?? node.getRootNode().host ?? null;

function closest(element, selector) {
  for (let at = element; at; at = parentOf(at)) if (at.matches(selector)) return at;
  return null;
}

function within(element, ancestor) {
  for (let at = element; at; at = at.assignedSlot ?? parentOf(at)) if (at === ancestor) return true;
  return false;
}

// In document order, through open shadow roots.
function elements(root = document, found = []) {
  for (const element of root.querySelectorAll("*")) {
    if (found.length >= MAX_ELEMENTS) break;
    found.push(element);
    if (element.shadowRoot) elements(element.shadowRoot, found);
  }
  return found;
}

function isShown(element) {
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  const box = element.getBoundingClientRect();
  // Skip links and screen-reader text are a pixel in size, or parked off the page.
  return box.width > 1 && box.height > 1 && !isParked(element, box) && !isClippedAway(element);
}

// Many apps scroll a box of their own, and not the window.
function isParked(element, { right, bottom }) {
  for (let at = parentOf(element); at && (right <= 0 || bottom <= 0); at = parentOf(at)) [right, bottom] = [right + at.scrollLeft, bottom + at.scrollTop];
  return right <= 0 || bottom <= 0;
}

// A page's controls share most of their ancestors, and no style can change during a scan.
let clipsInScan = null;

function clipOf(element) {
  if (clipsInScan?.has(element)) return clipsInScan.get(element);
  const style = getComputedStyle(element);
  const clip = {
    position: style.position,
    isCutOut: /^rect\(([01]px,? ?){4}\)/.test(style.clip) || /^inset\((50|100)%/.test(style.clipPath),
    isShut: /hidden|clip/.test(style.overflow) && style.display !== "contents" && Math.min(element.offsetWidth, element.offsetHeight) <= 1,
  };
  clipsInScan?.set(element, clip);
  return clip;
}

function isClippedAway(element) {
  let escapes = false;
  for (let at = element; at && at !== document.body; at = parentOf(at)) {
    const { position, isCutOut, isShut } = clipOf(at);
    if (isCutOut) return true;
    if (position === "fixed") break;
    // What is positioned absolutely is not clipped by the static boxes around it.
    if (escapes && position === "static") continue;
    escapes = position === "absolute";
    if (isShut) return true;
  }
  return false;
}

function elementAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  while (hit?.shadowRoot) {
    const inner = hit.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === hit) break;
    hit = inner;
  }
  return hit;
}

// Names that are generated, numbered or describe a passing state would split one component into many.
const UNSTABLE = /\d|^(css|sc|jsx|svelte|ng|is|has)-|^_|[^\w-]|[a-z][A-Z]{2}|-(enter|leave|exit|appear)(-|$)|^(animating|collapsing|active|current|selected|open|show|focus(ed)?|hover|odd|even|first|last|visible|checked|disabled|errors?|invalid)$/;
const stableName = (name) => Boolean(name) && name.length <= 40 && !UNSTABLE.test(name);
// Utility classes say how a thing looks, not what it is.
const UTILITY = /^(tw|d|text|bg|font|items|justify|align|overflow|[wh]|[mp][trblxyse]?)-|^(flex|grid|border|rounded|shadow|inline|col)(-|$)|^(ui|row|block|relative|absolute|hidden|clearfix)$/;
const firstClass = (element) => [...element.classList].find((name) => stableName(name) && !UTILITY.test(name));

function signature(element) {
  const type = element.localName === "input" ? `[type=${element.type}]` : "";
  const name = firstClass(element);
  return element.localName + type + (name ? `.${name}` : "");
}

const REGION = "nav,header,footer,aside,main,form,table,dialog,[role=navigation],[role=dialog],[role=menu]";

// The kind of widget and the block that it sits in: the same for every row, and on every page.
function component(element) {
  for (let at = parentOf(element); at && at !== document.body; at = parentOf(at)) {
    // Cells and rows are often classed by their data.
    if (at.matches("td,th,tr,li,tbody,thead")) continue;
    const id = at.getAttribute("id");
    if (firstClass(at)) return `${signature(at)} ${signature(element)}`;
    if (at.matches(REGION)) return `${at.localName} ${signature(element)}`;
    if (stableName(id)) return `${at.localName}#${id} ${signature(element)}`;
  }
  return signature(element);
}

// Playwright's CSS pierces open shadow roots, so one path serves inside them too.
function cssPath(element) {
  const parts = [];
  for (let at = element; at; at = parentOf(at)) {
    const id = at.getAttribute("id");
    if (stableName(id) && at.getRootNode() === document && document.querySelectorAll(`#${CSS.escape(id)}`).length === 1) {
      parts.unshift(`#${CSS.escape(id)}`);
      break;
    }
    const twins = [...at.parentNode.children].filter((other) => other.localName === at.localName);
    parts.unshift(CSS.escape(at.localName) + (twins.length > 1 ? `:nth-of-type(${twins.indexOf(at) + 1})` : ""));
  }
  return parts.join(" > ");
}

const BUSY_PATIENCE = 4;

// Resolves true once the DOM has been still for `stillMs`, or false after `limitMs`. A framework may work out the next
// page in slices that change nothing, so scripts must be idle too, and get more time for that.
function quiet(stillMs, limitMs) {
  return new Promise((resolve) => {
    let timer, awaitsIdle;
    const began = now();
    const finish = (result) => {
      observer.disconnect();
      clearTimeout(timer);
      resolve(result);
    };
    // Without frames to draw, Chromium may never call `requestIdleCallback` back.
    const awaitIdle = () => {
      const own = (awaitsIdle = timer = setTimeout(() => finish(false), BUSY_PATIENCE * limitMs));
      // A sandbox refuses the task, and has no scripts to wait for.
      scheduler.postTask(() => timer === own && finish(true), { priority: "background" }).catch(() => finish(true));
    };
    const restart = () => {
      if (now() - began > limitMs * (awaitsIdle ? BUSY_PATIENCE : 1)) return finish(false);
      clearTimeout(timer);
      awaitsIdle = false;
      timer = setTimeout(() => (document.readyState === "loading" ? restart() : awaitIdle()), stillMs);
    };
    const observer = new MutationObserver(restart);
    observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    restart();
  });
}

// Colours and sizes mean nothing in the middle of a transition.
function animationsDone() {
  const finite = document.getAnimations().filter((a) => a.effect?.getComputedTiming().endTime < Infinity);
  const limit = new Promise((resolve) => setTimeout(resolve, 1500));
  return Promise.race([Promise.allSettled([document.fonts.ready, ...finite.map((a) => a.finished)]), limit]);
}
