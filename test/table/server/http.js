import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { WebSocketServer } from "ws";
import { ROUTE_PREFIX } from "../common/constants.js";
import { substituteIcon } from "./icons.js";

const HOST = "127.0.0.1";
const GAME = `${ROUTE_PREFIX}game`;

const CONTENT_TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".mjs": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".webp": "image/webp",
  ".woff2": "font/woff2",
};

const urlOf = (request) => new URL(request.url, `http://${HOST}`);

const isModuleScript = (pathname) => /\/modules\/unslotted\/.*\.js$/.test(pathname);

const withTrackedImports = (script) => String(script).replace(/\bimport\([^)]+\)/g, "standIn.importing($&)");

async function respond(request, response, files) {
  const { pathname, search } = urlOf(request);
  if (pathname === "/") return response.writeHead(302, { location: GAME + search }).end();
  const file = files.at(pathname === GAME ? `${ROUTE_PREFIX}demo/index.html` : pathname);
  const body = file ? await readFile(file) : substituteIcon(pathname, files);
  if (body === null) return response.writeHead(404).end("Not found");
  const type = CONTENT_TYPES[file ? path.extname(file) : ".svg"] ?? "text/plain";
  response
    .writeHead(200, { "content-type": type, "cache-control": "no-cache" })
    .end(isModuleScript(pathname) ? withTrackedImports(body) : body);
}

/**
 * Serves a table on loopback. `worldFor` gives the world for a page's query string. `links` counts the messages
 * that have crossed each connection's socket, so that a test can tell when none is on its way.
 */
export async function serve({ files, worldFor, port = 0 }) {
  const server = createServer((request, response) => {
    respond(request, response, files).catch(() => response.writeHead(400).end("Bad request"));
  });
  await once(server.listen(port, HOST), "listening");
  const origins = [HOST, "localhost"].map((host) => new URL(`http://${host}:${server.address().port}`).origin);

  const links = new Map();
  const sockets = new WebSocketServer({ server, verifyClient: ({ origin }) => origins.includes(origin) });
  sockets.on("connection", (socket, request) => {
    const query = urlOf(request).searchParams;
    const link = { toPage: 0, fromPage: 0 };
    try {
      link.connection = worldFor(query).connect(query.get("user") ?? "gm", (text) => {
        link.toPage++;
        socket.send(text);
      });
    } catch (error) {
      socket.send(JSON.stringify({ kind: "failed", message: error.message }));
      return socket.close();
    }
    links.set(link.connection.id, link);
    socket.on("message", (data) => {
      link.fromPage++;
      link.connection.send(JSON.parse(data));
    });
    socket.on("close", link.connection.close);
  });

  async function close() {
    for (const socket of sockets.clients) socket.terminate();
    server.closeAllConnections();
    await once(server.close(), "close");
  }
  return { url: origins[0] + GAME, links, close };
}
