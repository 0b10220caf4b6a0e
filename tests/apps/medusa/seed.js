// A shop for household goods: 48 products, 24 collections, 6 categories, 55 customers and 23 customer groups.
const flows = require("@medusajs/medusa/core-flows");

const MATERIALS = ["Oak", "Copper", "Linen", "Glass", "Cork", "Steel", "Clay", "Wool"];
const THINGS = ["tray", "lamp", "basket", "coaster", "bowl", "stool"];
const FIRST = ["Ada", "Bruno", "Chen", "Dara", "Emil", "Farah", "Gus", "Hana", "Ivo", "June", "Kofi"];
const LAST = ["Abbot", "Bell", "Cruz", "Dunn", "Ek", "Frost", "Gill", "Hart", "Ito", "Joshi", "Kerr", "Lund", "Moss"];

exports.default = async ({ container }) => {
  const run = async (name, input) => (await flows[`${name}Workflow`](container).run({ input })).result;
  const [shop, customers] = ["product", "customer"].map((name) => container.resolve(name));
  // One at a time, since the lists are in the order of creation.
  const times = async (count, make) => {
    const made = [];
    for (let n = 0; n < count; n++) made.push(await make(n));
    return made;
  };

  const [channel] = await container.resolve("sales_channel").listSalesChannels();
  await run("createRegions", { regions: [{ name: "Europe", currency_code: "eur", countries: ["de", "fr", "nl"] }] });
  await run("createStockLocations", { locations: [{ name: "Harbour warehouse" }] });
  const collections = await times(24, (n) =>
    shop.createProductCollections({ title: `${["Spring", "Summer", "Autumn", "Winter"][n % 4]} ${2020 + (n >> 2)}` }),
  );
  const categories = await times(6, (n) =>
    shop.createProductCategories({
      name: ["Serving", "Lighting", "Storage", "Table", "Kitchen", "Seating"][n],
      description: `Every ${THINGS[n]} that we sell`,
      is_active: true,
    }),
  );
  const types = await times(3, (n) => shop.createProductTypes({ value: ["Handmade", "Imported", "Recycled"][n] }));
  const tags = await times(4, (n) => shop.createProductTags({ value: ["gift", "new", "outdoor", "sale"][n] }));
  await times(48, (n) => {
    const [material, thing] = [MATERIALS[(n * 3) % 8], THINGS[n >> 3]];
    const product = {
      title: `${material} ${thing}`,
      subtitle: `Model ${100 + n * 7}`,
      description: `A ${thing} in ${material.toLowerCase()}, made to last.`,
      material,
      status: n % 5 ? "published" : "draft",
      collection_id: collections[n % 24].id,
      type_id: types[n % 3].id,
      tag_ids: [tags[n % 4].id],
      category_ids: [categories[n >> 3].id],
      sales_channels: channel ? [{ id: channel.id }] : [],
      options: [{ title: "Size", values: ["Standard"] }],
      variants: [
        {
          title: `${material} ${thing}, standard`,
          sku: `HG-${1000 + n}`,
          options: { Size: "Standard" },
          prices: [{ currency_code: "eur", amount: 8 + ((n * 13) % 90) }],
        },
      ],
    };
    return run("createProducts", { products: [product] });
  });

  const groups = await times(23, (n) =>
    customers.createCustomerGroups({ name: `${["Hotels", "Cafes", "Shops", "Schools"][n % 4]}, zone ${1 + (n >> 2)}` }),
  );
  await times(55, async (n) => {
    const [first_name, last_name] = [FIRST[(n * 4) % 11], LAST[(n * 5) % 13]];
    const { id } = await customers.createCustomers({
      first_name,
      last_name,
      email: `${first_name}.${last_name}@example.com`.toLowerCase(),
      company_name: `${last_name} and Partners`,
      phone: `555-01${10 + n}`,
    });
    await customers.addCustomerToGroup({ customer_id: id, customer_group_id: groups[n % 23].id });
  });
};
