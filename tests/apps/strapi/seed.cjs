// Two editors, and the guide's regions, huts and trails.
const { createStrapi } = require("@strapi/strapi");

const PLACES = ["Raven", "Larch", "Otter", "Heather", "Granite", "Falcon", "Juniper", "Willow", "Badger"];
const WAYS = ["Ridge", "Loop", "Pass", "Gorge", "Shore"];

async function seed() {
  const strapi = await createStrapi().load();
  const accounts = [["root", "not-for-the-audit", "super-admin"], ["swarm", "swarm-pass-1", "editor"], ["other", "swarm-pass-2", "editor"]];
  for (const [name, password, code] of accounts) {
    const role = await strapi.service("admin::role").findOne({ code: `strapi-${code}` });
    const user = { email: `${name}@example.com`, firstname: name, lastname: "Walker", password, isActive: true };
    await strapi.service("admin::user").create({ ...user, registrationToken: null, roles: [role.id] });
  }
  const create = (type, data, status) => strapi.documents(`api::${type}.${type}`).create({ data, status });
  const regions = [];
  for (const name of ["Highlands", "Lakes", "Coast", "Moors", "Dales", "Forest"]) {
    regions.push((await create("region", { name, description: `Walks in the ${name}, for all seasons` })).documentId);
  }
  for (let n = 0; n < 27; n++) {
    await create("hut", {
      name: `${PLACES[n % 9]} ${["Lodge", "Bothy", "Cabin"][Math.floor(n / 9)]}`, beds: 4 + ((n * 17) % 113), staffed: n % 3 === 0,
      email: `hut${n}@example.com`, region: regions[n % 6], directions: "Follow the stream from the car park",
    });
  }
  for (let n = 0; n < 45; n++) {
    await create("trail", {
      name: `${PLACES[n % 9]} ${WAYS[n % 5]}`, distance: 2.5 + ((n * 7) % 31), grade: ["easy", "moderate", "hard", "easy"][n % 4],
      surveyed: `2024-0${1 + (n % 9)}-${10 + (n % 17)}`, summary: "A walk with wide views, muddy after rain",
      waymark: ["Red dot", "Blue bar", "Yellow arrow"][n % 3], region: regions[n % 6],
    }, n % 4 ? "published" : "draft");
  }
}

seed().then(() => process.exit(0), (error) => { console.error(error); process.exit(1); });
