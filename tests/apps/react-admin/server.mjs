// The dialect of ra-data-simple-rest, over tables in memory: node server.mjs PORT BUNDLE
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const [port, bundle] = process.argv.slice(2);
const SCRIPT = readFileSync(bundle);
const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Sales</title><link rel="icon" href="data:,">
<meta name="viewport" content="width=device-width"><body style="margin:0"><div id="root"></div>
<script src="/app.js"></script></body></html>`;
const PASSWORDS = { swarm: "swarm-pass-1", other: "swarm-pass-2" };
const sessions = new Map();

const rows = (count, make) => Array.from({ length: count }, (_, i) => ({ id: i + 1, ...make(i) }));
const pick = (words, i) => words.split(" ").at(i % words.split(" ").length);
const date = (year, i) => new Date(Date.UTC(year, (i * 5) % 12, (i % 28) + 1)).toISOString().slice(0, 10);
const tables = {
  deals: rows(34, (i) => ({
    title: `${pick("Website Audit Training Support Licence Survey Rollout", i)} ${pick("north south east west abroad", i)}`,
    company_id: (i % 14) + 1,
    amount: 80 + ((i * 733) % 12000),
    stage: pick("lead offer won lost", i),
    closing: date(2026, i),
    tags: [(i % 5) + 1, (i % 5) + 2],
    description: "Agreed by phone.",
  })),
  contacts: rows(27, (i) => ({
    name: `${pick("Ada Bo Chen Dina Emil Farah Goran Hana Ivo", i)} ${pick("Berg Costa Diaz Eze Fox Gill Haas", i)}`,
    email: `contact${i + 10}@example.com`,
    phone: `555-01${10 + ((i * 7) % 90)}`,
    birthday: date(1960 + i, i),
    newsletter: i % 3 === 0,
  })),
  companies: rows(14, (i) => ({
    name: `${pick("Maple Cedar Birch Alder Rowan Larch Hazel", i)} ${pick("Works Foods", i)}`,
    city: pick("Oslo Lima Pune Cork", i),
    employees: 3 + ((i * i * 17) % 400),
    size: pick("small medium large", i),
  })),
  tags: rows(6, (i) => ({ name: pick("urgent renewal partner export pilot public", i) })),
  notes: rows(2, (i) => ({ subject: pick("Targets Reminders", i), text: "For me.", owner: pick("swarm other", i) })),
};
const lastId = Object.fromEntries(Object.entries(tables).map(([name, table]) => [name, table.length]));
const SEARCHED = ["title", "name", "email", "city"];

function passes(row, [key, wanted]) {
  if (key === "q") return SEARCHED.some((name) => row[name]?.toLowerCase().includes(wanted.toLowerCase()));
  return [wanted].flat().map(String).includes(String(row[key]));
}

function compare(a, b) {
  if (a == null || b == null) return (a != null) - (b != null);
  return typeof a === "string" ? a.localeCompare(b, "en") : a - b;
}

function list(name, visible, query) {
  const given = (key, otherwise) => JSON.parse(query.get(key)) ?? otherwise;
  const [field, order] = given("sort", ["id", "ASC"]);
  const [first, last] = given("range", [0, 999]);
  const found = visible.filter((row) => Object.entries(given("filter", {})).every((pair) => passes(row, pair)));
  found.sort((a, b) => (compare(a[field], b[field]) || a.id - b.id) * (order === "DESC" ? -1 : 1));
  return [200, found.slice(first, last + 1), { "Content-Range": `${name} ${first}-${last}/${found.length}` }];
}

function remove(name, row) {
  tables[name].splice(tables[name].indexOf(row), 1);
  for (const deal of tables.deals) {
    if (name === "tags") deal.tags = deal.tags?.filter((id) => id !== row.id);
    if (name === "companies" && deal.company_id === row.id) deal.company_id = null;
  }
}

function api({ method, headers }, url, body) {
  const [name, id] = url.pathname.split("/").slice(2);
  if (name === "login") {
    if (!body.password || PASSWORDS[body.username] !== body.password) return [401, { message: "Wrong name or password" }];
    const token = randomUUID();
    sessions.set(`Bearer ${token}`, body.username);
    return [200, { token }];
  }
  const user = sessions.get(headers.authorization);
  if (!user) return [401, { message: "Please sign in" }];
  if (!Object.hasOwn(tables, name)) return [404, { message: "Not found" }];
  const visible = tables[name].filter((row) => name !== "notes" || row.owner === user);
  const own = name === "notes" ? { owner: user } : {};
  if (!id && method === "POST") {
    tables[name].push({ ...body, ...own, id: ++lastId[name] });
    return [201, tables[name].at(-1)];
  }
  if (!id) return list(name, visible, url.searchParams);
  const row = visible.find((row) => String(row.id) === id);
  if (!row) return [404, { message: "Not found" }];
  if (method === "PUT") Object.assign(row, body, own, { id: row.id });
  if (method === "DELETE") remove(name, row);
  return [200, row];
}

createServer(async (request, response) => {
  const send = (status, type, body, headers) =>
    response.writeHead(status, { "Content-Type": `${type}; charset=utf-8`, ...headers }).end(body);
  try {
    const url = new URL(request.url, "http://127.0.0.1");
    if (url.pathname === "/app.js") return send(200, "text/javascript", SCRIPT, { "Cache-Control": "max-age=3600" });
    if (url.pathname === "/__dump") return send(200, "application/json", JSON.stringify(tables));
    if (!url.pathname.startsWith("/api/")) return send(200, "text/html", PAGE);
    const [status, value, headers] = api(request, url, JSON.parse((await text(request)) || "{}"));
    send(status, "application/json", JSON.stringify(value), headers);
  } catch {
    send(400, "application/json", '{"message": "Bad request"}');
  }
}).listen(port, "127.0.0.1");
