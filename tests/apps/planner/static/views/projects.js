import { get, request } from "../api.js";
import { go } from "../router.js";
import { FAULTY } from "../twin.js";
import { button, form, h, heading, input, link, list, numberInput, row, table, textarea, values } from "../ui.js";

const COLOURS = ["Blue", "Green", "Plum"];

export async function projectsPage() {
  const projects = await get("/projects");
  const rows = projects.map((project) => [link(`/projects/${project.id}`, project.name), project.budget]);
  return [
    heading("Projects"),
    row(link("/projects/new", "New project")),
    table("Projects", ["Name", "Budget (hours)"], rows),
  ];
}

export async function projectPage(id) {
  const project = await get(`/projects/${id}`);
  const { tasks } = project;
  const done = tasks.filter((task) => task.status === "Done").length;
  // Planted: empty-project-progress.
  const progress = tasks.length || FAULTY ? Math.round((100 * done) / tasks.length) : 0;

  async function duplicate(_, key, element) {
    const path = `/projects/${id}/duplicate`;
    // Planted: duplicate-by-get.
    const copy = await (FAULTY ? get(path) : request("POST", path, {}, key));
    if (element.isConnected) go(`/projects/${copy.id}`, "Project duplicated.");
  }

  return [
    heading(project.name),
    project.goal && h("p", {}, project.goal),
    h("p", {}, `Budget: ${project.budget} hours. Colour: ${project.colour || "none"}.`),
    h("p", {}, `Progress: ${progress}% of tasks done`),
    form("Duplicate project", [], duplicate),
    h("h2", {}, "Tasks"),
    list(tasks.map((task) => [link(`/tasks/${task.id}`, task.title), ` (${task.status})`]), "No tasks yet."),
  ];
}

function swatches(draft) {
  const items = COLOURS.map((colour) => {
    function onclick() {
      draft.colour = draft.colour === colour ? "" : colour;
      mark();
    }
    // Planted: mouse-only-colours.
    if (FAULTY) return h("span", { class: "swatch", role: "button", onclick }, colour);
    return button(colour, onclick, { class: "swatch" });
  });
  const mark = () => items.forEach((item) => item.setAttribute("aria-pressed", item.textContent === draft.colour));
  mark();
  return h("div", { role: "group", "aria-label": "Colour" }, h("strong", {}, "Colour (optional)"), row(items));
}

export async function wizardPage() {
  // Asked only so that the page needs a login like the rest.
  await get("/settings");
  const draft = { name: "", goal: "", budget: "40", colour: "" };
  const panel = h("div", {});

  function step(number, fields) {
    const move = (to) => {
      Object.assign(draft, values(element));
      show(to);
    };
    const onsubmit = (event) => {
      event.preventDefault();
      move(number + 1);
    };
    const back = number > 1 && button("Back", () => move(number - 1));
    const element = h("form", { onsubmit }, fields, row(h("button", { class: "primary" }, "Next"), back));
    return element;
  }

  function basics() {
    const name = input("Project name", "name", { value: draft.name, pattern: ".*\\S.*" });
    return step(1, [name, textarea("Goal (optional)", "goal", 500, draft.goal)]);
  }

  const details = () => step(2, [numberInput("Budget (hours)", "budget", draft.budget, 1, 9999), swatches(draft)]);

  function review() {
    async function create(_, key, element) {
      const project = await request("POST", "/projects", draft, key);
      if (element.isConnected) go(`/projects/${project.id}`, "Project created.");
    }
    const back = button("Back", () => {
      show(2);
      // Planted: wizard-back-throws.
      panel.querySelector(FAULTY ? "#field-name" : "#field-budget").focus();
    });
    const facts = [
      `Name: ${draft.name}`,
      `Goal: ${draft.goal || "none"}`,
      `Budget: ${draft.budget} hours`,
      `Colour: ${draft.colour || "none"}`,
    ];
    return form("Create project", [list(facts)], create, { extra: back });
  }

  function show(number) {
    const [name, build] = [["Basics", basics], ["Details", details], ["Review", review]][number - 1];
    const title = h("h2", { tabindex: -1 }, `Step ${number} of 3: ${name}`);
    panel.replaceChildren(title, build());
    title.focus();
  }

  show(1);
  return [heading("New project"), panel];
}
