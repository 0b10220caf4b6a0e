// Watches whether the page reacts to a click or a key, and where Tab takes the focus.
let input = null;
const clocks = new WeakSet();
const SHOWS_TIME = /\d:\d\d|\bago\b/;

// A clock ticks whatever is clicked.
function isTick({ target }) {
  const element = target.nodeType === Node.ELEMENT_NODE ? target : target.parentElement;
  if (!element || element.childElementCount > 2 || element.textContent.length > 60 || !SHOWS_TIME.test(element.textContent)) return false;
  if (!input || input.moved || new RegExp(`\\d:0?${new Date().getMinutes()}\\b`).test(element.textContent)) clocks.add(element);
  return clocks.has(element);
}

// An exception of ours would be taken for the app's.
const safely = (listener) => (event) => {
  try {
    listener(event);
  } catch {
    moved();
  }
};
const watch = (type, listener) => addEventListener(type, safely(listener), true);
const moved = () => input && (input.moved = true);
const changes = new MutationObserver(safely((records) => records.slice(0, 20).every(isTick) || moved()));
changes.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });

function surroundings() {
  try {
    return `${scrollX} ${scrollY} ${JSON.stringify([localStorage, sessionStorage]).length} ${document.cookie}`;
  } catch {
    return `${scrollX} ${scrollY}`;
  }
}

for (const type of ["pointerdown", "keydown"]) {
  watch(type, (event) => {
    const target = event.composedPath()[0];
    // What happens in a shadow root or on a canvas is out of our sight.
    input = { target, at: performance.now(), was: surroundings(), moved: target.getRootNode() !== document || Boolean(document.querySelector("canvas")) };
  });
}
for (const type of ["invalid", "toggle", "input", "reset", "copy", "play", "pause", "fullscreenchange", "beforeprint", "animationstart"]) {
  watch(type, moved);
}
window.navigation?.addEventListener("navigate", moved);
watch("click", (event) => event.isTrusted || moved());
watch("scroll", () => input && performance.now() - input.at > 80 && moved());
watch("focusin", ({ target }) => input && !within(input.target, target) && moved());
// A file field that is in no document opens its chooser unseen.
for (const [kind, name] of [[window.Clipboard, "write"], [window.Clipboard, "writeText"], [HTMLElement, "click"], [HTMLInputElement, "showPicker"]]) {
  if (kind) kind.prototype[name] = new Proxy(kind.prototype[name], { apply: (...call) => (moved(), Reflect.apply(...call)) });
}

const isUnmoved = () => Boolean(input) && !input.moved && input.was === surroundings();

// The second click of a double click must not land on whatever has taken the first one's place.
function onlyClicksOn(element) {
  const same = (other) => within(other, element) || other.closest?.(element.localName)?.textContent === element.textContent;
  const swallow = (event) => {
    if (!event.isTrusted || same(event.composedPath()[0])) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const done = new AbortController();
  let clicks = 0;
  addEventListener("pointerup", () => ++clicks > 1 && setTimeout(() => done.abort(), 50), { capture: true, signal: done.signal });
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick"]) addEventListener(type, safely(swallow), { capture: true, signal: done.signal });
}

const LOOKS = ["boxShadow", "borderColor", "borderWidth", "background", "color", "textDecorationLine", "fontWeight", "opacity", "transform", "filter", "content", "clip"];

function looksOf(element) {
  const parts = [element, element.parentElement, element.parentElement?.parentElement, element.nextElementSibling, ...(element.labels ?? []), ...[...element.querySelectorAll("*")].slice(0, 4)].filter(Boolean);
  for (const animation of parts.flatMap((part) => part.getAnimations())) if (animation instanceof CSSTransition) animation.finish();
  const styles = parts.flatMap((part) => [null, "::before", "::after"].map((pseudo) => getComputedStyle(part, pseudo)));
  return styles.map((style) => [style.outlineStyle === "none" || style.outlineWidth === "0px" ? "" : style.outline, ...LOOKS.map((name) => style[name])]).join();
}

const tabStops = [];
watch("keyup", (event) => {
  if (event.key !== "Tab") return;
  const element = event.composedPath()[0];
  tabStops.push({ element, looks: element instanceof Element ? looksOf(element) : "" });
});

// Without a GPU, an endless animation keeps a core busy. It still counts as running, as a spinner must.
watch("animationstart", ({ target }) => {
  for (const each of target.getAnimations({ subtree: true })) if (each.effect?.getComputedTiming().endTime === Infinity) each.playbackRate = 0;
});

// The server has sent nothing to use, so a script draws the whole page.
let cameEmpty = false;
document.addEventListener("readystatechange", () => document.readyState === "interactive" && (cameEmpty = !document.querySelector("a[href],input,button")));

// A page that is made for a pop-up window talks to its opener, and we keep one tab.
let missedOpener = false;
const openerProperty = Object.getOwnPropertyDescriptor(window, "opener");
if (openerProperty?.get && openerProperty.configurable) {
  const get = () => {
    const found = openerProperty.get.call(window);
    missedOpener ||= !found || found.closed;
    return found;
  };
  Object.defineProperty(window, "opener", { ...openerProperty, get });
}
