// Measures the static site in Chromium: `WUZI=target/release/wuzi node web/tests/measure.js`.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { gzipSync } from "node:zlib";
import { downloads, engineIn, launch, ROOT, startSite, startWuzi, Visitor } from "./support.js";

const NODES = 300_000;

const megabytes = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function spread(times) {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  return `median ${sorted[sorted.length >> 1]} ms, most ${sorted.at(-1)} ms, of ${sorted.length}`;
}

function size() {
  const files = downloads();
  const [plain, packed] = [files, files.map((file) => gzipSync(file))].map((all) =>
    sum(all.map((file) => file.length)),
  );
  console.log(`Size              ${megabytes(plain)}, or ${megabytes(packed)} with gzip`);
}

/** The CPU seconds of Chromium's renderers, which hold the workers, and of `wuzi web`, on Linux. */
async function cpuSeconds(session, pid) {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer");
  const ticks = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15).map(Number);
  return { wasm: sum(renderers.map(({ cpuTime }) => cpuTime)), socket: sum(ticks) / 100 };
}

/** The positions of `wuzi bench`, on each engine in turn, after a short search of each to warm up. */
async function speed(browser, site, native) {
  const text = readFileSync(join(ROOT, "src/sets/middle_games.txt"), "utf8");
  const positions = [...text.matchAll(/^([a-z]+)(\d+) (\S+)/gm)].map(([, rule, size, moves]) => ({
    rule,
    size: Number(size),
    moves,
  }));
  const session = await browser.newBrowserCDPSession();
  const sides = [];
  for (const [link, url] of Object.entries({ wasm: site.url, socket: native.url })) {
    const page = await browser.newPage();
    const analyse = await engineIn(page, url, link);
    for (const position of positions) await analyse({ position, nodes: NODES / 15 });
    sides.push({ link, page, analyse, results: [], wall: 0, cpu: 0 });
  }
  for (const position of positions) {
    for (const side of sides) {
      const before = await cpuSeconds(session, native.pid);
      const { time_ms, ...result } = await side.analyse({ position, nodes: NODES });
      side.cpu += (await cpuSeconds(session, native.pid))[side.link] - before[side.link];
      side.wall += time_ms / 1000;
      side.results.push(result);
    }
  }
  const nodes = sum(sides[0].results.map((result) => result.nodes));
  for (const clock of ["cpu", "wall"]) {
    const [wasm, socket] = sides.map((side) => Math.round(nodes / side[clock] / 1000));
    console.log(
      `Speed by ${clock.padEnd(8)} ${wasm} against ${socket} kN/s: ${Math.round((100 * wasm) / socket)}%`,
    );
  }
  const isSame = isDeepStrictEqual(sides[0].results, sides[1].results);
  console.log(`Same results      ${isSame}, in ${positions.length} positions`);
  for (const { page } of sides) await page.close();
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
  await engineIn(page, site, "wasm");
  const started = page.waitForEvent("worker");
  const times = await page.evaluate(async () => {
    const { engine } = globalThis;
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
  });
  for (const [kind, name] of ["analysis", "solve", "review"].entries()) {
    console.log(
      `Stop of ${name.padEnd(9)} ${spread(times.filter((_, round) => round % 3 === kind))}`,
    );
  }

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
  speed: () => speed(browser, site, native),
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
