// node seed.mjs SOCKET
import { once } from "node:events";
import { existsSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const socketPath = process.argv[2];
const headers = { "Content-Type": "application/json" };
async function post(path, body) {
  const [response] = await once(request({ socketPath, path, method: "POST", headers }).end(JSON.stringify(body)), "response");
  const answer = await text(response);
  if (response.statusCode >= 400) throw new Error(`${path}: ${answer}`);
  return answer && JSON.parse(answer).data;
}
for (let tries = 0; tries < 600 && !existsSync(socketPath); tries++) await sleep(500);
const root = await post("/auth/login", { email: "root@example.com", password: "not-for-the-audit" });
headers.Authorization = `Bearer ${root.access_token}`;

const pick = (words, i) => words.split(" ").at(i % words.split(" ").length);
const rows = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const choices = (words) => ({ choices: words.split(" ").map((text) => ({ text, value: text.toLowerCase() })) });
const field = (field, type, widget, meta, schema = {}) => ({ field, type, schema, meta: { interface: widget, ...meta } });
const name = (key) => field(key, "string", "input", { required: true });
const id = field("id", "integer", "input", { hidden: true }, { is_primary_key: true, has_auto_increment: true });

const collections = {
  artists: {
    columns: ["name", "country", "fee"],
    fields: [
      name("name"),
      field("country", "string", "input"),
      field("fee", "integer", "input"),
      field("genres", "json", "select-multiple-checkbox", { special: ["cast-json"], options: choices("Jazz Folk Rock Choral") }),
      field("biography", "text", "input-multiline"),
    ],
    items: rows(31, (i) => ({
      name: `${pick("Amber Blue Copper Dusk Echo Fern Granite", i)} ${pick("Trio Choir Band Quartet Duo", i)}`,
      country: pick("Norway Peru India Ireland", i),
      fee: 90 + ((i * 370) % 2400),
      genres: [pick("jazz folk", i), pick("rock choral", i)],
      biography: "On tour since spring.",
    })),
  },
  concerts: {
    columns: ["title", "day", "stage", "seats"],
    fields: [
      name("title"),
      field("day", "date", "datetime", { display: "datetime" }),
      field("stage", "string", "select-dropdown", { options: choices("Main Tent Church") }),
      field("seats", "integer", "input"),
      field("sold_out", "boolean", "boolean", { special: ["cast-boolean"] }, { default_value: false }),
      field("artist", "integer", "select-dropdown-m2o", { special: ["m2o"], options: { template: "{{name}}" } }),
      field("notes", "text", "input-multiline"),
    ],
    items: rows(38, (i) => ({
      title: `${pick("Morning Noon Evening Late Family", i)} ${pick("songs dances strings voices drums horns tales reels", i)}`,
      day: `2026-07-${10 + ((i * 5) % 19)}`,
      stage: pick("main tent church", i),
      seats: 40 + ((i * 53) % 900),
      sold_out: i % 4 === 0,
      artist: (i % 31) + 1,
      notes: "Doors open early.",
    })),
  },
  sponsors: {
    columns: ["name", "contact"],
    meta: { sort_field: "sort" },
    fields: [name("name"), field("contact", "string", "input"), field("sort", "integer", "input", { hidden: true })],
    items: rows(6, (i) => ({ name: `${pick("Maple Cedar Birch Alder Rowan Larch", i)} Works`, contact: pick("Ada Bo Chen", i), sort: i + 1 })),
  },
  volunteers: {
    columns: ["name", "phone"],
    fields: [name("name"), field("phone", "string", "input"), field("skills", "json", "tags", { special: ["cast-json"] })],
    items: rows(9, (i) => ({ name: `${pick("Dina Emil Farah Goran Hana", i)} ${pick("Berg Costa Diaz", i)}`, phone: `555-01${10 + i}`, skills: ["bar"] })),
  },
};

// Not administrators: an explorer should not be able to change the schema.
const policy = await post("/policies", { name: "Staff", app_access: true });
const role = await post("/roles", { name: "Staff", policies: [{ policy: policy.id }] });
const allow = (collection, action, more) => post("/permissions", { policy: policy.id, collection, action, fields: ["*"], ...more });
for (const [collection, { columns, meta = {}, fields, items }] of Object.entries(collections)) {
  await post("/collections", { collection, schema: {}, meta, fields: [id, ...fields] });
  await post(`/items/${collection}`, items);
  await post("/presets", { collection, layout: "tabular", layout_query: { tabular: { fields: columns } } });
  for (const action of ["create", "read", "update", "delete"]) await allow(collection, action);
}
await post("/relations", { collection: "concerts", field: "artist", related_collection: "artists", schema: { on_delete: "SET NULL" } });
await allow("directus_users", "update", { fields: ["last_page"], permissions: { id: { _eq: "$CURRENT_USER" } } });
for (const [who, password] of [["swarm", "swarm-pass-1"], ["other", "swarm-pass-2"]]) {
  await post("/users", { first_name: who, email: `${who}@example.com`, password, role: role.id });
}
