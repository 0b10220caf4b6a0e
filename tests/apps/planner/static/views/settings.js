import { get, request } from "../api.js";
import { FAULTY } from "../twin.js";
import { button, form, h, heading, input, link, list, modal, notify, numberInput, row, select } from "../ui.js";

function invite(refresh) {
  modal("Invite a teammate", (close, cancel) => {
    const role = select("Role", "role", ["Member", "Viewer"]);
    // Planted: unlabelled-role.
    if (FAULTY) role.querySelector("label").htmlFor = "role";
    async function send(data, key) {
      await request("POST", "/invitations", data, key);
      await refresh();
      close();
      notify("Invitation saved.");
    }
    return form("Add invitation", [input("Email", "email", { type: "email" }), role], send, { extra: cancel });
  });
}

export async function settingsPage() {
  const invitations = h("div", {});

  async function refresh() {
    const invited = await get("/invitations");
    invitations.replaceChildren(list(invited.map(({ email, role }) => `${email} (${role})`), "Nobody is invited yet."));
  }

  async function save(data) {
    await request("PUT", "/settings", data);
    return "Settings saved.";
  }

  const [settings] = await Promise.all([get("/settings"), refresh()]);
  const fields = [
    input("Display name", "name", { value: settings.name }),
    numberInput("Hours per week", "capacity", settings.capacity, 1, 80),
    select("Digest", "digest", ["Daily", "Weekly", "Never"], settings.digest),
  ];
  return [
    heading("Settings"),
    form("Save settings", fields, save),
    h("h2", {}, "Team"),
    row(button("Invite a teammate", () => invite(refresh))),
    invitations,
    h("h2", {}, "Support"),
    link("/help", "Open the guide"),
    h("p", { class: "plan" }, "You are on the free plan, which has room for one team."),
  ];
}
