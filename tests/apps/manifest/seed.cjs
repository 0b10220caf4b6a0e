// Fills a new database through Manifest's own services: `node seed.cjs SERVER_FOLDER`.
const from = require("node:module").createRequire(`${process.argv[2]}/`);

const FIRST = ["Ada", "Bruno", "Chloé", "Dmitri", "Esra", "Femi", "Greta", "Hiro", "Inés"];
const LAST = ["Abbott", "Brandt", "Costa", "Dunne", "Eklund", "Farouk", "Gill"];
const TOWNS = ["Ashford", "Brookvale", "Coldwater", "Dunmore"];
const PARTS = ["Chain", "Saddle", "Tyre", "Brake pad", "Pedal", "Mudguard", "Bell", "Cassette", "Spoke", "Lamp", "Grip"];
const GRADES = ["city", "touring", "racing", "cargo", "junior"];
const JOBS = ["Replace", "Adjust", "Clean", "Inspect", "Tighten"];

const pick = (list, n) => list[n % list.length];
const person = (n) => `${pick(FIRST, n)} ${pick(LAST, n)}`;
const day = (year, n) => new Date(Date.UTC(year, 0, 5 + n)).toISOString().slice(0, 10);

async function main() {
  const { NestFactory } = from("@nestjs/core");
  const app = await NestFactory.createApplicationContext(from("./app.module").AppModule, { logger: ["error"] });
  const crud = app.get(from("./crud/services/crud.service").CrudService);
  const add = async (slug, count, row) => {
    const ids = [];
    for (let n = 0; n < count; n++) ids.push((await crud.store(slug, row(n))).id);
    return ids;
  };

  await add("admins", 2, (n) => ({ email: `${["swarm", "other"][n]}@example.com`, password: `swarm-pass-${n + 1}` }));
  const customers = await add("customers", 58, (n) => ({
    name: person(n),
    email: `rider${n + 1}@example.com`,
    phone: `555 01${10 + n}`,
    street: `${1 + ((n * 7) % 90)} Mill Lane`,
    town: pick(TOWNS, n),
    newsletter: n % 3 === 0,
  }));
  const mechanics = await add("mechanics", 8, (n) => ({
    name: person(n + 30).replace(" ", " J. "),
    speciality: `${pick(PARTS, n)}s`,
    hired: day(2015 + n, n * 31),
    hours: 16 + n * 3,
  }));
  const suppliers = await add("suppliers", 26, (n) => ({
    name: `${pick(LAST, n)} of ${pick(TOWNS, n)}`,
    contact: person(n + 20),
    website: `https://example.com/trade/${n + 1}`,
    terms: `Payable within ${10 + n} days.`,
  }));
  await add("parts", 55, (n) => ({
    name: `${pick(PARTS, n)}, ${pick(GRADES, n)}`,
    code: `P-${1000 + ((n * 37) % 101)}`,
    price: (295 + ((n * 1735) % 14000)) / 100,
    stock: 1 + ((n * 29) % 130),
    discontinued: n % 8 === 0,
    supplierId: pick(suppliers, n),
  }));
  await add("repairs", 47, (n) => ({
    title: `${pick(JOBS, n)} the ${pick(PARTS, n).toLowerCase()}`,
    status: pick(["Booked", "Started", "Ready", "Collected"], n),
    due: day(2026, (n * 13) % 200),
    estimate: (950 + ((n * 2125) % 18000)) / 100,
    findings: `Worn after ${2 + (n % 6)} winters.`,
    customerId: pick(customers, n * 5),
    mechanicIds: [pick(mechanics, n), pick(mechanics, n + 3)],
  }));
  await add("shop", 1, () => ({ motto: "Back on the road by Friday", openingTimes: "Weekdays, 9 to 6", hourlyRate: 54.5 }));
  await app.close();
}

main();
