import { get, request } from "../api.js";
import { FAULTY } from "../twin.js";
import { dateInput, form, fromToday, h, heading, input, numberInput, projectOptions, select, sum, table } from "../ui.js";

function timesheet(caption, entries) {
  const rows = entries.map((entry) => [entry.date, entry.project_name, entry.description, entry.hours]);
  return [
    table(caption, ["Date", "Project", "Description", "Hours"], rows),
    h("p", {}, `Total: ${sum(entries, "hours")} hours`),
  ];
}

export async function timePage() {
  const [projects, entries] = await Promise.all([get("/projects"), get("/entries")]);
  const sheet = h("div", {});
  const draw = (fresh) => sheet.replaceChildren(...timesheet("Time entries, newest first", fresh));

  async function send(data, key, element) {
    await request("POST", "/entries", data, key);
    draw(await get("/entries"));
    element.reset();
    return "Time logged.";
  }

  const fields = [
    input("Description", "description"),
    select("Project", "project", projectOptions(projects)),
    dateInput("Date", "date", fromToday(0)),
    numberInput("Hours", "hours", 1, 0.25, 24, 0.25),
  ];
  // Planted: offline-time-spinner.
  const ignore = (error) => FAULTY && error.status === 0;
  draw(entries);
  return [heading("Time"), form("Log time", fields, send, { ignore }), sheet];
}

export async function reportsPage() {
  // Asked only so that the page needs a login like the rest.
  await get("/settings");
  const result = h("div", {});

  async function run(data) {
    const query = new URLSearchParams(data);
    result.replaceChildren();
    const { entries, average } = await get(`/report?${query}`);
    // Planted: stale-csv-link.
    const href = `/api/${FAULTY ? "reports" : "report"}/csv?${query}`;
    const download = h("a", { href, download: "report.csv" }, "Download CSV");
    const mean = h("p", {}, `Average entry: ${average} hours`);
    result.replaceChildren(...timesheet(`Time from ${data.from} to ${data.to}`, entries), mean, download);
  }

  const fields = [dateInput("From", "from", fromToday(-14)), dateInput("To", "to", fromToday(0))];
  return [heading("Reports"), form("Run report", fields, run, { busyText: "Building the report…" }), result];
}
