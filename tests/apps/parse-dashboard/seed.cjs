// Fills the database in DATABASE_URL.
const start = require("./serve.cjs");

const master = { useMasterKey: true };
const places = ["Abbey Gate", "Canal Basin", "Corn Market", "Ferry Steps", "Mill Lane", "North Park", "Old Library"];
const models = ["Roadster", "Tandem", "Cargo trike", "Folder", "Tourer"];
const first = ["Ada", "Ben", "Cleo", "Dev", "Edith", "Femi"];
const last = ["Archer", "Brook", "Cole", "Dunn", "Ellis"];

async function fill(name, count, fields) {
  const rows = [];
  for (let n = 0; n < count; n++) rows.push(await new Parse.Object(name).save(fields(n), master));
  return rows;
}

async function seed() {
  await start(1);
  const stations = await fill("Station", places.length, (n) => ({
    name: places[n],
    address: `${3 + 4 * n} ${places[n]}`,
    docks: 8 + ((n * 5) % 17),
    covered: n % 2 === 0,
  }));
  await fill("Bicycle", 230, (n) => ({
    label: `Bike ${1001 + n}`,
    model: models[n % 5],
    mileage: 20 + ((n * 137) % 2900),
    electric: n % 3 === 0,
    station: stations[n % 7],
  }));
  await fill("Rider", 30, (n) => ({
    name: `${first[n % 6]} ${last[n % 5]}`,
    phone: `01632 960${100 + n}`,
    notes: n % 2 ? "Brings a helmet" : "Needs a basket",
    credit: (n * 13) % 120,
  }));
  await Parse.Config.save({ greeting: "Ride safely", hourlyRate: 4, supportPhone: "01632 960000" }, {});
}

seed().then(
  () => process.exit(),
  (error) => {
    console.error(error);
    process.exit(1);
  },
);
