// The page's two hosts, a browser, and what a person does in it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

export const ROOT = resolve(import.meta.dirname, "../..");
export const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
export const WUZI = process.env.WUZI ?? join(TARGET, "debug/wuzi");
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
/** Only a failure waits this long. */
const PATIENCE_MS = 60_000;

/** Black has a VCF of two moves. */
export const OPEN_THREE = "h8a1i8a3j8a5";
/** White's a5 ignores an open three, and black makes five. */
export const LOST_GAME = "h8h9i8i9j8a5g8k8f8";

export async function startWuzi(...args) {
  const options = ["--port", "0", "--no-open", "--threads", "1", "--hash", "32MB"];
  const child = spawn(WUZI, ["web", ...options, ...args], { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "exit").then(() => assert.fail("wuzi web has ended"));
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
  return { url: /http:\S+/.exec(line)[0], pid: child.pid, close: () => child.kill() };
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

export function launch() {
  const found = () =>
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const args = ["--disable-gpu", "--disable-quic"];
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? found(), args });
}

/** A person at one tab. Points are named as the board shows them, with rows from the bottom. */
export class Visitor {
  constructor(page, url) {
    this.page = page;
    this.url = url;
    page.setDefaultTimeout(PATIENCE_MS);
  }

  async open(link = "") {
    await this.page.goto(this.url + link);
    await this.page.locator("#situation .dot").waitFor();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  async press(...names) {
    for (const name of names) await this.button(name).click();
  }

  pick(label, option) {
    return this.page.getByRole("combobox", { name: label }).selectOption(option);
  }

  /** Where a point's column and row are labelled. */
  async place(point) {
    const middle = async (text) => {
      const label = this.page.locator(".coordinates").getByText(text, { exact: true });
      const { x, y, width, height } = await label.boundingBox();
      return [x + width / 2, y + height / 2];
    };
    await this.page.locator("#board").scrollIntoViewIfNeeded();
    return [(await middle(point[0]))[0], (await middle(point.slice(1)))[1]];
  }

  async click(...points) {
    for (const point of points) await this.page.mouse.click(...(await this.place(point)));
  }

  async tap(point) {
    await this.page.touchscreen.tap(...(await this.place(point)));
  }

  sees(selector, text = "") {
    return this.page.locator(selector).filter({ hasText: text }).first().waitFor();
  }

  /** The points of a 15x15 board that have these marks. */
  async points(selector) {
    const names = await this.page
      .locator(`#board ${selector}`)
      .evaluateAll((marks) => marks.map((mark) => mark.dataset.point));
    return names.map((name) => name[0] + (16 - name.slice(1))).join("");
  }

  /** Waits for the board to show these stones, in this order. */
  has(expected, selector = ".stone") {
    return eventually(() => this.points(selector), expected);
  }

  hasLink(expected) {
    return eventually(() => new URL(this.page.url()).hash, expected);
  }

  async openFile(name, content) {
    const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
    if (!(await this.page.locator("#picker").count())) await this.press("Open");
    await this.page.locator("#picker").setInputFiles(file);
  }

  async download(name) {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.press("Save", name),
    ]);
    return readFile(await download.path());
  }
}

/** Starts an engine in a blank page of a host, by the link `wasm` or `socket`, and gives its analysis. */
export async function engineIn(page, url, link) {
  await page.goto(`${url}icon.svg`);
  const start = async ([url, link]) => {
    const { Client } = await import(`${url}engine/engine.js`);
    globalThis.engine = new Client((await import(`${url}engine/${link}.js`)).connect);
  };
  await page.evaluate(start, [url, link]);
  return (request) =>
    page.evaluate((request) => globalThis.engine.ask("analyse", request), request);
}

export async function eventually(read, expected) {
  const matches = (value) =>
    expected instanceof RegExp ? expected.test(value) : value === expected;
  const deadline = Date.now() + PATIENCE_MS;
  let value = await read();
  while (!matches(value) && Date.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, 25));
    value = await read();
  }
  assert.ok(matches(value), `expected ${expected}, but found ${value}`);
  return value;
}

/** Gives a `test` whose body has a new visitor to the host. An error in the page fails it. */
export function visiting(startHost) {
  let [browser, host] = [];
  before(async () => {
    browser = await launch();
    host = await startHost();
  });
  after(async () => {
    host?.close();
    await browser?.close();
  });
  return (name, body, options = {}) =>
    test(name, async () => {
      const context = await browser.newContext({ locale: "en-GB", ...options });
      const errors = [];
      context.on("weberror", (error) => errors.push(error.error()));
      try {
        await body(new Visitor(await context.newPage(), host.url), host);
      } finally {
        await context.close();
        assert.deepEqual(errors, []);
      }
    });
}
