// What @refinedev/simple-rest asks for, answered from memory: node server.mjs PORT FOLDER_OF_THE_BUNDLE
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const [port, folder] = process.argv.slice(2);
const ASSETS = new Map([
  ["/app.js", ["text/javascript", readFileSync(`${folder}/app.js`)]],
  ["/app.css", ["text/css", readFileSync(`${folder}/app.css`)]],
]);
const SHELL = `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Hire desk</title>
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,"><link rel="stylesheet" href="/app.css">
</head><body><div id="root"></div><script src="/app.js"></script></body></html>`;
const ACCOUNTS = new Map([["swarm@example.com", "swarm-pass-1"], ["other@example.com", "swarm-pass-2"]]);

const cycle = (list, n) => list.split(",")[n % list.split(",").length];
const day = (n) => new Date(Date.UTC(2026, 0, 5 + ((n * 47) % 340))).toISOString().slice(0, 10);
const person = (n) => `${cycle("Maren,Tariq,Lucia,Owen,Priya,Jonas,Keiko", n)} ${cycle("Abbot,Novak,Quist,Reyes,Sato,Udall", n)}`;
const seed = (length, record) => Array.from({ length }, (_, n) => ({ id: n + 1, ...record(n) }));
const db = {
  tools: seed(43, (n) => ({
    name: `${cycle("Compact,Heavy,Long,Quiet,Twin", n)} ${cycle("drill,sander,saw,mixer,pump,trimmer,winch,roller,grinder", n)}`,
    supplier_id: 1 + (n % 13),
    power: cycle("Battery,Mains,Petrol,Hand", n),
    daily_rate: 4.5 + ((n * 37) % 140),
    stock: (n * 11) % 26,
    insured: n % 3 > 0,
    instructions: cycle("Wipe down after use.,Check the guard first.,Store upright.", n),
  })),
  bookings: seed(38, (n) => ({
    job: `${cycle("Patio,Fence,Loft,Driveway,Pond,Shed,Kitchen,Roof", n)} ${cycle("repair,build,clearance,refit,survey", n)}`,
    customer_id: 1 + ((n * 5) % 32),
    status: cycle("Reserved,Collected,Returned", n),
    pickup: day(n),
    deposit: 15 + ((n * 85) % 1200),
    extras: ["Delivery", "Fuel", "Gloves", "Goggles"].slice(n % 3, (n % 3) + 1 + (n % 2)),
    remarks: cycle("Comes before nine.,Needs a trailer.", n),
  })),
  customers: seed(32, (n) => ({
    name: person(n),
    email: `${person(n).toLowerCase().replace(" ", ".")}@example.org`,
    town: cycle("Ashwick,Brindle,Corvale,Dunmere,Elmstow", n),
    terms: cycle("Cash,Card,Invoice", n),
    trade: n % 4 === 1,
  })),
  suppliers: seed(13, (n) => ({
    name: `${cycle("Anvil,Torque,Rivet,Flint,Gasket,Bevel,Spindle", n)} ${cycle("Supply,Machines", n)}`,
    contact: person(n + 29),
    lead_days: 2 + ((n * 9) % 31),
    address: `${3 + n * 7} Foundry Lane`,
  })),
  memos: seed(6, (n) => ({
    subject: cycle("Count the ladders,Ask for leave,Chase late returns,Book the van,Price review,Spare keys", n),
    due: day(n + 3),
    body: "Before the weekend.",
    author: [...ACCOUNTS.keys()][n % 2],
  })),
};
const nextId = new Map(Object.entries(db).map(([name, records]) => [name, records.length + 1]));
const SEARCHED = ["name", "job", "email", "town", "contact", "subject"];
const LINKS = { suppliers: ["tools", "supplier_id"], customers: ["bookings", "customer_id"] };
const sessions = new Map();
const MISSING = { status: 404, json: { message: "There is no such record" } };

function ascending(a, b) {
  if (typeof a === "string" || typeof b === "string") return String(a ?? "").localeCompare(String(b ?? ""), "en");
  return (a ?? -1) - (b ?? -1);
}

function page(records, query) {
  const { _start = 0, _end, _sort = "id", _order, q = "", ...equal } = Object.fromEntries(query);
  const found = records
    .filter((record) => SEARCHED.some((key) => String(record[key] ?? "").toLowerCase().includes(q.trim().toLowerCase())))
    .filter((record) => Object.entries(equal).every(([key, value]) => String(record[key]) === value))
    .sort((a, b) => ascending(a[_sort], b[_sort]));
  // With no sort chosen, the newest record comes first.
  if (_order !== "asc") found.reverse();
  return { json: found.slice(_start, _end), headers: { "X-Total-Count": found.length } };
}

function session(method, token, { email, password }) {
  if (method === "DELETE") sessions.delete(token);
  if (method !== "POST") return { json: sessions.has(token) ? { name: sessions.get(token) } : null };
  if (!ACCOUNTS.has(email) || ACCOUNTS.get(email) !== password) {
    return { status: 401, json: { message: "The email and the password do not match" } };
  }
  const fresh = randomBytes(16).toString("hex");
  sessions.set(fresh, email);
  return { json: { name: email }, headers: { "Set-Cookie": `desk=${fresh}; Path=/; HttpOnly; SameSite=Lax` } };
}

function answer({ method, headers }, url, sent) {
  const [, , name, id] = url.pathname.split("/");
  const token = /\bdesk=(\w+)/.exec(headers.cookie ?? "")?.[1];
  if (name === "session") return session(method, token, sent);
  const author = sessions.get(token);
  if (!author) return { status: 401, json: { message: "Sign in first" } };
  if (!nextId.has(name)) return MISSING;
  const { id: _id, author: _author, ...values } = sent;
  const mine = db[name].filter((record) => !record.author || record.author === author);
  if (!id) {
    if (method !== "POST") return page(mine, url.searchParams);
    const record = { id: nextId.get(name), ...values, ...(name === "memos" && { author }) };
    nextId.set(name, record.id + 1);
    db[name].push(record);
    return { status: 201, json: record };
  }
  const record = mine.find((record) => record.id === Number(id));
  if (!record) return MISSING;
  if (method === "PATCH") Object.assign(record, values);
  if (method === "DELETE") {
    const [table, key] = LINKS[name] ?? [];
    if (db[table]?.some((other) => other[key] === record.id)) {
      return { status: 409, json: { message: `Some ${table} still refer to this record` } };
    }
    db[name] = db[name].filter((other) => other !== record);
  }
  return { json: record };
}

createServer(async (request, response) => {
  function reply(type, body, status = 200, headers = {}) {
    response.writeHead(status, { "Content-Type": `${type}; charset=utf-8`, ...headers }).end(body);
  }
  try {
    const url = new URL(request.url, "http://127.0.0.1");
    if (ASSETS.has(url.pathname)) return reply(...ASSETS.get(url.pathname), 200, { "Cache-Control": "max-age=3600" });
    if (url.pathname === "/__dump") return reply("application/json", JSON.stringify(db));
    if (!url.pathname.startsWith("/api/")) return reply("text/html", SHELL);
    const { json, status, headers } = answer(request, url, JSON.parse((await text(request)) || "{}"));
    reply("application/json", JSON.stringify(json), status, { "Cache-Control": "no-store", ...headers });
  } catch {
    reply("application/json", JSON.stringify({ message: "The request cannot be read" }), 400);
  }
}).listen(port, "127.0.0.1");
