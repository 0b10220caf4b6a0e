// A PocketBase migration: the collections and records of a tool library.
migrate((app) => {
  const words = (text) => text.split(", ");
  const pick = (list, i) => list[i % list.length];
  const day = (i) => new Date(Date.UTC(2026, 0, 5 + i, 12)).toISOString();
  const field = (type, name, more) => ({ type, name, ...more });
  const title = (name) => field("text", name, { required: true, presentable: true, max: 120 });
  const link = (name, to) => field("relation", name, { collectionId: `pbc_${to}`, maxSelect: 1 });
  const add = (collection, values) => {
    const record = new Record(collection, values);
    app.save(record);
    return record.id;
  };
  const table = (name, fields, count, row) => {
    const created = field("autodate", "created", { onCreate: true });
    app.save(new Collection({ id: `pbc_${name}`, type: "base", name, fields: [...fields, created] }));
    const collection = app.findCollectionByNameOrId(name);
    return Array.from({ length: count }, (_, i) => add(collection, row(i)));
  };

  const settings = app.settings();
  settings.meta.appName = "Canal Street Tool Library";
  app.save(settings);
  const superusers = app.findCollectionByNameOrId("_superusers");
  add(superusers, { email: "swarm@example.com", password: "swarm-pass-1" });
  add(superusers, { email: "other@example.com", password: "swarm-pass-2" });

  const first = words("Ada, Bram, Cleo, Dev, Eira, Finn, Greta, Hugo, Imani");
  const last = words("Okafor, Lindqvist, Marsh, Patel, Rossi, Tanaka, Walsh");
  const person = (i) => `${pick(first, i)} ${pick(last, i)}`;
  const email = (i) => `${person(i).toLowerCase().replace(" ", ".")}@example.com`;
  const towns = words("Leeds, Otley, Shipley, Ilkley, Bingley");
  const crafts = words("woodwork, gardening, plumbing, cycling, sewing");
  const things = words("Cordless drill, Jigsaw, Hedge trimmer, Pipe cutter, Bike stand, Overlocker, Ladder, Sander");
  const makes = words("Ashby, Brandt, Corvo, Dunmore, Elgar, Falk, Garrow");

  const users = app.findCollectionByNameOrId("users");
  for (let i = 0; i < 4; i++) add(users, { email: email(i), name: person(i), password: $security.randomString(20) });

  const suppliers = table(
    "suppliers",
    [title("name"), field("text", "town"), field("email", "email"), field("text", "terms")],
    14,
    (i) => ({
      name: `${pick(makes, i)} ${pick(["Hardware", "Hire"], i)}`,
      town: pick(towns, i),
      email: `orders${i + 1}@example.com`,
      terms: pick(["Thirty days", "Cash on delivery", "Ten per cent off for charities"], i),
    }),
  );
  const tools = table(
    "tools",
    [
      title("name"),
      field("select", "craft", { values: crafts, maxSelect: 1 }),
      field("number", "deposit", { min: 0 }),
      field("bool", "on_shelf"),
      link("supplier", "suppliers"),
      field("file", "manual", { maxSelect: 1 }),
    ],
    56,
    (i) => ({
      name: `${pick(makes, i)} ${pick(things, i).toLowerCase()}`,
      craft: pick(words("woodwork, woodwork, gardening, plumbing, cycling, sewing, gardening, woodwork"), i),
      deposit: 2.5 * (((i * 7) % 48) + 1),
      on_shelf: i % 4 > 0,
      supplier: pick(suppliers, i),
    }),
  );
  const members = table(
    "members",
    [
      title("name"),
      field("email", "email"),
      field("text", "address"),
      field("select", "interests", { values: crafts, maxSelect: 5 }),
      field("bool", "newsletter"),
      field("date", "joined"),
    ],
    63,
    (i) => ({
      name: person(i),
      email: email(i),
      address: `${i + 3} ${pick(["Mill Lane", "Wharf Road", "Lock View"], i)}, ${pick(towns, i)}`,
      interests: [pick(crafts, i), pick(crafts, i + 2)],
      newsletter: i % 3 > 0,
      joined: day(-5 * i),
    }),
  );
  table(
    "loans",
    [title("ticket"), link("tool", "tools"), link("member", "members"), field("date", "due"), field("bool", "returned")],
    95,
    (i) => ({ ticket: `L-${1001 + i}`, tool: pick(tools, i * 3), member: pick(members, i * 5), due: day(i * 3), returned: i < 70 }),
  );
  table(
    "workshops",
    [title("title"), field("date", "starts"), field("number", "seats", { onlyInt: true, min: 0 }), field("editor", "programme")],
    15,
    (i) => ({
      title: `${pick(["First steps in", "An evening of", "Advanced"], i)} ${pick(crafts, i)}`,
      starts: day(300 + i * 7),
      seats: pick([8, 12, 6, 120, 24, 9, 30], i),
      programme: "<p>A short talk, then time at the bench.</p>",
    }),
  );
  table("repairs", [title("problem"), link("tool", "tools"), field("number", "cost"), field("bool", "done")], 18, (i) => ({
    problem: `${pick(["Loose", "Cracked", "Missing"], i)} ${words("handle, guard, screw, cover, clamp, foot")[Math.floor(i / 3)]}`,
    tool: pick(tools, i * 5),
    cost: 4 + i * 1.25,
    done: i % 2 > 0,
  }));
  table("donations", [title("donor"), field("number", "amount"), field("date", "received"), field("text", "message")], 22, (i) => ({
    donor: person(i * 2 + 1),
    amount: pick([5, 20, 12.5, 100, 40], i),
    received: day(i * 11),
    message: pick(["For new blades", "With thanks", ""], i),
  }));
});
