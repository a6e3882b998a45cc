// A static host on this machine, for the built page and for linked models.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * @typedef {object} Host
 * @property {string} url Ends in a slash.
 * @property {import("node:http").IncomingMessage[]} requests
 * @property {() => void} close
 */

/**
 * Serves each folder under its path. The first path is the host's `url`.
 * @param {Record<string, string>} folders
 * @param {Record<string, string>} headers Sent with every response.
 * @returns {Promise<Host>}
 */
export async function host(folders, headers = {}) {
  /** @type {Host["requests"]} */
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push(request);
    const path = new URL(request.url ?? "", "http://host").pathname.replace(/\/$/, "/index.html");
    const root = Object.keys(folders).find((root) => path.startsWith(root));
    const file = root && join(folders[root], decodeURIComponent(path.slice(root.length)));
    const body = file && (await readFile(file).catch(() => undefined));
    const type = body ? (TYPES[extname(path)] ?? "application/octet-stream") : TYPES[".html"];
    response.writeHead(body ? 200 : 404, { ...headers, "content-type": type });
    response.end(body ?? "<!doctype html><title>Not found</title>");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const close = () => void server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${port}${Object.keys(folders)[0]}`, requests, close };
}
