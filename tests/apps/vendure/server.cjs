// node server.cjs PORT DATABASE. The database is read into memory and never written back; /__dump serves a copy.
const { readFileSync } = require("node:fs");
const { AdminUiPlugin } = require("@vendure/admin-ui-plugin");
const vendure = require("@vendure/core");

const [port, file] = process.argv.slice(2);
let connection;
async function dump(_, response) {
  const copy = Buffer.from(connection.sqljsManager.exportDatabase());
  // An export opens the database anew, which turns this off.
  await connection.query("PRAGMA foreign_keys = ON");
  response.type("application/octet-stream").send(copy);
}
const config = (database) => ({
  apiOptions: { hostname: "127.0.0.1", port: Number(port), middleware: [{ route: "__dump", handler: dump }] },
  authOptions: {
    superadminCredentials: { identifier: "root", password: "not-for-the-audit" },
    cookieOptions: { secret: "local-benchmark-only" },
    requireVerification: false,
    // A strong hash would take the cores from the audit at each login.
    passwordHashingStrategy: { hash: async (text) => btoa(encodeURI(text)), check: async (text, hash) => btoa(encodeURI(text)) === hash },
  },
  dbConnectionOptions: { type: "sqljs", database, synchronize: !database },
  paymentOptions: { paymentMethodHandlers: [vendure.dummyPaymentHandler] },
  logger: new vendure.DefaultLogger({ level: vendure.LogLevel.Warn }),
  plugins: [
    vendure.DefaultSearchPlugin,
    AdminUiPlugin.init({ route: "admin", port: Number(port), adminUiConfig: { apiHost: "auto", apiPort: "auto", loginImageUrl: "assets/logo-login.webp" } }),
  ],
});
module.exports = { config, file };

if (require.main === module) {
  vendure.bootstrap(config(readFileSync(file))).then((app) => {
    connection = app.get(vendure.TransactionalConnection).rawConnection;
    return app.get(vendure.JobQueueService).start();
  });
}
