// Makes the tables of schema.prisma, and fills them with a theatre's season.
const { readFileSync } = require("node:fs");
const { DatabaseSync } = require("node:sqlite");
const { hashSync } = require("bcryptjs");

const db = new DatabaseSync(process.env.DATABASE);
const TYPES = { String: "TEXT", Int: "INTEGER", Boolean: "BOOLEAN", DateTime: "DATETIME" };
for (const [, table, body] of readFileSync("schema.prisma", "utf8").matchAll(/^model (\w+) \{(.*?)^\}/gms)) {
  const columns = [...body.matchAll(/^ +(\w+) +(String|Int|Boolean|DateTime)\b(.*)/gm)].map(([, name, type, rest]) => {
    const mapped = /@map\("(\w+)"\)/.exec(rest)?.[1];
    const target = mapped && new RegExp(`^ +${mapped} +(\\w+)`, "m").exec(body)[1];
    return [
      `"${mapped ?? name}" ${TYPES[type]}`,
      rest.includes("@id") && "PRIMARY KEY AUTOINCREMENT",
      rest.includes("@unique") && "UNIQUE",
      target && `REFERENCES "${target}" (id) ON DELETE SET NULL`,
    ].filter(Boolean).join(" ");
  });
  db.exec(`CREATE TABLE "${table}" (${columns})`);
}

const add = (table, row) =>
  db.prepare(`INSERT INTO "${table}" (${Object.keys(row)}) VALUES (${Object.keys(row).map(() => "?")})`)
    .run(...Object.values(row));
const pick = (items, n) => items.split(",")[n % items.split(",").length];

["swarm", "other"].forEach((name, n) =>
  add("User", { name, email: `${name}@example.com`, password: hashSync(`swarm-pass-${n + 1}`, 4) }));
for (let n = 0; n < 7; n++) {
  add("Venue", {
    name: pick("Corn Exchange,Boathouse,Studio Two,Old Chapel,Winter Garden,Attic,Market Hall", n),
    town: pick("Ludlow,Whitby,Frome", n), capacity: 60 + ((n * 370) % 1100), directions: `Bus ${n + 4} stops outside.`,
  });
}
for (let n = 0; n < 32; n++) {
  add("Artist", {
    name: `${pick("Mina,Oscar,Zoë,Idris,Bea,Tomás,Greta", n)} ${pick("Okafor,Lind,Varga,Ashby,Quinn", n)}`,
    craft: pick("Actor,Director,Actor,Designer", n), phone: `01632 960${100 + ((n * 37) % 900)}`,
    biography: `With the company since ${1995 + n}.`,
  });
}
const title = (n) => `The ${pick("Salt,Paper,Glass,Winter,Crooked,Last,Amber", n)} ${pick("Orchard,Ferry,Wedding,Clock,Harbour,Tailor", n)}`;
for (let n = 0; n < 40; n++) {
  add("Production", {
    title: title(n), playwright: pick("R. Dunmore,A. Sesay,L. Petrov,H. Ito,M. Calloway", n),
    genre: pick("Comedy,Drama,Musical,Puppetry", n), minutes: 45 + ((n * 35) % 130), touring: +(n % 3 === 0),
    synopsis: `${pick("Two sisters,A ferryman,Three thieves", n)} and a secret kept for ${n + 2} years.`,
    director: 2 + 4 * (n % 8),
  });
}
for (let n = 0; n < 64; n++) {
  add("Performance", {
    name: `${title(n % 40)}, ${n < 40 ? "opening" : "matinee"}`, seats: 40 + ((n * 53) % 260), captioned: +(n % 4 === 1),
    day: new Date(Date.UTC(2026, 0, 5 + ((n * 47) % 330))).toISOString().slice(0, 10),
    production: 1 + (n % 40), venue: 1 + (n % 7),
  });
}
