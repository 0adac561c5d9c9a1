import { serveDemo } from "../test/table/demo/server.js";
import { build } from "./build.js";
import { fail } from "./project.js";

/** Next to Foundry's own 30000, so that both can run. */
const DEFAULT_PORT = 30001;

const port = Number(process.env.PORT || DEFAULT_PORT);
if (!Number.isInteger(port) || port < 0 || port > 65535)
  fail(`PORT must be a number up to 65535, not "${process.env.PORT}".`);

await build();
const { url } = await serveDemo(port).catch((error) => {
  if (error.syscall !== "listen") throw error;
  fail(`Port ${port} cannot be used (${error.code}). Choose another with PORT.`);
});
console.log(`The stand-in table is at ${url}\nIts worlds last until you stop it with Ctrl+C.`);
