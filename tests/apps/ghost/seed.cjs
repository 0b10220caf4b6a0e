// Fills Ghost with a gardening magazine: seed.cjs FOLDER_OF_GHOST 0
const http = require("node:http");
const net = require("node:net");

// serve.cjs takes this away from Ghost.
const { connect } = net.Socket.prototype;
const booted = require("./serve.cjs");

const PLANTS = ["Roses", "Leeks", "Ferns", "Apples", "Tulips", "Beans", "Herbs", "Dahlias", "Figs", "Onions", "Moss"];
const TASKS = ["Pruning", "Sowing", "Watering", "Storing", "Feeding", "Moving", "Choosing"];
const FIRST = ["Ada", "Ben", "Cleo", "Dev", "Edith", "Femi", "Greta", "Hugo", "Ines", "Jon", "Kira"];
const LAST = ["Marsh", "Okafor", "Lind", "Patel", "Quinn", "Reyes", "Stone", "Tanaka", "Voss", "Webb", "Young", "Zeller"];
let cookie = "";
let port;

function post(path, body) {
  const headers = { "Content-Type": "application/json", Host: "127.0.0.1:2368", Origin: "http://127.0.0.1:2368", cookie };
  return new Promise((resolve, reject) => {
    const createConnection = () => connect.call(new net.Socket(), port, "127.0.0.1");
    const options = { createConnection, method: "POST", path: `/ghost/api/admin/${path}`, headers };
    const request = http.request(options, async (answer) => {
      const text = (await answer.toArray()).join("");
      cookie ||= answer.headers["set-cookie"]?.[0].split(";")[0] ?? "";
      answer.statusCode < 300 ? resolve() : reject(new Error(`${path}: ${text}`));
    });
    request.on("error", reject).end(JSON.stringify(body));
  });
}

async function seed() {
  port = (await booted).httpServer.address().port;
  const { User, Role } = require(`${process.argv[2]}/core/server/models`);
  const internal = { context: { internal: true } };
  const owner = { name: "Publisher", email: "owner@example.com", password: crypto.randomUUID() };
  await post("authentication/setup/", { setup: [{ ...owner, blogTitle: "The Potting Shed" }] });
  const roles = [(await Role.findOne({ name: "Administrator" })).id];
  for (const [name, password] of [["swarm", "swarm-pass-1"], ["other", "swarm-pass-2"]]) {
    await User.add({ name, email: `${name}@example.com`, password, roles }, internal);
  }
  await post("session/", { username: "swarm@example.com", password: "swarm-pass-1" });
  for (const name of [...PLANTS, ...TASKS]) {
    await post("tags/", { tags: [{ name, description: `All our advice on ${name.toLowerCase()}` }] });
  }
  for (let n = 0; n < 70; n++) {
    const tags = [PLANTS[n % 11], TASKS[n % 7]];
    const title = `${tags[1]} ${tags[0].toLowerCase()}`;
    const state = n % 4 ? { status: "published", published_at: new Date(Date.UTC(2025, 0, 1 + ((n * 37) % 360))) } : {};
    const text = { html: `<p>${title} takes about ${n + 5} minutes.</p>`, custom_excerpt: `A short guide, number ${n + 1}` };
    await post("posts/?source=html", { posts: [{ title, tags, featured: n % 9 === 0, ...text, ...state }] });
  }
  for (let n = 0; n < 120; n++) {
    const member = { name: `${FIRST[n % 11]} ${LAST[n % 12]}`, email: `reader${n}@example.com`, note: `Has plot ${n + 1}` };
    await post("members/", { members: [{ ...member, labels: [["Allotment", "Balcony", "Orchard"][n % 3]] }] });
  }
}

seed().then(
  () => process.exit(),
  (error) => {
    console.error(error);
    process.exit(1);
  },
);
