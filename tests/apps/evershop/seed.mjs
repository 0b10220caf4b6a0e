// A shop for kitchen things, entered through the app's own API: seed.mjs URL
const THINGS = ["Mug", "Teapot", "Bowl", "Ladle", "Apron", "Tray", "Jug", "Colander", "Whisk"];
const COLOURS = ["Blue", "Ochre", "White", "Moss", "Slate"];
const USES = ["Baking", "Breakfast", "Camping", "Dinner", "Picnic", "Preserving", "Storage", "Tea"];
const SEASONS = ["Spring", "Summer", "Winter"];
const PEOPLE = ["Ada", "Bruno", "Chidi", "Dara", "Emil", "Farah", "Goran", "Hana"];
const FAMILIES = ["Lind", "Okafor", "Varga"];

let token = "";
async function post(path, body) {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const answer = await fetch(`${process.argv[2]}/api/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
  if (!answer.ok) throw new Error(`${path}: ${await answer.text()}`);
  return (await answer.json()).data;
}

function page(name, text) {
  const data = { blocks: [{ id: "text", type: "paragraph", data: { text } }] };
  const description = [{ id: "row", size: 1, columns: [{ id: "column", size: 1, data }] }];
  const url_key = name.toLowerCase().replaceAll(" ", "-");
  return { name, description, url_key, meta_title: `${name} at Hearth`, meta_description: text, status: 1 };
}

token = (await post("user/tokens", { email: "swarm@example.com", password: "swarm-pass-1" })).accessToken;
const categories = [];
for (let n = 0; n < 24; n++) {
  const [season, use] = [SEASONS[n % 3], USES[n % 8]];
  const shelf = page(`${season} ${use}`, `What a ${season.toLowerCase()} kitchen needs for ${use.toLowerCase()}.`);
  categories.push(await post("categories", { ...shelf, include_in_nav: +(n < 3), show_products: 1 }));
  await post("collections", { name: `${use} gifts for ${season}`, code: `gifts${n + 1}`, description: shelf.description });
  await post("coupons", {
    coupon: `${season}${use}`.toUpperCase(),
    description: `For the ${season.toLowerCase()} letter on ${use.toLowerCase()}`,
    status: n % 5 ? 1 : 0,
    discount_type: "fixed_discount_to_entire_order",
    discount_amount: 2.5 + ((n * 7) % 20),
    start_date: `2026-03-${10 + (n % 18)}`,
    end_date: `2031-09-${10 + (n % 18)}`,
  });
  const [person, family] = [PEOPLE[n % 8], FAMILIES[n % 3]];
  const email = `${person}.${family}@example.com`.toLowerCase();
  await post("customers", { email, full_name: `${person} ${family}`, password: "made-up-pass-1" });
  if (n < 4) {
    const { description, ...guide } = page(`Guide to ${use}`, `How we choose our things for ${use.toLowerCase()}.`);
    await post("pages", { ...guide, content: description });
  }
}
for (let n = 0; n < 45; n++) {
  await post("products", {
    ...page(`${COLOURS[n % 5]} ${THINGS[n % 9]}`, "Made in small batches, and safe in the dishwasher."),
    sku: `HEARTH-${101 + n}`,
    price: (450 + ((n * 3719) % 12000)) / 100,
    weight: (2 + ((n * 7) % 19)) / 10,
    qty: 3 + ((n * 37) % 140),
    status: n % 7 ? 1 : 0,
    category_id: categories[n % 8].category_id,
    group_id: 1,
    tax_class: 1,
    package_id: 1,
    visibility: 1,
    manage_stock: 1,
    stock_availability: 1,
  });
}
