// Loaded before Manifest. It keeps the server and its pages on this machine.
const http = require("node:http");
const net = require("node:net");

const POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:";

net.Socket.prototype.connect = function () {
  process.nextTick(() => this.destroy(new Error("This server opens no connection.")));
  return this;
};

http.Server.prototype.listen = function (port, ...more) {
  this.prependListener("request", (_, response) => response.setHeader("Content-Security-Policy", POLICY));
  return net.Server.prototype.listen.call(this, port, "127.0.0.1", more.at(-1));
};
