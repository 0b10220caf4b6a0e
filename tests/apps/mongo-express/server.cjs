// Starts MongoDB in the current folder, fills it, and serves mongo-express: `server.cjs PORT MONGOD`.
const { spawn } = require("node:child_process");
const express = require("express");
const { MongoClient, ObjectId } = require("mongodb");

const [port, mongod] = process.argv.slice(2);
const socket = `${process.cwd()}/mongo.sock`;
const address = `mongodb://${encodeURIComponent(socket)}/seedbank`;

const FIRST = ["Alma", "Boris", "Céline", "Dario", "Edda", "Femi", "Greta"];
const LAST = ["Underhill", "Okoro", "Lindqvist", "Marsh", "Peña", "Tanaka"];
const KINDS = ["Amber", "Dwarf", "Early", "Giant", "Striped", "Winter", "Violet", "Sweet"];
const CROPS = ["bean", "kale", "leek", "pea", "radish", "squash", "tomato"];
const TOWNS = ["Ashcombe", "Brayford", "Coldwell", "Dunmere"];
const pick = (list, n) => list[n % list.length];
const person = (n) => `${pick(FIRST, n)} ${pick(LAST, n)}`;
const variety = (n) => `${pick(KINDS, n)} ${pick(CROPS, n)}`;
const day = (n) => new Date(Date.UTC(2025, 0, 6 + n)).toISOString().slice(0, 10);

// For each collection: how many documents, and the nth.
const SEED = {
  varieties: [46, (n) => ({ name: variety(n), crop: pick(CROPS, n), days: 35 + ((n * 17) % 97), hardy: n % 3 === 0 })],
  growers: [34, (n) => ({ name: person(n), town: pick(TOWNS, n), beds: 1 + ((n * 11) % 37), joined: day(n * 9) })],
  packets: [53, (n) => ({ lot: `L-${301 + n}`, variety: variety(n * 3), seeds: 8 + ((n * 29) % 211), shelf: pick("ABC", n) })],
  loans: [38, (n) => ({ grower: person(n), lot: `L-${301 + n}`, due: day(90 + n * 4), status: pick(["out", "back"], n) })],
  trials: [27, (n) => ({ variety: variety(n * 5), sown: 40 + n, sprouted: 9 + ((n * 7) % 29), note: `Tray ${n + 1}` })],
  donations: [24, (n) => ({ donor: person(n + 9), amount: 4.5 + ((n * 13) % 61), received: day(n * 12) })],
  workshops: [23, (n) => ({ title: `Saving ${variety(n)} seed`, town: pick(TOWNS, n), seats: 6 + n, date: day(n * 14) })],
};

async function main() {
  const options = ["--dbpath", ".", "--logpath", "mongod.log", "--bind_ip", socket, "--nounixsocket", "--noscripting"];
  options.push("--wiredTigerCacheSizeGB", "0.25", "--setParameter", "diagnosticDataCollectionEnabled=false");
  const database = spawn(mongod, options, { stdio: "inherit" }).on("exit", () => process.exit(1));
  process.on("exit", () => database.kill());
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit());

  const db = (await MongoClient.connect(address, { serverSelectionTimeoutMS: 120000 })).db();
  let made = 0;
  const nextId = () => new ObjectId(`677b9a005eedba9c${(++made).toString(16).padStart(8, "0")}`);
  for (const [name, [length, nth]] of Object.entries(SEED)) {
    await db.collection(name).insertMany(Array.from({ length }, (_, n) => ({ _id: nextId(), ...nth(n) })));
  }

  const config = require("mongo-express/config.default.js");
  config.mongodb.connectionString = address;
  config.useBasicAuth = false;
  config.options.logger = { skip: () => true };
  // The app leaves some failed requests unhandled, which would end the process.
  process.on("unhandledRejection", console.error);

  const app = express();
  app.get("/__dump", async (_, response) => {
    const tables = {};
    for (const collection of await db.collections()) {
      const documents = await collection.find().toArray();
      tables[collection.collectionName] = documents.map((record) => ({ ...record, id: JSON.stringify(record._id) }));
    }
    response.json(tables);
  });
  app.use(await require("mongo-express/lib/middleware")(config));
  app.listen(port, "127.0.0.1");
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
