// Fills Unleash with the flags of a travel site.
const AREAS = ["checkout", "search", "profile", "rail", "hotel", "ferry", "loyalty", "invoice"];
const CHANGES = ["redesign", "quick-view", "reminders", "map", "dark-mode", "export", "hints", "new-prices", "cache"];
const TYPES = ["release", "experiment", "operational", "kill-switch", "permission"];
const PLACES = ["Norway", "Chile", "Kenya", "Japan", "Canada", "Greece", "Peru"];

async function seed() {
  const { server, services } = await require("./serve.cjs")(0);
  const { userService, accessService } = services;
  const editor = (await accessService.getRootRoles()).find(({ name }) => name === "Editor");
  for (const [username, password] of [["swarm", "swarm-pass-1"], ["other", "swarm-pass-2"]]) {
    const user = await userService.createUser({ username, name: username, rootRole: editor.id });
    // The benchmark's passwords have no capital letter, which the service asks for.
    await userService.store.setPasswordHash(user.id, await require("bcryptjs").hash(password, 6), 5);
  }
  // With no integrations, nothing makes it call another host.
  await userService.store.db("role_permission").whereLike("permission", "%ADDON").delete();

  let cookie = "";
  async function post(path, body) {
    const headers = { "Content-Type": "application/json", cookie };
    const url = `http://127.0.0.1:${server.address().port}${path}`;
    const answer = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
    if (!answer.ok) throw new Error(`${path}: ${await answer.text()}`);
    cookie ||= answer.headers.getSetCookie().map((line) => line.split(";")[0]).join("; ");
  }
  await post("/auth/simple/login", { username: "swarm", password: "swarm-pass-1" });
  for (const name of ["team", "quarter", "platform", "risk", "market", "ticket"]) {
    await post("/api/admin/tag-types", { name, description: `Groups flags by ${name}` });
  }
  for (const name of ["country", "plan", "device", "currency", "partner", "language"]) {
    await post("/api/admin/context", { name, description: `The traveller's ${name}`, stickiness: name.length < 8 });
  }
  for (const place of PLACES) {
    const constraints = [{ contextName: "country", operator: "IN", values: [place] }];
    await post("/api/admin/segments", { name: `Travellers in ${place}`, description: `Booked from ${place}`, constraints });
  }
  for (let n = 0; n < 68; n++) {
    const [area, change] = [AREAS[n % 8], CHANGES[n % 9]];
    const name = `${area}-${change}`;
    await post("/api/admin/projects/default/features", { name, type: TYPES[n % 5], description: `Tries ${change} in ${area}` });
    await post(`/api/admin/features/${name}/tags`, { type: "team", value: area });
    if (n % 3) continue;
    const parameters = { rollout: String(10 + n), stickiness: "default", groupId: name };
    await post(`/api/admin/projects/default/features/${name}/environments/development/strategies`, { name: "flexibleRollout", parameters });
  }
}

seed().then(() => process.exit());
