import { leave, request } from "./api.js";
import { start } from "./router.js";
import { explain, notify } from "./ui.js";
import { agendaPage } from "./views/agenda.js";
import { notePage, notesPage } from "./views/notes.js";
import { helpPage, overviewPage } from "./views/overview.js";
import { projectPage, projectsPage, wizardPage } from "./views/projects.js";
import { settingsPage } from "./views/settings.js";
import { taskPage, tasksPage } from "./views/tasks.js";
import { reportsPage, timePage } from "./views/time.js";

document.getElementById("log-out").addEventListener("click", () => {
  request("POST", "/logout").then(leave, (error) => notify(explain(error)));
});

start([
  [/^\/$/, overviewPage],
  [/^\/tasks$/, tasksPage],
  [/^\/tasks\/(\d+)$/, taskPage],
  [/^\/projects$/, projectsPage],
  [/^\/projects\/new$/, wizardPage],
  [/^\/projects\/(\d+)$/, projectPage],
  [/^\/time$/, timePage],
  [/^\/reports$/, reportsPage],
  [/^\/agenda$/, agendaPage],
  [/^\/notes$/, notesPage],
  [/^\/notes\/(\d+)$/, notePage],
  [/^\/settings$/, settingsPage],
  [/^\/help$/, helpPage],
]);
