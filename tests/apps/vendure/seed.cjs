// node seed.cjs 0 DATABASE
const { writeFileSync } = require("node:fs");
const v = require("@vendure/core");
const { config, file } = require("./server.cjs");

const pick = (words, i) => words.split(" ").at(i % words.split(" ").length);
const named = (name, more) => [{ languageCode: "en", name, ...more }];
const rights = (...kinds) => kinds.flatMap((kind) => ["Create", "Read", "Update", "Delete"].map((verb) => verb + kind));

async function seed() {
  const app = await v.bootstrap(config());
  await app.get(v.JobQueueService).start();
  await app.get(v.Populator).populateInitialData({
    defaultLanguage: "en",
    defaultZone: "Europe",
    countries: ["Norway NO", "Ireland IE", "Austria AT"].map((c) => ({ name: c.slice(0, -3), code: c.slice(-2), zone: "Europe" })),
    taxRates: [{ name: "Standard", percentage: 20 }],
    shippingMethods: [{ name: "Post", price: 500 }],
    paymentMethods: [],
    collections: [],
  });
  const connection = app.get(v.TransactionalConnection).rawConnection;
  const user = await connection.getRepository(v.User).findOne({ where: { identifier: "root" }, relations: ["roles", "roles.channels"] });
  const ctx = await app.get(v.RequestContextService).create({ apiType: "admin", user });

  // Not superadmins: an explorer should not be able to reconfigure the shop.
  const permissions = [...rights("Catalog", "Customer", "CustomerGroup", "Promotion", "Tag"), "ReadOrder", "ReadCountry", "ReadTaxCategory"];
  const role = await app.get(v.RoleService).create(ctx, { code: "staff", description: "Staff", permissions });
  for (const [name, password] of [["swarm", "swarm-pass-1"], ["other", "swarm-pass-2"]]) {
    await app.get(v.AdministratorService).create(ctx, { firstName: name, lastName: "Staff", emailAddress: name, password, roleIds: [role.id] });
  }

  const values = [];
  for (const [name, words] of [["Colour", "Red Green Blue"], ["Material", "Oak Steel Wool"], ["Room", "Hall Kitchen"]]) {
    const facet = await app.get(v.FacetService).create(ctx, { code: name.toLowerCase(), isPrivate: false, translations: named(name) });
    for (const word of words.split(" ")) {
      values.push(await app.get(v.FacetValueService).create(ctx, facet, { code: word.toLowerCase(), translations: named(word) }));
    }
  }
  for (let i = 0; i < 24; i++) {
    const name = `${pick("Nordic Plain Tall Round Folding", i)} ${pick("lamp desk chair rug shelf stool", i)}`;
    const translations = named(name, { slug: name.toLowerCase().replace(" ", "-"), description: "<p>Made to last.</p>" });
    const product = await app.get(v.ProductService).create(ctx, { translations, facetValueIds: [values[i % 3].id, values[3 + (i % 2)].id] });
    await app.get(v.ProductVariantService).create(ctx, [
      { productId: product.id, sku: `SKU-${100 + i}`, price: 900 + ((i * 3700) % 20000), stockOnHand: (i * 7) % 30, translations: named(name) },
    ]);
  }
  for (let i = 0; i < 27; i++) {
    await app.get(v.CustomerService).create(ctx, {
      firstName: pick("Ada Bo Chen Dina Emil Farah Goran Hana Ivo", i),
      lastName: pick("Berg Costa Diaz Eze Fox Gill Haas", i),
      emailAddress: `customer${10 + i}@example.com`,
      phoneNumber: `555-01${10 + i}`,
    });
  }
  for (const name of ["Trade", "Regulars", "Press"]) await app.get(v.CustomerGroupService).create(ctx, { name });
  for (const name of ["Lighting", "Seating", "Sale"]) {
    await app.get(v.CollectionService).create(ctx, { filters: [], translations: named(name, { slug: name.toLowerCase(), description: "" }) });
  }
  for (const [i, name] of ["Spring", "Welcome", "Clearance"].entries()) {
    await app.get(v.PromotionService).createPromotion(ctx, {
      enabled: true,
      couponCode: name.toUpperCase(),
      conditions: [],
      actions: [{ code: "order_percentage_discount", arguments: [{ name: "discount", value: String(5 + i * 5) }] }],
      translations: named(name, { description: "" }),
    });
  }
  // The search index is filled by jobs.
  const indexed = () => connection.getRepository("SearchIndexItem").count();
  for (let tries = 0; tries < 120 && (await indexed()) < 24; tries++) await new Promise((done) => setTimeout(done, 500));
  writeFileSync(file, connection.sqljsManager.exportDatabase());
  process.exit(0);
}
seed();
