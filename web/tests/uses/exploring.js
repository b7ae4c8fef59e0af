// The explorer, the preparation of openings, and the book that `wuzi web` keeps.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { newFolder, ROOT, startWuzi, WUZI } from "../support/hosts.js";
import { eventually, stones } from "../support/visitor.js";

/** The second game is the first in another order and orientation, until its fifth move. */
const GAMES =
  "(;PB[Ann Lee]PW[Bo]RE[B+R]EV[Open];B[hh];W[hg];B[ig];W[ii]C[<b>sharp</b>]LB[jf:A];B[jf])" +
  "(;PB[Bo]PW[Cy]RE[W+R];B[gg];W[gi];B[hh];W[hg];B[aa])" +
  "(;PB[Cy]PW[Ann Lee]RE[0];B[hh];W[gh];B[gi];W[ii];B[fj])";

const wuzi = (...args) => execFileSync(WUZI, args, { encoding: "utf8", stdio: "pipe" });
const show = (book, ...args) => JSON.parse(wuzi("book", "show", book, ...args, "--json"));
const texts = (user, selector) => async () =>
  (await user.page.locator(selector).allTextContents()).join();

/** With the board at h8 h9 i9 i7. */
async function exploreTheGames(user) {
  await eventually(texts(user, ".known .name"), "j10 A,o15");
  await eventually(texts(user, ".known .count"), "2,1");
  await user.page.getByRole("img", { name: "Black won 1, 1 drawn, White won 0" }).waitFor();
  await user.has("j10", ".label");
  await user.page.getByRole("searchbox", { name: "Player" }).fill("bo");
  await eventually(texts(user, ".known .count"), "1,1");
  await user.page.locator("#played button").filter({ hasText: "Bo 0–1 Cy" }).click();
  await user.sees(".heading", "Bo 0–1 Cy");
}

export function exploringAFile(visit) {
  visit("the explorer finds the open collection's games by position", async (user) => {
    await user.open();
    await user.openFile("games.sgf", GAMES);
    await user.press("Close", "Book", "Previous move");
    if (await user.button("This file").count()) await user.press("This file");
    await user.sees("#panel", "<b>sharp</b>");
    await exploreTheGames(user);
    await user.has("g9g7h8h9");
    await user.sees("#collection", "Game 2 of 3");
  });

  visit("an opening is prepared under its rule", async (user) => {
    await user.open("#rule=renju&moves=h8h9");
    await user.press("Book");
    await user.pick("Prepare for", "taraguchi-10");
    await user.sees("#panel", "Place 3 or 4 stones");
    await user.click("h10");
    await user.has(stones(25), ".mark");
    await user.sees("#prepared .choice", /Swap|Offer 10/);
    await user.page.locator("#prepared button").first().click();
    await user.has(stones(4));
    await user.has(stones(10), ".mark");

    await user.pick("Prepare for", "swap2");
    await user.open("#rule=standard&moves=h8a1i8");
    await user.press("Book");
    // The order of the two worse choices is an estimate.
    const choices = /^Take Black,(Add two stones,Take White|Take White,Add two stones)$/;
    await eventually(texts(user, "#prepared b"), choices);
  });
}

export function keepingABook(visit) {
  visit("a line without players or an end is added as moves, and not as a game", async (user) => {
    await user.open("#moves=h8h9i9");
    await user.press("Book", "Previous move", "Add to the book");
    await user.sees(".notice", "gained 0 games");
    await eventually(texts(user, ".known .name"), /^[gi]9$/);
  });

  visit("the explorer shows the book's games, results and labels", async (user, { book }) => {
    const games = join(newFolder(), "games.sgf");
    writeFileSync(games, GAMES);
    wuzi("book", "add", book, games, join(ROOT, "tests/cli/book/rapfi.db"));
    await user.open("#moves=h8h9i9i7");
    await user.press("Book");
    await exploreTheGames(user);
    await user.has("i9i7h8h9");
    await user.hasMainLine("i9i7h8h9o15");

    await user.open("#rule=renju&moves=h8h7g7");
    await user.press("Book");
    await user.has("o1", ".mark.blunder");
    await user.page.locator(".known").filter({ hasText: "loss* 19" }).click();
    await user.sees("#verdict", "Black wins in 19 (imported)");
    const comment = user.page.getByRole("textbox", { name: "The book's note" });
    await eventually(() => comment.inputValue(), "Far too slow");
  });

  visit("the page writes to a book while a command grows it", async (user, { book }) => {
    const args = ["book", "grow", book, "h8h9i9i7", "--threads", "1", "--nodes", "2000"];
    await user.open();
    await user.openFile("games.sgf", GAMES);
    await user.press("Close", "Book", "Previous move", "Add to the book");
    await user.sees(".notice", "3 games");
    const grower = spawn(WUZI, args, { stdio: "ignore" });
    try {
      await user.sees(".known .worth", /./);
      await user.page.getByRole("textbox", { name: "The book's note" }).fill("mine");
      await user.press("Label a point");
      await user.click("c3");
      await user.page.getByRole("textbox", { name: "Label of c3" }).fill("好");
      await user.type("Enter");
      await user.has(/c3/, ".label");
    } finally {
      grower.kill();
      await once(grower, "exit");
    }
    const { comment, labels, games } = show(book, "h8h9i9i7");
    assert.deepEqual([comment, labels, games], ["mine", { c3: "好", j10: "A" }, 3]);
  });

  visit(
    "yesterday's analysis shows at once in any orientation, and is deepened",
    async (user, host) => {
      const stored = () => show(host.book, "h8i9f6j7", "--rule", "renju");
      await user.open("#rule=renju&moves=h8i9f6j7");
      await eventually(() => stored().nodes > 200_000, true);
      await host.close();
      const { depth } = stored();

      const today = await startWuzi({ book: host.book });
      try {
        const [later, replies] = [await user.newTab(today.url), []];
        later.page.on("websocket", (socket) =>
          socket.on("framereceived", ({ payload }) => replies.push(JSON.parse(payload).progress)),
        );
        await later.open("#rule=renju&moves=j6g9h8f7");
        await later.has(stones(3), ".mark");
        const depths = () => replies.filter(Boolean).map((reply) => reply.depth);
        await eventually(() => depths().at(-1) > depth, true);
        assert.equal(depths()[0], depth);
        assert.equal(Math.min(...depths()), depth);
        await later.sees(".summary", /Depth \d+/);
        assert.ok(stored().depth > depth);
      } finally {
        await today.close();
      }
    },
    { engine: true },
  );

  visit(
    "a book that fails is reported, and the analysis goes on",
    async (user, { book }) => {
      writeFileSync(book, "This is no book, and it is long enough for anyone to see that.");
      await user.open("#moves=h8a1i8a3j8a5");
      await user.sees("#verdict", "Black wins in 2");
      await user.sees(".notice.error", "it is not a book");
    },
    { engine: true },
  );
}
