// Serves Unleash on the database in ./db: serve.cjs PORT
const unleash = require("unleash-server");

async function dump(db) {
  const tables = {};
  for (const { tablename } of await db("pg_tables").where({ schemaname: "public" })) {
    const { rows: key } = await db.raw(
      `SELECT attname FROM pg_index JOIN pg_attribute ON attrelid = indrelid AND attnum = ANY(indkey)
       WHERE indisprimary AND indrelid = ?::regclass ORDER BY attnum`,
      [tablename],
    );
    const rows = new Map();
    // Signing in sets the first three.
    for (const { seen_at, first_seen_at, login_attempts, ...row } of await db(tablename)) {
      const id = key.length ? key.map(({ attname }) => row[attname]).join("-") : JSON.stringify(row);
      rows.set(id, { ...row, id });
    }
    tables[tablename] = [...rows.values()];
  }
  return tables;
}

const start = (port) =>
  unleash.start({
    db: { host: `${process.cwd()}/db`, user: "app", password: "unused", database: "postgres", ssl: false },
    server: { host: "127.0.0.1", port },
    preHook(app, config, services, db) {
      app.get("/__dump", async (request, response) => response.json(await dump(db)));
    },
  });

module.exports = start;
if (require.main === module) start(Number(process.argv[2]));
