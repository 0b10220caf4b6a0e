// The parts that pages are built from.
import { Failure } from "./api.js";

export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter((child) => child !== false && child != null));
  return element;
}

export const heading = (text) => h("h1", { tabindex: -1 }, text);
export const link = (href, text) => h("a", { href }, text);
export const button = (text, onclick, more) => h("button", { type: "button", onclick, ...more }, text);
export const row = (...children) => h("div", { class: "row" }, ...children);
export const spinner = (text) => h("p", { class: "spinner", role: "status" }, text);
export const sum = (rows, name) => Math.round(rows.reduce((total, item) => total + item[name], 0) * 100) / 100;
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const focusHeading = () => document.querySelector("h1")?.focus();

export function fromToday(days) {
  const date = new Date();
  return new Date(Date.UTC(date.getFullYear(), date.getMonth(), date.getDate() + days)).toISOString().slice(0, 10);
}

export function notify(text) {
  document.getElementById("notice").textContent = text;
}

export function explain(error) {
  if (!(error instanceof Failure)) throw error;
  return error.message;
}

export function list(items, empty, attributes = {}) {
  return items.length ? h("ul", attributes, items.map((item) => h("li", {}, item))) : h("p", {}, empty);
}

export function table(caption, columns, rows) {
  if (!rows.length) return h("p", {}, "Nothing to show.");
  const head = h("thead", {}, h("tr", {}, columns.map((name) => h("th", { scope: "col" }, name))));
  const body = h("tbody", {}, rows.map((cells) => h("tr", {}, cells.map((cell) => h("td", {}, cell)))));
  const region = { class: "scroll", role: "region", tabindex: 0, "aria-label": caption };
  return h("div", region, h("table", {}, h("caption", {}, caption), head, body));
}

function labelled(label, control) {
  control.id = `field-${control.name}`;
  return h("div", { class: "field" }, h("label", { for: control.id }, label), control);
}

export function input(label, name, attributes = {}) {
  const limits = attributes.type ? {} : { type: "text", maxlength: 120 };
  return labelled(label, h("input", { name, required: true, ...limits, ...attributes }));
}

export const numberInput = (label, name, value, min, max, step = 1) =>
  input(label, name, { type: "number", value, min, max, step });

export const dateInput = (label, name, value) => input(label, name, { type: "date", value, max: "9999-12-31" });

export const textarea = (label, name, maxlength, value = "") =>
  labelled(label, h("textarea", { name, maxlength, rows: 3 }, value));

// An option is a text, or a pair of value and text.
export function select(label, name, options, chosen, id) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  const items = pairs.map(([value, text]) => h("option", { value, selected: String(value) === String(chosen) }, text));
  const field = labelled(label, h("select", { name }, items));
  if (id) field.firstChild.htmlFor = field.lastChild.id = id;
  return field;
}

export const projectOptions = (projects) => projects.map((project) => [project.id, project.name]);
export const values = (element) => Object.fromEntries(new FormData(element));

// Sends once at a time, and keeps its key until it succeeds, so that a retry has one effect.
export function form(label, fields, send, { extra, guarded = true, busyText = "Saving…", ignore } = {}) {
  const submit = h("button", { class: "primary" }, label);
  const outcome = h("div", { "aria-live": "polite" });
  let key = crypto.randomUUID();
  let busy = false;
  async function onsubmit(event) {
    event.preventDefault();
    if (busy && guarded) return;
    busy = true;
    if (guarded) submit.setAttribute("aria-disabled", "true");
    notify("");
    outcome.replaceChildren(spinner(busyText));
    try {
      const message = await send(values(element), guarded ? key : undefined, element);
      key = crypto.randomUUID();
      outcome.replaceChildren(message ? h("p", { role: "status" }, message) : "");
    } catch (error) {
      if (!ignore?.(error)) outcome.replaceChildren(h("p", { class: "error", role: "alert" }, explain(error)));
    }
    busy = false;
    submit.removeAttribute("aria-disabled");
  }
  const element = h("form", { onsubmit }, fields, row(submit, extra), outcome);
  return element;
}

export function modal(title, build) {
  if (document.querySelector("dialog[open]")) return;
  const dialog = h("dialog", { "aria-labelledby": "dialog-title", onclose: () => dialog.remove() });
  const close = () => dialog.close();
  dialog.append(h("h2", { id: "dialog-title" }, title), build(close, button("Cancel", close)));
  dialog.addEventListener("keydown", (event) => {
    const stops = [...dialog.querySelectorAll("input, select, textarea, button")];
    if (event.shiftKey) stops.reverse();
    if (event.key !== "Tab" || event.target !== stops.at(-1)) return;
    event.preventDefault();
    stops[0].focus();
  });
  document.getElementById("view").append(dialog);
  dialog.showModal();
}
