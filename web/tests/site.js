// Serves dist/ in a folder of a site, as GitHub Pages does, with a script in the page that the tests look through.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

const dist = new URL("../../dist/", import.meta.url);
const types = { ".html": "text/html", ".js": "text/javascript", ".json": "application/json", ".png": "image/png", ".svg": "image/svg+xml", ".wasm": "application/wasm" };

/** Runs in the page before the game. WebDriver cannot read the console, or answer a browser's own dialogs. */
function probe() {
  const report = (error) => navigator.sendBeacon("/error", String(error));
  addEventListener("error", (event) => report(event.message));
  addEventListener("unhandledrejection", (event) => report(event.reason));
  console.error = (...parts) => report(parts.join(" "));
  HTMLInputElement.prototype.click = HTMLInputElement.prototype.showPicker = () => {};
  HTMLAnchorElement.prototype.click = async function () {
    const bytes = [...new Uint8Array(await (await fetch(this.href)).arrayBuffer())];
    (window.downloads ??= []).push({ name: this.download, bytes });
  };
}

/** Each site has a port of its own, and so storage of its own. Tests may change its fields. */
export async function serve() {
  const site = { errors: [], requests: [], isDown: false, extraHead: "", coursePage: "", version: null };
  const [built] = (await readFile(new URL("index.html", dist), "utf8")).match(/\bv\d+(?=\/)/);
  const server = createServer(async (request, response) => {
    const path = request.url.split("?")[0];
    if (path === "/error") return request.on("data", (text) => site.errors.push(String(text))).on("end", () => response.end());
    if (path === "/course") return response.writeHead(200, { "Content-Type": "text/html" }).end(site.coursePage);
    if (site.isDown) return request.socket.destroy();
    site.requests.push(path);
    const version = site.version ?? built;
    const name = path.replace("/legwork/", "").replace(/^v\d+/, (asked) => (asked === version ? built : "gone")) || "index.html";
    let body = path.startsWith("/legwork/") && (await readFile(new URL(name, dist)).catch(() => null));
    if (!body) return response.writeHead(404).end();
    if (["index.html", "service-worker.js"].includes(name)) {
      body = String(body).replaceAll(built, version).replace("</head>", () => `<script>(${probe})()</script>${site.extraHead}</head>`);
    }
    response.writeHead(200, { "Content-Type": types[extname(name)], "Cache-Control": "max-age=600" }).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  site.address = `http://127.0.0.1:${server.address().port}/legwork/`;
  site.close = () => server.close().closeAllConnections();
  return site;
}
