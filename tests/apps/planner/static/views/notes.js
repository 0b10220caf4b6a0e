import { get, request } from "../api.js";
import { form, h, heading, input, link, list, textarea } from "../ui.js";

const isPublic = (note) => note.owner === "everyone";

export async function notesPage() {
  const index = h("div", {});

  async function draw() {
    const notes = await get("/notes");
    const items = notes.map((note) => [link(`/notes/${note.id}`, note.title), isPublic(note) && " (public)"]);
    index.replaceChildren(list(items, "No notes yet."));
  }

  async function send(data, key, element) {
    await request("POST", "/notes", data, key);
    await draw();
    element.reset();
    return "Note added.";
  }

  await draw();
  return [heading("Notes"), form("Add note", [input("Title", "title"), textarea("Text", "body", 5000)], send), index];
}

export async function notePage(id) {
  const note = await get(`/notes/${id}`);
  return [
    heading(note.title),
    h("p", {}, isPublic(note) ? "Public: shared with everyone." : `Private note of ${note.owner}.`),
    h("p", {}, note.body),
    link("/notes", "All notes"),
  ];
}
