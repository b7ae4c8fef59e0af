// The main path on the static site.

import assert from "node:assert/strict";
import { test } from "node:test";
import { visiting } from "./support/browsers.js";
import { downloads, engineIn, startSite, startWuzi } from "./support/hosts.js";
import { exploringAFile } from "./uses/exploring.js";
import { storageFails } from "./uses/faults.js";
import { keeping, sharingAStudy } from "./uses/keeping.js";
import { mainPath } from "./uses/main-path.js";
import { practising, repeating } from "./uses/practising.js";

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
      const [ask, results] = [await engineIn(page, url, link), []];
      for (const request of requests)
        results.push({ ...(await ask("analyse", request)), time_ms: 0 });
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
      await native.close();
    }
  },
);

visit(
  "an engine that cannot be fetched is reported, and fetched again",
  async (user) => {
    await user.page.route("**/*.wasm", (route) => route.fulfill({ status: 503 }));
    await user.page.goto(`${user.url}#moves=h8`);
    await user.sees("#warning", "The engine is not running");
    await user.page.unrouteAll();
    await user.has("h8");
  },
  { serviceWorkers: "block" },
);

visit(
  "after one visit, the whole main path works offline",
  async (user, host) => {
    await user.open();
    await user.page.waitForFunction(() => navigator.serviceWorker.controller);
    host.close();
    await mainPath(user);
  },
  { engine: true },
);

visit(
  "when the browser's storage is full, the page says so, and offers a download",
  async (user) => {
    await user.page.addInitScript(() => {
      IDBObjectStore.prototype.add = () => {
        throw new DOMException("no room", "QuotaExceededError");
      };
    });
    await storageFails(user);
  },
);

sharingAStudy(visit);
exploringAFile(visit);
practising(visit);
keeping(startSite, (host) => host);
repeating(startSite, (host) => host);
