import { get, request } from "../api.js";
import { FAULTY } from "../twin.js";
import {
  button, count, dateInput, explain, focusHeading, form, fromToday, h, heading, input, link, list, modal, notify,
  numberInput, projectOptions, row, select, spinner, sum, table, values,
} from "../ui.js";

const STATUSES = ["Open", "In progress", "Done"];
const ORDERS = [["due", "Due date, earliest first"], ["title", "Title, A to Z"], ["estimate", "Estimate, low to high"]];

const taskFields = (projects, task) => [
  input("Title", "title", { value: task.title }),
  select("Project", "project", projectOptions(projects), task.project),
  select("Status", "status", STATUSES, task.status),
  dateInput("Due date", "due", task.due),
  numberInput("Estimate (hours)", "estimate", task.estimate, 0, 999, 0.25),
];

function newTask(projects, refresh) {
  modal("New task", (close, cancel) => {
    async function send(data, key) {
      await request("POST", "/tasks", data, key);
      close();
      notify("Task created.");
      await refresh();
    }
    // Planted: task-double-submit.
    const options = { extra: cancel, guarded: !FAULTY };
    return form("Create task", taskFields(projects, { due: fromToday(7), estimate: 1 }), send, options);
  });
}

function confirmDelete(task, refresh) {
  modal("Delete this task?", (close, cancel) => {
    const name = h("strong", {}, task.title);
    // Planted: delete-dialog-markup.
    if (FAULTY) name.innerHTML = task.title;
    async function send(_, key) {
      await request("DELETE", `/tasks/${task.id}`, undefined, key);
      close();
      notify("Task deleted.");
      focusHeading();
      await refresh();
    }
    return form("Delete task", [h("p", {}, name, " will be deleted for good.")], send, { extra: cancel });
  });
}

export async function tasksPage() {
  const asked = Object.fromEntries(new URLSearchParams(location.search));
  const projects = await get("/projects");
  const results = h("div", {});
  // Planted: dead-clear-filters.
  const clear = button("Clear filters", FAULTY ? undefined : clearFilters);
  const filters = h(
    "form",
    { class: "filters", role: "search", onsubmit: apply, onchange: (event) => event.target.name === "q" || apply(event) },
    input("Search titles", "q", { type: "search", required: false, maxlength: 120, value: asked.q }),
    select("Filter by project", "project", [["", "All projects"], ...projectOptions(projects)], asked.project, "in"),
    select("Filter by status", "status", [["", "Any status"], ...STATUSES], asked.status, "state"),
    select("Sort by", "sort", ORDERS, asked.sort),
    h("button", {}, "Search"),
  );
  const query = () => new URLSearchParams(Object.entries(values(filters)).filter(([, value]) => value));
  let latest = 0;

  function apply(event) {
    event.preventDefault();
    history.replaceState(null, "", `/tasks?${query()}`);
    refresh();
  }

  function clearFilters(event) {
    for (const name of ["q", "project", "status"]) filters.elements[name].value = "";
    filters.elements.q.focus();
    apply(event);
  }

  function cells(task) {
    const remove = button("Delete", () => confirmDelete(task, refresh), { "aria-label": `Delete ${task.title}` });
    return [link(`/tasks/${task.id}`, task.title), task.project_name, task.status, task.due, task.estimate, remove];
  }

  async function refresh() {
    const turn = ++latest;
    const { q, project, status } = values(filters);
    clear.hidden = !(q || project || status);
    results.replaceChildren(spinner("Loading…"));
    const parts = await get(`/tasks?${query()}`).then(
      (tasks) => [
        h("p", { role: "status" }, `${count(tasks.length, "task")}, ${sum(tasks, "estimate")} hours estimated`),
        table("Tasks", ["Title", "Project", "Status", "Due", "Estimate (hours)", "Actions"], tasks.map(cells)),
      ],
      (error) => [h("p", { class: "error", role: "alert" }, explain(error)), button("Try again", refresh)],
    );
    if (turn === latest) results.replaceChildren(...parts);
  }

  await refresh();
  const add = button("New task", () => newTask(projects, refresh), { class: "primary" });
  return [heading("Tasks"), row(add), filters, clear, results];
}

export async function taskPage(id) {
  const path = `/tasks/${id}`;
  const [task, projects] = await Promise.all([get(path), get("/projects")]);
  const title = heading(task.title);
  const tags = h("div", {});
  const comments = h("div", {});
  const tagsHeading = h("h2", { tabindex: -1 }, "Tags");
  let removing = false;

  function draw(fresh) {
    const chip = (tag) => [tag, button("×", () => removeTag(tag), { "aria-label": `Remove tag ${tag}` })];
    title.textContent = fresh.title;
    tags.replaceChildren(list(fresh.tags.map(chip), "No tags yet.", { class: "tags" }));
    comments.replaceChildren(list(fresh.comments, "No comments yet."));
  }

  async function removeTag(tag) {
    if (removing) return;
    removing = true;
    try {
      draw(await request("DELETE", `${path}/tags`, { tag }));
      tagsHeading.focus();
    } catch (error) {
      notify(explain(error));
    }
    removing = false;
  }

  const adder = (part, message) => async (data, key, element) => {
    draw(await request("POST", `${path}/${part}`, data, key));
    element.reset();
    return message;
  };

  async function save(data) {
    draw(await request("PUT", path, data));
    return "Task saved.";
  }

  draw(task);
  return [
    title,
    form("Save task", taskFields(projects, task), save),
    tagsHeading,
    tags,
    form("Add tag", [input("Tag", "tag", { maxlength: 40 })], adder("tags", "Tag added.")),
    h("h2", {}, "Comments"),
    comments,
    form("Add comment", [input("Comment", "comment", { maxlength: 500 })], adder("comments", "Comment added.")),
  ];
}
