// Loaded into each of EverShop's processes. It keeps them on this machine, and adds GET /__dump.
const http = require("node:http");
const net = require("node:net");
const { createRequire } = require("node:module");

const { connect } = net.Socket.prototype;
net.Socket.prototype.connect = function (...given) {
  const [to] = given.flat();
  if (String(to.path ?? to).startsWith(`${process.env.DB_HOST}/`)) return connect.apply(this, given);
  process.nextTick(() => this.destroy(new Error("This server opens no connection.")));
  return this;
};

async function dump() {
  const { Client } = createRequire(`${process.cwd()}/`)("pg");
  const db = new Client(process.env.DATABASE_URL);
  await db.connect();
  const tables = {};
  for (const { tablename } of (await db.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")).rows) {
    const { rows } = await db.query(`SELECT * FROM "${tablename}"`);
    // Each table begins with its key.
    tables[tablename] = rows.map((row) => ({ ...row, id: Object.values(row)[0] }));
  }
  await db.end();
  return JSON.stringify(tables);
}

const { createServer } = http;
http.createServer = (app) => {
  const server = createServer(async (request, response) => {
    if (request.url === "/__dump") return response.setHeader("Content-Type", "application/json").end(await dump());
    // Its links are absolute, and must lead back through a proxy.
    process.env.EVERSHOP_HOME_URL = `http://${request.headers.host}`;
    response.setHeader("Content-Security-Policy", "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:");
    app(request, response);
  });
  server.listen = (port) => net.Server.prototype.listen.call(server, port, "127.0.0.1");
  return server;
};
