// Writes a Strapi project into the current folder: its settings, and the content types of a walking guide.
const fs = require("fs");
const path = require("path");

function write(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}
const exported = (value) => `module.exports = ${JSON.stringify(value)};`;
const secret = "for-tests-only";

write("config/server.js", `module.exports = {
  host: "127.0.0.1", port: Number(process.env.PORT), app: { keys: ["${secret}"] },
  logger: { updates: { enabled: false }, startup: { enabled: false } },
};`);
write("config/database.js", `module.exports = {
  connection: { client: "sqlite", connection: { filename: process.env.DATABASE }, useNullAsDefault: true },
};`);
write("config/admin.js", exported({
  auth: { secret }, apiToken: { salt: secret }, transfer: { token: { salt: secret } }, secrets: { encryptionKey: secret },
  rateLimit: { enabled: false }, flags: { nps: false, promoteEE: false },
}));
// The policy keeps the browser from every other host.
const local = ["'self'", "data:", "blob:"];
const directives = { "connect-src": ["'self'"], "img-src": local, "media-src": local, upgradeInsecureRequests: null };
write("config/middlewares.js", exported([
  "strapi::errors", { name: "strapi::security", config: { contentSecurityPolicy: { directives } } },
  ...["cors", "query", "body", "session", "favicon", "public"].map((name) => `strapi::${name}`),
]));
write("src/admin/app.js", "export default { config: { tutorials: false, notifications: { releases: false } }, bootstrap() {} };");
write("public/uploads/.keep", "");
write("favicon.png", "");

const name = { type: "string", required: true };
const one = (target) => ({ type: "relation", relation: "manyToOne", target: `api::${target}.${target}` });
const types = {
  region: { name, description: { type: "text" } },
  hut: { name, beds: { type: "integer" }, email: { type: "email" }, staffed: { type: "boolean" }, region: one("region"), directions: { type: "text" } },
  trail: {
    name, distance: { type: "decimal" }, grade: { type: "enumeration", enum: ["easy", "moderate", "hard"] },
    surveyed: { type: "date" }, summary: { type: "text" }, waymark: { type: "string" }, region: one("region"),
  },
};
for (const [type, attributes] of Object.entries(types)) {
  const info = { singularName: type, pluralName: `${type}s`, displayName: type[0].toUpperCase() + type.slice(1) };
  const schema = { kind: "collectionType", collectionName: `${type}s`, info, options: { draftAndPublish: type === "trail" }, attributes };
  write(`src/api/${type}/content-types/${type}/schema.json`, JSON.stringify(schema));
}
