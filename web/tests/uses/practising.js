// Puzzles: Wuzi's own, those of a file, and those from a game.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, returning } from "../support/browsers.js";
import { ROOT, WUZI } from "../support/hosts.js";
import { eventually, stones } from "../support/visitor.js";

/** Black's h8 makes a four and a three, and White's open three leaves it time for nothing else. */
const FOUR_THREE = { blackStones: "E8F8G8H7H6", whiteStones: "D8K12L12M12" };
/** As lfz084's collections are: a cover, a VCF, points to mark, and a VCF that is none. */
const COLLECTION = JSON.stringify({
  defaultSettings: { title: "<b>A book</b>", rule: 2, side: 1, mode: 32 },
  puzzles: [
    { mode: 0 },
    { ...FOUR_THREE, comment: "h8 is the key" },
    { ...FOUR_THREE, mode: 199 },
    { stones: "H8H9" },
    { size: 6, blackStones: "B14C14D14", whiteStones: "B12C11F10" },
  ],
});

const board = (user) => user.points(".stone");
const feedback = (user) => user.page.locator("#feedback").textContent();

/** The first move of the shipped answer for the stones on the board. */
async function shippedAnswer(user) {
  const names = (list) => list.match(/[a-o]{2}/g).map((at) => at[0] + (112 - at.charCodeAt(1)));
  const shown = await board(user);
  for (const sgf of readFileSync(join(ROOT, "web/page/puzzles.sgf"), "utf8").split("(;").slice(1)) {
    const [, black, white, move] = /AB([^A]+)AW([^P]+)PL.*?;[BW](\[..\])/s.exec(sgf);
    if (names(black + white).join("") === shown) return names(move)[0];
  }
  assert.fail(`no shipped puzzle has ${shown}`);
}

/** Plays the answer's first move, and then whatever the command line proves to win. */
async function solve(user) {
  const mover = /Black|White/.exec(await user.page.locator("#question").textContent())[0];
  for (let move = await shippedAnswer(user); ; ) {
    await user.click(move);
    await eventually(() => user.points(".stone"), new RegExp(`${move}(\\D|$)`));
    const said = await eventually(() => feedback(user), /^(?!Checking)/);
    if (said.startsWith("Solved")) return;
    assert.match(said, /^Right/);
    const [black, white] = [await user.points(".stone.black"), await user.points(".stone.white")];
    const args = ["--black", black, "--white", white, "--to-move", mover, "--by", "threats"];
    [move] = JSON.parse(
      execFileSync(WUZI, ["solve", ...args, "--shortest", "--time", "1s", "--json"]),
    ).line;
  }
}

export function repeating(startHost, restart) {
  test("a failed puzzle comes back after the browser has closed, and a solved one does not", () =>
    returning(startHost, restart, async (reopen) => {
      const visit = async () => {
        const user = await reopen();
        await user.press("Puzzles");
        await user.sees("#question");
        return user;
      };
      const next = async (user) => {
        const old = await board(user);
        await user.press("Next puzzle");
        return await eventually(() => board(user), new RegExp(`^(?!${old}$).`));
      };
      let user = await visit();
      const solved = await board(user);
      await solve(user);
      await user.sees("#standing", /1 of \d+ solved/);
      const failed = await next(user);
      await user.click("a1");
      await user.has("a1", ".mark.blunder");
      const unseen = await next(user);
      await user.rest();

      user = await visit();
      await user.has(failed);
      await user.sees("#standing", /You missed this one before · 1 of \d+ solved/);
      await solve(user);
      await user.rest();

      user = await visit();
      await user.has(unseen);
      assert.equal(new Set([solved, failed, unseen]).size, 3);
      await user.press("Open");
      await user.sees("#studies", "is saved, and listed here");
    }));
}

