// The main path on the static site.

import assert from "node:assert/strict";
import { test } from "node:test";
import { downloads, engineIn, OPEN_THREE, startSite, startWuzi, visiting } from "./support.js";

const visit = visiting(startSite);

test("a visitor downloads under 8 MB", () => {
  assert.ok(Buffer.concat(downloads()).length < 8e6);
});

visit(
  "at fixed nodes WebAssembly gives the native engine's lines and scores",
  async ({ page, url }) => {
    const positions = [
      ["freestyle", 15, "h8i9j8g8"],
      ["standard", 15, "h8h9j10i9"],
      ["renju", 15, "h8h9h6i10"],
      ["renju", 15, "h8g6f6g5f7g4h7g3g2a1"],
      ["caro", 15, "h8i9j10"],
      ["freestyle", 20, "c3e4d6f2"],
      ["freestyle", 9, "e5f6"],
    ];
    const requests = positions.map(([rule, size, moves]) => ({
      position: { rule, size, moves },
      nodes: 30_000,
      lines: 2,
    }));
    const search = async (url, link) => {
      const [analyse, results] = [await engineIn(page, url, link), []];
      for (const request of requests) results.push({ ...(await analyse(request)), time_ms: 0 });
      return results;
    };
    const native = await startWuzi();
    try {
      const expected = await search(native.url, "socket");
      assert.deepEqual(await search(url, "wasm"), expected);
      // A browser without relaxed SIMD gets the other build.
      await page.addInitScript(() => Object.assign(WebAssembly, { validate: () => false }));
      const fetched = page.waitForResponse("**/simd128.wasm");
      assert.deepEqual(await search(url, "wasm"), expected);
      await fetched;
    } finally {
      native.close();
    }
  },
);

visit(
  "an engine that cannot be fetched is reported, and fetched again",
  async (user) => {
    await user.page.route("**/*.wasm", (route) => route.fulfill({ status: 503 }), { times: 1 });
    await user.open();
    await user.sees(".notice.error", "could not be fetched (503)");
    await user.sees("#verdict", "%");
  },
  { serviceWorkers: "block" },
);

// This one is last, as it ends the host.
visit(
  "after one visit, the site analyses, solves, reviews and plays offline",
  async (user, host) => {
    await user.open();
    await user.page.waitForFunction(() => navigator.serviceWorker.controller);
    host.close();
    await user.page.reload();
    await user.sees("#situation", "Black to move");
    await user.click("h8", "i9");
    await user.sees("#verdict", "%");

    await user.openFile("game.txt", OPEN_THREE);
    await user.sees("#verdict", "Black wins in 2");
    assert.match((await user.download("SGF")).toString(), /;B\[hh\]/);
    await user.press("Solve", "Find a VCF");
    await user.sees("#answer", "Black wins in 2");
    await user.press("Review", "Review the game");
    await user.sees("#graph .black");

    await user.press("Play");
    await user.pick("Opening rule", "swap2");
    await user.press("Second", "Start the game");
    await user.button("Add two stones").waitFor();
  },
);
