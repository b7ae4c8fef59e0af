// The page's two hosts.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
export const WUZI = process.env.WUZI ?? join(TARGET, "debug/wuzi");

const scratch = mkdtempSync(join(tmpdir(), "wuzi-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

/** A new folder, which goes when the tests end. */
export const newFolder = () => mkdtempSync(join(scratch, "f"));

/** A lone search gets half of the hash, which by default is as much as WebAssembly has. */
export async function startWuzi({
  args = [],
  studies = newFolder(),
  book = join(newFolder(), "test.book"),
  port = 0,
  hash = "64MB",
} = {}) {
  const options = [
    "--port",
    port,
    "--no-open",
    "--threads",
    1,
    "--hash",
    hash,
    "--book",
    book,
    "--studies",
    studies,
  ];
  const child = spawn(WUZI, ["web", ...options, ...args], { stdio: ["ignore", "pipe", "inherit"] });
  const exit = once(child, "exit");
  const ended = exit.then(() => assert.fail("wuzi web has ended"));
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
  const address = new URL(/http:\S+/.exec(line)[0]);
  const close = () => child.kill() && exit;
  return {
    url: `${address.origin}/`,
    link: address.hash,
    port: address.port,
    pid: child.pid,
    studies,
    book,
    close,
  };
}

/** A plain file host, with the site in a folder and no special headers. */
export async function startSite() {
  const types = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
  };
  const server = createServer(async (request, response) => {
    const name = new URL(request.url, "http://host").pathname.replace(/\/$/, "/index.html");
    const path = join(TARGET, "web/site", name.replace("/some/folder/", ""));
    const body = await readFile(path).catch(() => undefined);
    const type = types[extname(name)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/some/folder/`, close };
}

/** The site's files, with only the larger of the engine's two builds. */
export function downloads() {
  const entries = readdirSync(join(TARGET, "web/site"), { recursive: true, withFileTypes: true });
  const read = (wanted) =>
    entries
      .filter((entry) => entry.isFile() && wanted === entry.name.endsWith(".wasm"))
      .map((entry) => readFileSync(join(entry.parentPath, entry.name)));
  return [...read(false), read(true).sort((a, b) => b.length - a.length)[0]];
}

/** Starts an engine in a blank page of a host, by the link `wasm` or `socket`, and gives its `ask`. */
export async function engineIn(page, url, link) {
  await page.goto(`${url}icon.svg`);
  const start = async ([url, link]) => {
    const { Client } = await import(`${url}engine/engine.js`);
    globalThis.engine = new Client((await import(`${url}engine/${link}.js`)).connect);
  };
  await page.evaluate(start, [url, link]);
  return (...args) => page.evaluate((args) => globalThis.engine.ask(...args), args);
}
