import { get } from "../api.js";
import { button, count, focusHeading, h, heading, link, list } from "../ui.js";

const now = () => new Date().toLocaleTimeString("en-GB");

// Decoy: text that changes by itself.
setInterval(() => document.getElementById("clock")?.replaceChildren(now()), 1000);

// Decoy: a banner that can be dismissed.
function banner() {
  if (sessionStorage.getItem("banner-dismissed")) return false;
  const dismiss = button("Dismiss", () => {
    sessionStorage.setItem("banner-dismissed", "yes");
    element.remove();
    focusHeading();
  });
  const element = h("div", { class: "banner row" }, h("span", {}, "New: plan your weekly meeting in Agenda."), dismiss);
  return element;
}

export async function overviewPage() {
  const [settings, tasks] = await Promise.all([get("/settings"), get("/tasks")]);
  const unfinished = tasks.filter((task) => task.status !== "Done");
  const next = unfinished.slice(0, 5).map((task) => [link(`/tasks/${task.id}`, task.title), ` due ${task.due}`]);
  return [
    heading("Overview"),
    banner(),
    h("p", {}, `Hello, ${settings.name}. The time is `, h("span", { id: "clock" }, now()), "."),
    h("p", {}, `You have ${count(unfinished.length, "unfinished task")}.`),
    h("h2", {}, "Next up (five at most)"),
    list(next, "Nothing is due."),
  ];
}

export async function helpPage() {
  // Asked only so that the page needs a login like the rest.
  await get("/settings");
  return [
    heading("Help"),
    h("h2", {}, "Tasks and projects"),
    h("p", {}, "Every task belongs to a project. Duplicating a project copies its goal and budget, but no tasks."),
    h("h2", {}, "Exports"),
    h("p", {}, "A report can be downloaded for a spreadsheet. Its lines look like this:"),
    h("pre", {}, "date,project_name,description,hours\n2025-03-14,Annual report,Proofread the finance chapter,2.5"),
    link("/notes/1", "Read the team handbook"),
  ];
}
