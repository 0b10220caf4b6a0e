// Serves /__dump, and this start's own uploads.
const { defineMiddlewares } = require("@medusajs/framework/http");
const express = require("express");

async function dump(request, response) {
  const db = request.scope.resolve("__pg_connection__");
  const tables = {};
  for (const { tablename } of await db("pg_tables").where({ schemaname: "public" })) {
    const rows = (await db(tablename)).filter((row) => !row.deleted_at);
    tables[tablename] = rows.map(({ updated_at, ...row }) => ({ ...row, id: row.id ?? JSON.stringify(row) }));
  }
  response.json(tables);
}

exports.default = defineMiddlewares([
  { matcher: "/__dump", middlewares: [dump] },
  { matcher: "/static", middlewares: [express.static(`${process.env.DATA}/static`)] },
]);
