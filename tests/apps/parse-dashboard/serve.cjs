// Serves Parse Server and its dashboard on the database in DATABASE_URL: serve.cjs PORT
const net = require("node:net");

// Webhooks and pushes would go to any address that is entered.
const connect = net.Socket.prototype.connect;
net.Socket.prototype.connect = function (to, ...rest) {
  if (typeof to === "string" && to.includes(".s.PGSQL.")) return connect.call(this, to, ...rest);
  process.nextTick(() => this.destroy(new Error("This server opens no connections")));
  this.connecting = true;
  return this;
};

const express = require("express");
const Files = require("@parse/fs-files-adapter");
const { ParseServer } = require("parse-server");
const { default: Postgres } = require("parse-server/lib/Adapters/Storage/Postgres/PostgresStorageAdapter");

const keys = { appId: "hire", masterKey: "for-tests-only" };
const policy = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:";
const host = new URL(process.env.DATABASE_URL.replace("@/", "@socket/")).searchParams.get("host");
const database = new Postgres({ uri: "postgres://app@socket/postgres", databaseOptions: { host } });
// By default a whole class is counted from PostgreSQL's statistics, which lag behind.
const count = database.count.bind(database);
database.count = (name, schema, query, preference) => count(name, schema, query, preference, false);

async function start(port) {
  const server = new ParseServer({
    ...keys,
    databaseAdapter: database,
    filesAdapter: new Files(),
    serverURL: `http://127.0.0.1:${port}/parse`,
    directAccess: true,
    enableInsecureAuthAdapters: false,
    logsFolder: null,
    logLevel: "error",
  });
  await server.start();
  return server.app;
}

async function dump() {
  const tables = {};
  for (const { tablename } of await database._client.any("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")) {
    const rows = await database._client.any("SELECT * FROM $1:name", [tablename]);
    tables[tablename] = rows.map((row) => ({ ...row, id: row.objectId ?? row.className ?? JSON.stringify(row) }));
  }
  return tables;
}

async function serve(port) {
  const Dashboard = require("parse-dashboard");
  const users = [
    { user: "swarm", pass: "swarm-pass-1" },
    { user: "other", pass: "swarm-pass-2" },
  ];
  const app = express();
  app.use((request, response, next) => {
    response.set("Content-Security-Policy", policy);
    next();
  });
  app.get("/__dump", async (request, response) => response.json(await dump()));
  app.use("/parse", await start(port));
  app.use(new Dashboard({ apps: [{ ...keys, appName: "hire", serverURL: "/parse" }], users }, { allowInsecureHTTP: true }));
  app.listen(port, "127.0.0.1");
}

module.exports = start;
if (require.main === module) serve(Number(process.argv[2]));
