// Serves Ghost on the data in this folder: serve.cjs FOLDER_OF_GHOST PORT
const fs = require("node:fs");
const net = require("node:net");

const [app, port] = process.argv.slice(2);
const data = process.cwd();

// Ghost fetches embeds, icons and images from any address that a post holds.
net.Socket.prototype.connect = function () {
  process.nextTick(() => this.destroy(new Error("This server opens no connections")));
  this.connecting = true;
  return this;
};

const never = { freeRetries: 100000 };
const config = {
  url: `http://127.0.0.1:${Number(port) || 2368}`,
  server: { host: "127.0.0.1", port },
  database: { client: "sqlite3", connection: { filename: `${data}/site.db` } },
  paths: { contentPath: `${data}/content` },
  logging: { level: "error", transports: ["stdout"] },
  mail: { transport: "stub" },
  privacy: { useTinfoil: true },
  security: { staffDeviceVerification: false },
  spam: { user_login: never, global_block: never },
  explore: { update_url: "", testimonials_url: "" },
  backgroundJobs: { emailAnalytics: false },
  ...Object.fromEntries(["portal", "sodoSearch", "announcementBar", "comments"].map((name) => [name, { url: false }])),
};
fs.writeFileSync("config.production.json", JSON.stringify(config));
require(`${app}/core/shared/config`);
process.chdir(app);
module.exports = require(`${app}/core/boot`)();
