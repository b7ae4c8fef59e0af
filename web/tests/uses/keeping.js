// Work outlives the browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { returning } from "../support/browsers.js";
import { DOUBLE_THREE, MISSED_BLOCK, stones } from "../support/visitor.js";

/** Each does some work, and gives the check that it is whole. The name finds it under Open. */
const WORKS = {
  async "h8 i9 j8"(user) {
    await user.open("#moves=h8i9j8");
    await user.type("ArrowLeft");
    await user.click("g7");
    await user.comment("a quiet try");
    return async (user) => {
      await user.has("h8i9g7");
      await user.hasMainLine("h8i9j8");
      await user.hasComment("a quiet try");
    };
  },
  async "You – Wuzi"(user) {
    await user.startGame();
    await user.click("c3");
    const played = await user.has(stones(2));
    return async (user) => {
      await user.has(played);
      await user.sees("#turn", "Your move");
    };
  },
  async "a5 l8"(user) {
    await user.open(MISSED_BLOCK);
    await user.review();
    return async (user) => {
      await user.sees("#graph circle");
      await user.sees(".verdict", "The losing move. Better is l8.");
    };
  },
  async h8(user) {
    await user.open(`${DOUBLE_THREE}&moves=h8&at=0`);
    await user.press("Solve", "Find a VCT");
    await user.sees("#answer", "Black wins in 3");
    return (user) => user.sees("#answer", "VCT: Black wins in 3");
  },
  async Diagram(user) {
    await user.press("New", "Analyse", "Set up");
    await user.sees("#situation", "Set up");
    await user.click("c3", "d4");
    await user.choose("Side to move", "White");
    return async (user) => {
      await user.has("c3d4");
      await user.sees("#situation", "Set up");
      await user.hasLink(/first=white/);
    };
  },
  async "games.sgf"(user) {
    await user.openFile("games.sgf", "(;B[aa])(;B[bb])(;B[cc])");
    await user.press(/^#2/);
    await user.has("b14");
    await user.comment("the second");
    return async (user) => {
      await user.sees("#collection", "Game 2 of 3");
      await user.hasComment("the second");
    };
  },
};

export function keeping(startHost, restart) {
  test("each kind of work is whole after the browser has closed", () =>
    returning(startHost, restart, async (reopen) => {
      const checks = new Map();
      let user = await reopen();
      for (const [name, work] of Object.entries(WORKS)) {
        checks.set(name, await work(user));
        await user.rest();
        user = await reopen();
        await checks.get(name)(user);
      }
      for (const [name, check] of checks) {
        await user.press("Open");
        const title = new RegExp(`^${name}( level 1)?$`);
        await user.page.locator("#studies b").filter({ hasText: title }).click();
        await check(user);
      }
      await user.press("Open");
      await user.sees("#studies b");
      assert.equal(await user.page.locator(".study").count(), checks.size);
    }));
}

export function sharingAStudy(visit) {
  visit("two tabs on one study do not overwrite each other", async (user) => {
    // A tab catches up when it gets the focus, and here neither is to.
    await user.page.context().addInitScript(() => {
      addEventListener("focus", (event) => event.stopImmediatePropagation());
    });
    await user.open("#moves=h8");
    await user.comment("first");
    await user.rest();
    const other = await user.newTab();
    await other.open();
    await other.hasComment("first");

    await user.comment("from here");
    await user.click("i9");
    await user.rest();
    await other.comment("from there");
    await other.hasComment("from here\nfrom there");
    await other.click("g7");
    await other.rest();
    // This tab has not seen g7, and does not delete it.
    await user.type("ArrowLeft", "Delete");
    await user.sees(".notice", "Another tab has changed this study");
    for (const tab of [user, other]) {
      await tab.reload();
      assert.match(await tab.sgf(), /C\[from here\nfrom there\]\s*\(;W\[ig\]\)\s*\(;W\[gi\]\)/);
    }
  });

  visit("a study is renamed, exported and deleted", async (user) => {
    await user.open("#moves=h8");
    await user.click("i9");
    await user.press("New", "Open", "Rename");
    await user.page.keyboard.type("Prep <1>");
    await user.type("Enter");
    await user.sees("#studies b", "Prep <1>");
    const file = await user.downloadBy("Export", "Wuzi study");

    await user.press("Open");
    await user.sees("#studies b", "Prep <1>");
    await user.press("Delete");
    await user.sees("dialog", "gone for good");
    await user.press("Delete");
    await user.sees("#studies", "is saved, and listed here");
    await user.has("");
    await user.openFile("prep.wuzi", file);
    await user.has("h8i9");
  });
}
