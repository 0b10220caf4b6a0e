// A library's site with three kinds of record.
const text = (label, more) => ({ type: "string", label, ...more });
const choice = (label, values) => ({ type: "select", label, choices: values.map((value) => ({ label: value, value })) });

/** The fields in `listed` are columns of the list, and the one in `filter` filters it. */
const records = (label, pluralLabel, fields, listed, filter) => ({
  extend: "@apostrophecms/piece-type",
  options: { label, pluralLabel, autopublish: true, perPage: 20 },
  fields: { add: fields, group: { basics: { label: "Datos", fields: ["title", ...Object.keys(fields)] } } },
  columns: { add: Object.fromEntries(listed.map((name) => [name, { label: fields[name].label }])) },
  filters: { add: { [filter]: { label: fields[filter].label } } },
});

const autor = {
  pais: choice("País", ["Argentina", "Chile", "España", "México"]),
  correo: { type: "email", label: "Correo" },
  biografia: text("Biografía", { textarea: true }),
};
const libro = {
  editorial: text("Editorial"),
  genero: choice("Género", ["Ensayo", "Novela", "Poesía", "Teatro"]),
  ejemplares: { type: "integer", label: "Ejemplares", min: 0 },
  resumen: text("Resumen", { textarea: true }),
  _autores: { type: "relationship", label: "Autores", withType: "autor" },
};
const actividad = {
  fecha: { type: "date", label: "Fecha" },
  sala: choice("Sala", ["Auditorio", "Infantil", "Patio"]),
  plazas: { type: "integer", label: "Plazas", min: 0 },
  responsable: text("Responsable"),
};

async function dump(apos) {
  const tables = { safe: (await apos.user.safe.find({}).toArray()).map((row) => ({ id: row._id, hash: row.passwordHash })) };
  // Signing in or opening a record sets these.
  for (const { advisoryLock, lastLogin, updatedAt, cacheInvalidatedAt, ...doc } of await apos.doc.db.find({}).toArray()) {
    if (doc.aposMode !== "previous") (tables[doc.type.replace("@apostrophecms/", "")] ??= []).push({ ...doc, id: doc._id });
  }
  return tables;
}

const socket = process.env.DATABASE_URL.split("?host=")[1];
require("apostrophe")({
  root: module,
  shortName: "biblioteca",
  modules: {
    "@apostrophecms/db": { options: { uri: `postgres://app@${encodeURIComponent(socket)}/postgres` } },
    "@apostrophecms/vite": {},
    "@apostrophecms/express": { options: { session: { secret: "for-tests-only" } } },
    "@apostrophecms/i18n": { options: { defaultLocale: "es", locales: { es: { label: "Español" } } } },
    "@apostrophecms/page": { options: { types: [{ name: "@apostrophecms/home-page", label: "Inicio" }] } },
    "@apostrophecms/oembed": { methods: () => ({ query: () => Promise.reject(new Error("This server embeds nothing")) }) },
    autor: records("Autor", "Autores", autor, ["pais", "correo"], "pais"),
    actividad: records("Actividad", "Actividades", actividad, ["fecha", "sala", "plazas"], "sala"),
    libro: {
      ...records("Libro", "Libros", libro, ["editorial", "genero", "ejemplares"], "genero"),
      tasks: (self) => ({ seed: { usage: "Fills the library", task: () => require("./seed.js")(self.apos) } }),
      apiRoutes: (self) => ({ get: { "/__dump": () => dump(self.apos) } }),
    },
  },
});
