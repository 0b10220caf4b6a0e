// Serves Express Admin on the database in ./db: serve.cjs PORT
const express = require("express");
const admin = require("express-admin");
const { Pool } = require("pg");

const pg = { host: `${process.cwd()}/db`, user: "app", database: "postgres" };

const column = (name, verbose, type, control, more) => ({
  name,
  verbose,
  type,
  control,
  allowNull: true,
  defaultValue: null,
  listview: { show: !control.textarea },
  editview: { show: true },
  ...more,
});
const text = (name, verbose, length, more) => column(name, verbose, `varchar(${length})`, { text: true }, more);
const prose = (name, verbose) => column(name, verbose, "text", { textarea: true });
const day = (name, verbose) => column(name, verbose, "date", { date: true });
const money = (name, verbose) => column(name, verbose, "decimal(8,2)", { text: true });
const required = { allowNull: false };
const hidden = { listview: { show: false }, editview: { show: false } };
const named = (table) => ({ table, pk: "id", columns: ["nombre"] });

const table = (name, verbose, filter, columns) => ({
  slug: `${name}s`,
  table: { name, pk: "id", verbose },
  columns: [column("id", "id", "integer", { text: true }, hidden), ...columns],
  mainview: { show: true },
  listview: { order: {}, page: 20, filter },
  editview: { readonly: false },
});

const settings = {
  cliente: table("cliente", "Clientes", ["nombre", "ciudad"], [
    text("nombre", "Nombre", 80, required),
    text("correo", "Correo", 80),
    text("telefono", "Teléfono", 30),
    text("ciudad", "Ciudad", 60),
    day("alta", "Fecha de alta"),
    prose("notas", "Notas"),
  ]),
  pedido: table("pedido", "Pedidos", ["asunto", "cliente_id", "estado"], [
    text("asunto", "Asunto", 100, required),
    column("cliente_id", "Cliente", "integer", { select: true }, { oneToMany: named("cliente") }),
    column("estado", "Estado", "varchar(20)", { select: true, options: ["Recibido", "En curso", "Entregado"] }),
    day("entrega", "Entrega"),
    money("importe", "Importe"),
    column("etiquetas", "Etiquetas", "integer", { select: true, multiple: true }, {
      manyToMany: {
        link: { table: "pedido_etiqueta", parentPk: "pedido_id", childPk: "etiqueta_id" },
        ref: named("etiqueta"),
      },
    }),
    prose("detalle", "Detalle"),
  ]),
  pieza: table("pieza", "Piezas", ["nombre", "referencia"], [
    text("nombre", "Nombre", 80, required),
    text("referencia", "Referencia", 30),
    money("precio", "Precio"),
    column("existencias", "Existencias", "integer", { number: true }),
    prose("descripcion", "Descripción"),
  ]),
  etiqueta: table("etiqueta", "Etiquetas", ["nombre"], [text("nombre", "Nombre", 60, required)]),
  pedido_etiqueta: { ...table("pedido_etiqueta", "Enlaces", [], []), columns: [], mainview: { show: false } },
};

const pool = new Pool(pg);
async function dump(request, response) {
  const tables = {};
  for (const name of Object.keys(settings)) {
    const { rows } = await pool.query(`SELECT * FROM ${name}`);
    tables[name] = rows.map((row) => ({ id: Object.values(row).join("-"), ...row }));
  }
  response.json(tables);
}

const app = admin({
  config: {
    pg,
    admin: {
      settings: `${process.cwd()}/settings.json`,
      upload: `${process.cwd()}/upload`,
      locale: require.resolve("express-admin/config/lang/es.json"),
      languages: false,
      // The themes would fetch their fonts from another host.
      themes: false,
      footer: { text: "Taller", url: "/" },
    },
  },
  settings,
  users: { swarm: { name: "swarm", pass: "swarm-pass-1" }, other: { name: "other", pass: "swarm-pass-2" } },
});

// The admin adds its routes only once it has read the schema.
const waiting = setInterval(() => {
  if (!app._router) return;
  clearInterval(waiting);
  express().get("/__dump", dump).use(app).listen(Number(process.argv[2]), "127.0.0.1");
}, 50);
