// Measures the static site in Chromium: `WUZI=target/release/wuzi node web/tests/measure.js`.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { launch, ROOT, searchAfresh, startSite, startWuzi, TARGET, Visitor } from "./support.js";

const NODES = 400_000;
const ROUNDS = 3;

const megabytes = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function spread(times) {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  return `median ${sorted[sorted.length >> 1]} ms, most ${sorted.at(-1)} ms, of ${sorted.length}`;
}

function size() {
  const entries = readdirSync(join(TARGET, "web/site"), { recursive: true, withFileTypes: true });
  const files = entries
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name)));
  const [plain, packed] = [files, files.map((file) => gzipSync(file))].map((all) =>
    sum(all.map((file) => file.length)),
  );
  console.log(`Size              ${megabytes(plain)}, or ${megabytes(packed)} with gzip`);
}

/** Every other position of `wuzi bench`. Each counts its best round, as others may share the machine. */
async function speed(page, site, native) {
  const text = readFileSync(join(ROOT, "src/sets/middle_games.txt"), "utf8");
  const requests = [...text.matchAll(/^([a-z]+)(\d+) (\S+)/gm)]
    .filter((_, index) => index % 2 === 0)
    .map(([, rule, size, moves]) => ({
      position: { rule, size: Number(size), moves },
      nodes: NODES,
    }));
  const best = { wasm: [], socket: [] };
  let [nodes, isSame] = [0, true];
  for (let round = 0; round < ROUNDS; round += 1) {
    const wasm = await searchAfresh(page, site, "wasm", requests);
    const socket = await searchAfresh(page, native, "socket", requests);
    for (const [link, results] of Object.entries({ wasm, socket })) {
      best[link] = results.map(({ time_ms }, index) =>
        Math.min(time_ms, best[link][index] ?? time_ms),
      );
    }
    const facts = (results) => JSON.stringify(results.map(({ time_ms, ...rest }) => rest));
    isSame &&= facts(wasm) === facts(socket);
    nodes = sum(wasm.map((result) => result.nodes));
  }
  const [wasm, socket] = [best.wasm, best.socket].map((times) => Math.round(nodes / sum(times)));
  console.log(
    `Speed             ${wasm} against ${socket} kN/s: ${Math.round((100 * wasm) / socket)}%`,
  );
  console.log(`Same results      ${isSame}, in ${requests.length} positions`);
}

/** From a key that plays a move, with a search under way, to the frame that shows its evaluation. */
async function firstEvaluation(user) {
  await user.open("#rule=renju&moves=h8h9h6i10i6i9g9g8j11i7i8k10j9j10l10k11j12k7k9l9&at=0");
  await user.sees("#verdict", "%");
  const times = await user.page.evaluate(async () => {
    const times = [];
    for (let move = 1; move <= 20; move += 1) {
      await new Promise((resolve) => setTimeout(resolve, 300));
      const started = performance.now();
      dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector("button.line"));
      times.push(performance.now() - started);
    }
    return times;
  });
  console.log(`First evaluation  ${spread(times)}`);
}

/** From a stop to the answer to the next request, and then the memory after the page's longest solve. */
async function stopAndMemory(page, site) {
  await page.goto(`${site}icon.svg`);
  const started = page.waitForEvent("worker");
  const times = await page.evaluate(async (site) => {
    const { Client } = await import(`${site}engine/engine.js`);
    const engine = new Client((await import(`${site}engine/wasm.js`)).connect);
    const position = { rule: "renju", moves: "h8h9h6i10i6i9g9g8" };
    const times = [];
    for (let round = 0; round < 30; round += 1) {
      const stop = new AbortController();
      const [type, request] = [
        ["analyse", "solve", "review"][round % 3],
        { position, by: "any", time_ms: 60_000 },
      ];
      engine.ask(type, request, { signal: stop.signal }).catch(() => {});
      await new Promise((resolve) => setTimeout(resolve, 500 + 7 * round));
      const stopped = performance.now();
      stop.abort();
      await engine.ask("status", { position });
      times.push(performance.now() - stopped);
    }
    for (const rule of ["freestyle", "standard", "caro", "caro-six"]) {
      await engine.ask("analyse", { position: { rule, size: 22, moves: "k11" }, time_ms: 300 });
    }
    globalThis.solve = () => engine.ask("solve", { position, by: "any", time_ms: 60_000 });
    return times;
  }, site);
  console.log(`Stop              ${spread(times)}`);

  const worker = await started;
  const memory = async () =>
    megabytes(await worker.evaluate(() => globalThis.memory.buffer.byteLength));
  const before = await memory();
  const { answer, nodes } = await page.evaluate(() => globalThis.solve());
  console.log(
    `Memory            ${before}, and ${await memory()} after a solve (${answer}, ${nodes} nodes)`,
  );
}

process.env.WUZI_SIMD ??= "avx2";
const [browser, site, native] = [await launch(), await startSite(), await startWuzi()];
const newPage = () => browser.newPage({ locale: "en-GB", serviceWorkers: "block" });
const parts = {
  size,
  speed: (page) => speed(page, site.url, native.url),
  latency: (page) => firstEvaluation(new Visitor(page, site.url)),
  memory: (page) => stopAndMemory(page, site.url),
};
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) {
    const page = await newPage();
    await parts[name](page);
    await page.close();
  }
} finally {
  native.close();
  site.close();
  await browser.close();
}