export function practising(visit) {
  visit(
    "a collection opens as puzzles on a phone, and says what it cannot judge",
    async (user) => {
      const play = async (...points) => {
        for (const point of points.flatMap((point) => [point, point])) await user.tap(point);
      };
      await user.open();
      await user.openFile("book.json", COLLECTION);
      await user.sees("#feedback", "title page");
      await user.press("Next puzzle");
      await user.sees("#question", "Black to win by fours (VCF)");
      await user.sees("#panel", "<b>A book</b>");
      await user.lacks(".mark, #lines, #moves, #panel .comment");

      await play("c3");
      await user.sees("#feedback", "c3 loses: White wins in 2");
      await user.has(stones(3), ".ghost");
      await user.press("Try again", "Hint");
      await user.has(/h8/, ".allowed");
      await user.press("Hint");
      await user.has("h8", ".mark.hint");
      await play("h8");
      await user.sees("#feedback", "White answers i8");
      await play("h5");
      const block = /answers (h\d+)/.exec(await eventually(() => feedback(user), /answers h/))[1];
      await play(block === "h9" ? "h4" : "h9");
      await user.sees("#feedback", /Solved!.*come back later/);
      await user.sees("#panel .comment", "h8 is the key");

      await user.press("Next puzzle");
      await user.sees("#question", "Wuzi cannot judge this one");
      await user.sees("#feedback", "marking points");
      await user.press("Next puzzle");
      await user.sees("#feedback", "cannot be done as asked");
      await user.press("Next puzzle");
      await user.sees("#feedback", "It can be done in 2 moves");
      await play("e5");
      await user.sees("#feedback", "Right");
      await user.press("Show the answer");
      await user.has(stones(1), ".ghost");
      await user.press("Analyse it");
      await user.sees("#collection", "Game 5 of 5");
    },
    { ...PHONE, engine: true },
  );

  visit("a review makes puzzles of the game's missed wins, and they are kept", async (user) => {
    await user.open("#black=e8f8g8h7h6&white=d8k12l12m12&first=black&moves=a1j12");
    await user.review();
    await user.press("Make puzzles");
    await user.sees("#question", "Black to play and win");
    await user.type("ArrowLeft", "Control+z");
    await user.reload();
    await user.pick("Which puzzles", "own");
    await user.sees("#standing", "Grade 1 · 0 of 1 solved");
    await user.press("Review");
    await user.has(/a1j12$/);
    await user.sees("#graph circle");
  });

  visit("ten minutes later, a failure comes back between a file's puzzles", async (user) => {
    await user.open();
    await user.openFile("book.json", COLLECTION);
    await user.press("Next puzzle");
    await user.sees("#feedback", "can be done");
    const failed = await board(user);
    await user.press("Show the answer", "Next puzzle");
    await user.sees("#feedback", "marking points");
    await user.page.clock.setFixedTime(Date.now() + 11 * 60_000);
    await user.press("Next puzzle");
    await user.sees("#standing", "You missed this one before");
    await user.has(failed);
    await user.press("Skip");
    await user.sees("#panel", "Puzzle 4 of 5");
  });

  visit("progress of version 1 is read, and that of a later one is left alone", async (user) => {
    const position = {
      rule: "renju",
      size: [9, 9],
      black: "c5 d5 e5",
      white: "a1 a3",
      first: "black",
      moves: "",
    };
    const puzzle = { id: "1", position, task: null, grade: 2, hint: null, title: "" };
    const event = JSON.stringify({ was: "failed", id: "1", time: 1, puzzle });
    const store = (text) =>
      user.page.evaluate(async (text) => {
        const isStatic = document.documentElement.dataset.host === "static";
        const { BrowserStore } = await import("./store/browser.js");
        const store = isStatic
          ? new BrowserStore()
          : (await import("./store/server.js")).serverStore;
        const old = await store.read("puzzles");
        await store.remove("puzzles");
        await store.create("puzzles", new TextEncoder().encode(text));
        return new TextDecoder().decode(old);
      }, text);
    await user.open();
    await store(`{"wuzi_puzzles":1}\n{"damaged\n${event}\n`);
    await user.press("Puzzles");
    await user.has("c5d5e5a9a7");

    await store('{"wuzi_puzzles":2}\n');
    await user.reload();
    await user.sees(".notice", "saved by a newer Wuzi");
    await user.sees("#feedback", /can be done|threatens/);
    await user.press("Show the answer");
    await user.rest();
    assert.equal(await store(""), '{"wuzi_puzzles":2}\n');
  });
}
