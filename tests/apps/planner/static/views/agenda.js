import { get, request } from "../api.js";
import { FAULTY } from "../twin.js";
import { button, form, h, heading, input, numberInput, row, sum, values } from "../ui.js";

export async function agendaPage() {
  const items = await get("/agenda");
  const past = [];
  const future = [];
  const sheet = h("div", {});
  const title = h("h2", { tabindex: -1 }, "Topics");
  const state = h("p", { role: "status" });

  const undo = button("Undo", () => {
    const change = past.pop();
    apply({ ...change, adds: !change.adds });
    future.push(change);
    draw();
    if (undo.disabled) redo.focus();
  });

  const redo = button("Redo", () => {
    const change = future.pop();
    // Planted: redo-misplaces-topic.
    if (FAULTY && change.adds) change.index = 0;
    apply(change);
    past.push(change);
    draw();
    if (redo.disabled) undo.focus();
  });

  function apply({ adds, index, item }) {
    if (adds) items.splice(index, 0, item);
    else items.splice(index, 1);
  }

  function edit(change) {
    apply(change);
    past.push(change);
    future.length = 0;
    draw();
  }

  function line(item, index) {
    function remove(event) {
      // The second click of a double click would hit the next topic.
      if (event.detail > 1) return;
      edit({ adds: false, index, item });
      title.focus();
    }
    const control = button("Remove", remove, { "aria-label": `Remove ${item.topic}` });
    return h("li", {}, `${item.topic} (${item.minutes} min)`, control);
  }

  function draw() {
    sheet.replaceChildren(h("ol", {}, items.map(line)), h("p", {}, `Total: ${sum(items, "minutes")} minutes`));
    undo.disabled = !past.length;
    redo.disabled = !future.length;
    state.textContent = JSON.stringify(items) === saved ? "" : "This draft has unsaved changes.";
  }

  function add(event) {
    event.preventDefault();
    const { topic, minutes } = values(event.target);
    edit({ adds: true, index: items.length, item: { topic: topic.trim(), minutes: Number(minutes) } });
    event.target.reset();
  }

  async function save() {
    saved = JSON.stringify(await request("PUT", "/agenda", { items }));
    draw();
    return "Agenda saved.";
  }

  let saved = JSON.stringify(items);
  const fields = [input("Topic", "topic", { pattern: ".*\\S.*" }), numberInput("Minutes", "minutes", 5, 1, 240)];
  draw();
  return [
    heading("Meeting agenda"),
    h("form", { onsubmit: add }, fields, h("button", {}, "Add topic")),
    title,
    row(undo, redo),
    sheet,
    state,
    form("Save agenda", [], save),
  ];
}
