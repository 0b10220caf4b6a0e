// Builds the dashboard of the installation in the current folder. `medusa build` would ask for a TypeScript project.
const local = require("node:module").createRequire(`${process.cwd()}/`);

const { admin } = local("./medusa-config.js");
local("@medusajs/admin-bundler").build({ ...admin, sources: [], plugins: [], outDir: `${process.cwd()}/public/admin` });
