// @ts-nocheck
import { createAuth } from "@keystone-6/auth";
import { config, list } from "@keystone-6/core";
import { calendarDay, checkbox, integer, password, relationship, select, text } from "@keystone-6/core/fields";
import { statelessSessions } from "@keystone-6/core/session";
import { PrismaLibSql } from "@prisma/adapter-libsql";

const required = () => text({ validation: { isRequired: true } });
const long = () => text({ ui: { displayMode: "textarea" } });
const oneOf = (...options) => select({ options: options.map((value) => ({ label: value, value })) });
const records = (columns, fields) =>
  list({
    access: ({ session }) => Boolean(session),
    ui: { listView: { initialColumns: columns.split(" "), pageSize: 25 } },
    fields,
  });

const lists = {
  Production: records("title playwright genre minutes", {
    title: required(),
    playwright: text(),
    genre: oneOf("Comedy", "Drama", "Musical", "Puppetry"),
    minutes: integer(),
    synopsis: long(),
    touring: checkbox(),
    director: relationship({ ref: "Artist" }),
  }),
  Performance: records("name day seats venue", {
    name: required(),
    day: calendarDay(),
    seats: integer(),
    captioned: checkbox(),
    production: relationship({ ref: "Production" }),
    venue: relationship({ ref: "Venue" }),
  }),
  Artist: records("name craft phone", {
    name: required(),
    craft: oneOf("Actor", "Director", "Designer"),
    phone: text(),
    biography: long(),
  }),
  Venue: records("name town capacity", { name: required(), town: text(), capacity: integer(), directions: long() }),
  User: records("name email", {
    name: required(),
    email: text({ isIndexed: "unique", validation: { isRequired: true } }),
    password: password(),
  }),
};

export default createAuth({ listKey: "User", identityField: "email", secretField: "password" }).withAuth(
  config({
    db: {
      provider: "sqlite",
      idField: { kind: "autoincrement" },
      prismaClientOptions: () => ({ adapter: new PrismaLibSql({ url: `file:${process.env.DATABASE}` }) }),
    },
    server: { options: { host: "127.0.0.1", port: Number(process.env.PORT) } },
    session: statelessSessions({ secret: "for-tests-only-and-at-least-32-characters", secure: false }),
    graphql: { playground: false },
    telemetry: false,
    lists,
  }),
);
