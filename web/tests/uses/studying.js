import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { newFolder, WUZI } from "../support/hosts.js";
import { DOUBLE_THREE, LOST_GAME, MISSED_BLOCK } from "../support/visitor.js";

/** While `gate.isShut`, the replies to these requests wait, all but the first `passed`. */
async function holdReplies(page, type, passed = 0) {
  const [gate, held] = [{ isShut: true }, []];
  gate.open = () => {
    gate.isShut = false;
    for (const send of held.splice(0)) send();
  };
  await page.routeWebSocket(/engine/, (socket) => {
    const server = socket.connectToServer();
    let left = Infinity;
    socket.onMessage((request) => {
      if (request === "stop") gate.open();
      left = request.includes(`"type":"${type}"`) ? passed : Infinity;
      server.send(request);
    });
    server.onMessage((reply) => {
      if (gate.isShut && left-- <= 0) held.push(() => socket.send(reply));
      else socket.send(reply);
    });
  });
  return gate;
}

export function studying(visit) {
  visit(
    "a review finds the losing move, names a better one, and has it tried again",
    async (user) => {
      await user.open(MISSED_BLOCK);
      await user.review();
      await user.press(/1 a5/);
      await user.sees("#judgement", "The losing move");
      await user.button("Proof: l8").waitFor();
      await user.press("Show the better move");
      await user.sees("#judgement", "Better is l8: White wins in 2.");
      await user.has("l8", ".mark.hint");
      await user.press("Back to the game");
      await user.has(/a5$/);

      await user.press("Try again");
      await user.has(/l11$/);
      await user.page.locator(".verdict").waitFor({ state: "hidden" });
      await user.click("o15");
      await user.sees("#judgement", "There is better");
      await user.press("Try again");
      await user.sees("#judgement", "Find a better move");
      await user.click("l8");
      await user.sees("#judgement", "A good move");

      const saved = await user.sgf();
      await user.press("New");
      await user.openFile("reviewed.sgf", saved);
      await user.press("Review");
      await user.sees("#graph circle");
    },
  );

  visit("a file from wuzi review --out shows its marks and its graph", async (user) => {
    const file = join(newFolder(), "game.sgf");
    execFileSync(WUZI, ["review", LOST_GAME, "--nodes", "3000", "--out", file], { stdio: "pipe" });
    await user.open();
    await user.openFile("game.sgf", readFileSync(file));
    await user.press("Review");
    await user.sees("#graph .black");
    await user.sees(".trunk .move", "a5??");
  });

  visit("in a resigned game, the proof and the board add only variations", async (user) => {
    await user.open();
    await user.openFile("a.sgf", "(;RE[B+R];B[hh];W[hg];B[ih];W[ig];B[jh];W[ak])");
    await user.review();
    await user.press(/^Proof:/);
    await user.has(/a5[a-o]8$/);
    await user.press(/^6 a5\s*\?\?/);
    await user.click("o1");
    await user.has(/a5o1$/);
    await user.hasMainLine("h8h9i8i9j8a5");
  });

  visit("a stopped review says how far it got, and does not wipe a finished one", async (user) => {
    const gate = await holdReplies(user.page, "judge", 1);
    await user.open(MISSED_BLOCK);
    await user.press("Review", "Review the game");
    await user.sees("#tally", "1 of 2");
    await user.press("Stop");
    await user.sees("#tally", "Only 1 of 2 moves are judged");
    await user.press("Review again");
    await user.sees("#tally", /^Mistakes: 0 by Black, 1 by White/);
    const whole = await user.sgf();

    gate.isShut = true;
    await user.press("Review again");
    await user.sees("#tally", "1 of 2");
    await user.press("Stop");
    await user.sees("#tally", /^Mistakes: 0 by Black, 1 by White/);
    assert.equal(await user.sgf(), whole);
  });

  visit("a review never lands on another game", async (user) => {
    const gate = await holdReplies(user.page, "judge");
    await user.open(MISSED_BLOCK);
    await user.press("Review", "Review the game");
    await user.button("Stop").waitFor();
    await user.hand("drop", { name: "b.txt", text: "a5 l8" });
    await user.has("a5l8");
    gate.open();
    await user.button("Review the game").waitFor();
    assert.doesNotMatch(await user.sgf(), /XJ/);
  });

  visit(
    "a VCT outlives a change of settings, and is played out against any defence",
    async (user) => {
      const gate = await holdReplies(user.page, "solve");
      await user.open(DOUBLE_THREE);
      await user.press("Solve", "Find a VCF", "Settings");
      await user.pick("Theme", "dark");
      await user.press("Close");
      await user.sees("#panel", "Solving…");
      gate.open();
      await user.sees("#answer", "Black has no VCF");
      await user.press("Find a VCT");
      await user.sees("#answer", "VCT: Black wins in 3");
      await user.press("Step forward");
      await user.has(/o15h8$/);
      await user.sees("#panel", "Try any defence");
      await user.click("o1");
      await user.has(/h8o1[a-o]\d+$/);
      await user.sees("#situation", "White to move");
      await user.click("o3");
      await user.sees("#situation", "Black wins");
    },
  );

  visit(
    "Solve and Analyse count a win by a foul alike, and the foul is no defence",
    async (user) => {
      await user.open("#rule=renju&black=h8f6f7h7g2&white=g6g5g4&first=white");
      await user.sees("#verdict", "White wins in 2");
      await user.press("Solve", "Find a VCF");
      await user.sees("#answer", "White wins in 2");
      await user.sees("#panel", /cannot block at \w+, which is forbidden/);
      await user.press("Step forward");
      await user.sees("#answer", "White wins in 1");
      await user.lacks(".mark");
      await user.sees(".foul");
    },
    { engine: true },
  );
}
