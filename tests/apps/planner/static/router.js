// Maps the address to a page, and follows the app's links without a reload.
import { button, explain, focusHeading, h, heading, notify, spinner } from "./ui.js";

const view = document.getElementById("view");
let routes = [];
let latest = 0;

export function go(address, notice) {
  if (address !== location.pathname + location.search) history.pushState(null, "", address);
  return show(notice);
}

async function show(notice = "", focus = true) {
  const turn = ++latest;
  const path = location.pathname;
  notify(notice);
  view.replaceChildren(spinner("Loading…"));
  for (const item of document.querySelectorAll("nav a")) {
    item.ariaCurrent = item.pathname === path ? "page" : null;
  }
  const [pattern, page] = routes.find(([candidate]) => candidate.test(path));
  let parts;
  try {
    parts = await page(...path.match(pattern).slice(1));
  } catch (error) {
    const title = error.status === 404 ? "Not found" : "This page is unavailable";
    const retry = error.status !== 404 && button("Try again", () => show());
    parts = [heading(title), h("p", { class: "error", role: "alert" }, explain(error)), retry];
  }
  if (turn !== latest) return;
  view.replaceChildren(...parts.filter(Boolean));
  document.title = `${view.querySelector("h1").textContent} - Tern Planner`;
  if (focus) focusHeading();
}

export function start(table) {
  routes = [...table, [/^/, () => [heading("Page not found")]]];
  document.addEventListener("click", (event) => {
    const target = event.target.closest("a[href]:not([download])");
    if (!target || target.origin !== location.origin || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(target.pathname + target.search);
  });
  addEventListener("popstate", () => show());
  // A page kept for Back could outlive the login.
  addEventListener("pagehide", () => view.replaceChildren());
  addEventListener("pageshow", (event) => event.persisted && show());
  show("", false);
}
