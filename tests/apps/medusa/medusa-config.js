const { defineConfig } = require("@medusajs/framework/utils");

const secret = "for-tests-only";
const socket = process.env.DATABASE_URL?.split("?host=")[1];
const files = { upload_dir: `${process.env.DATA}/static`, private_upload_dir: `${process.env.DATA}/static` };

module.exports = defineConfig({
  projectConfig: {
    // Its driver takes a socket's folder only in the place of the host.
    databaseUrl: socket && `postgresql://app@${encodeURIComponent(socket)}/postgres`,
    databaseDriverOptions: { connection: { ssl: false } },
    cookieOptions: { secure: false, sameSite: "lax" },
    http: { jwtSecret: secret, cookieSecret: secret, storeCors: "", adminCors: "", authCors: "" },
  },
  admin: { backendUrl: "/" },
  modules: [
    {
      resolve: "@medusajs/medusa/file",
      options: {
        providers: [
          {
            resolve: "@medusajs/medusa/file-local",
            id: "local",
            options: { ...files, backend_url: `http://127.0.0.1:${process.env.PORT}/static` },
          },
        ],
      },
    },
  ],
});
