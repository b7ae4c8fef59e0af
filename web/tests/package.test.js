// The npm package, packed and installed outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT, TARGET } from "./support/hosts.js";

const folder = mkdtempSync(join(tmpdir(), "wuzi-package-"));
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8" });
let engine;

before(async () => {
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  const archive = run("npm", "pack", "--silent", join(TARGET, "web/package")).trim();
  run("npm", "install", "--silent", "--offline", "--no-audit", `./${archive}`);
  writeFileSync(join(folder, "entry.js"), 'export * from "wuzi";');
  engine = (await import(pathToFileURL(join(folder, "entry.js")))).createEngine();
});
after(() => {
  engine?.close();
  rmSync(folder, { recursive: true });
});

test("a typed program analyses a position, and ends by itself", () => {
  const program = `import { createEngine } from "wuzi";
    const position = { moves: "h8g8i8a1j8a3k8a5" };
    const { lines } = await createEngine().ask("analyse", { position, nodes: 1000 });
    // @ts-expect-error: the types know what a line holds.
    lines[0].move;
    console.log(lines[0].moves[0], lines[0].plies);`;
  writeFileSync(join(folder, "user.js"), program);
  assert.equal(run("node", "user.js"), "l8 1\n");
  const checks = ["--checkJs", "--strict", "--noEmit", "--module", "nodenext"];
  run(join(ROOT, "web/node_modules/.bin/tsc"), ...checks, "user.js");
});

test("a proof comes whole, and a file goes through", async () => {
  const position = { moves: "h8a1i8a3j8a5" };
  const { proof, line } = await engine.ask("solve", { position, by: "fours", nodes: 9000 });
  assert.deepEqual([proof[0].plies, proof[0].moves[0][0]], [3, line[0]]);
  await engine.ask("open", { name: "a.txt" }, { file: new TextEncoder().encode("h8 a1") });
  const { record } = await engine.ask("game", { index: 0 });
  const { bytes } = await engine.ask("save", { record, format: "sgf" });
  assert.match(Buffer.from(bytes).toString(), /B\[hh\]\s*;W\[aa\]/);
});

test("a search can be stopped, and a bad request is refused", async () => {
  const stop = new AbortController();
  const endless = { position: { moves: "h8a1" }, lines: 9, time_ms: 86_400_000 };
  const search = engine.ask("analyse", endless, {
    signal: stop.signal,
    onProgress: () => stop.abort(),
  });
  await assert.rejects(search, { name: "AbortError" });
  await assert.rejects(engine.ask("status", { position: { moves: "h8h8" } }), /h8 is occupied/);
});
