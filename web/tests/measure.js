// Measures the page in Chromium, on Linux. Its arguments name the parts to run, or else it runs all.
//
//     WUZI=target/release/wuzi LIBRARY=some.lib node web/tests/measure.js

import { readFileSync } from "node:fs";
import { loadavg } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { gzipSync } from "node:zlib";
import { launch, switchAnalysisOff } from "./support/browsers.js";
import { downloads, engineIn, ROOT, startSite, startWuzi } from "./support/hosts.js";
import { Visitor } from "./support/visitor.js";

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
  const text = readFileSync(join(ROOT, "src/arena/store/sets/middle_games.txt"), "utf8");
  const positions = [...text.matchAll(/^([a-z]+)(\d+) (\S+)/gm)].map(([, rule, size, moves]) => ({
    rule,
    size: Number(size),
    moves,
  }));
  const session = await browser.newBrowserCDPSession();
  const sides = [];
  for (const [link, url] of Object.entries({ wasm: site.url, socket: native.url })) {
    const page = await browser.newPage();
    const ask = await engineIn(page, url, link);
    const analyse = (request) => ask("analyse", request);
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
  await user.sees("button.line");
  const times = await user.page.evaluate(async () => {
    const times = [];
    for (let move = 1; move <= 20; move += 1) {
      await new Promise((resolve) => setTimeout(resolve, 300));
      const started = performance.now();
      dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
      const isShown = () =>
        document.querySelectorAll(".stone").length === move &&
        document.querySelector("button.line");
      do await new Promise(requestAnimationFrame);
      while (!isShown());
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

/** The most memory that a process has had. */
const peak = (pid) =>
  megabytes(1024 * /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);

/** Opens the file `LIBRARY`, and takes 60 steps through it. CPU time is the browser's and the server's. */
async function library(browser, url, pid, page) {
  const session = await browser.newBrowserCDPSession();
  const cpu = async () => {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    return sum(processInfo.map(({ cpuTime }) => cpuTime)) + (await cpuSeconds(session, pid)).socket;
  };
  const timed = async (name, count, work) => {
    const [cpuBefore, started] = [await cpu(), performance.now()];
    const result = await work();
    const times = [performance.now() - started, 1000 * ((await cpu()) - cpuBefore)];
    const [wall, own] = times.map((time) => Math.round(time / count));
    console.log(
      `${name.padEnd(17)} ${wall} ms, and ${own} ms of CPU, at a load of ${loadavg()[0].toFixed(1)}`,
    );
    return result;
  };
  const user = new Visitor(page, url);
  await page.addInitScript(switchAnalysisOff);
  await user.open();
  await user.press("Open");
  await timed("Opening", 1, async () => {
    await page.locator("#picker").setInputFiles(process.env.LIBRARY);
    await user.sees("#moves .move, #sample");
  });
  if (await page.locator("#sample").count()) {
    await timed("Its preview", 1, () => user.sees("#sample", /[^…]/));
    await timed("Opening in it", 1, () =>
      user.press("Open with this set").then(() => user.sees("#moves .move")),
    );
  }
  const walk = async () => {
    const times = [];
    for (let step = 0; step < 60; step += 1) {
      const started = performance.now();
      const key = ["ArrowRight", "ArrowRight", "ArrowDown", "ArrowRight", "ArrowLeft"][step % 5];
      dispatchEvent(new KeyboardEvent("keydown", { key }));
      do await new Promise(requestAnimationFrame);
      while (document.querySelector("main").ariaBusy === "true");
      times.push(performance.now() - started);
    }
    return times;
  };
  console.log(`Steps             ${spread(await timed("A step", 60, () => page.evaluate(walk)))}`);
  await timed("Reloading", 1, () => user.reload());
}

/** Twenty tabs, each of which analyses its own position. */
async function tabs(browser) {
  const [host, context] = [await startWuzi({ hash: "256MB" }), await browser.newContext()];
  const users = [];
  for (const column of "abcdefghijklmnopqrst") {
    users.push(new Visitor(await context.newPage(), host.url));
    await users.at(-1).open(`#size=20&moves=j10k11${column}3`);
    await users.at(-1).sees("button.line");
  }
  await users
    .at(-1)
    .button(/Go deeper/)
    .waitFor();
  console.log(`Twenty tabs       ${peak(host.pid)}`);
  await context.close();
  await host.close();
}

/** A proof of nearly a million positions, sent whole. */
async function largeProof(page) {
  const host = await startWuzi({ hash: "256MB" });
  await engineIn(page, host.url, "socket");
  const found = await page.evaluate(async () => {
    const request = { position: { moves: "h8h9i9g7" }, by: "any", nodes: 20_000_000 };
    const { answer, proof } = await globalThis.engine.ask("solve", request);
    return `${answer}, ${proof.length} steps`;
  });
  console.log(`A large proof     ${peak(host.pid)} (${found})`);
  await host.close();
}

process.env.WUZI_SIMD ??= "avx2";
const [browser, site, native] = [await launch(), await startSite(), await startWuzi()];
const newPage = () => browser.newPage({ locale: "en-GB", serviceWorkers: "block" });
const parts = {
  size,
  speed: () => speed(browser, site, native),
  latency: (page) => firstEvaluation(new Visitor(page, site.url)),
  memory: (page) => stopAndMemory(page, site.url),
  library: (page) => library(browser, native.url, native.pid, page),
  "static-library": (page) => library(browser, site.url, native.pid, page),
  tabs: () => tabs(browser),
  proof: largeProof,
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
