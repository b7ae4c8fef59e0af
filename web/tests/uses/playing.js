import assert from "node:assert/strict";
import { LOST_GAME, OPEN_THREE, stones } from "../support/visitor.js";

async function startOpening(user, rule, seat) {
  await user.open();
  await user.press("Play");
  await user.pick("Level", "1");
  await user.pick("Opening rule", rule);
  await user.press(seat, "Start the game");
}

export function playing(visit) {
  visit("a game has hints and take-backs, and exploring it adds no moves to it", async (user) => {
    await user.open();
    await user.press("Play", "White");
    await user.startGame();
    await user.has(stones(1));
    await user.sees("#turn", "Your move");
    assert.ok(await user.page.getByRole("combobox", { name: "Board size" }).isDisabled());
    await user.press("Hint");
    await user.click(await user.has(stones(1), ".mark.hint"));
    await user.has(stones(3));
    await user.press("Take back");
    await user.has(stones(1));
    await user.click("a1");
    const played = await user.has(stones(3));

    await user.press("Resign");
    await user.sees("dialog", "Resign the game?");
    await user.press("Resign");
    await user.sees(".heading", "Wuzi level 1 1–0 You");
    await user.press("Analyse");
    await user.click("o15", "o14");
    await user.has(`${played}o15o14`);
    await user.hasMainLine(played);
    await user.press("Play", "Review the game");
    await user.button("Review again").waitFor();
    await user.hasMainLine(played);
    assert.equal((await user.sgf()).match(/XJ\[/g).length, 3);
  });

  visit("a game from a position is won, and a foul is refused", async (user) => {
    await user.open(`#rule=renju&black=c12d12e11e10&first=black&moves=${OPEN_THREE}`);
    await user.press("Play");
    await user.pick("Start from", "here");
    await user.press("Start the game");
    await user.sees("#turn", "Your move");
    await user.click("e12");
    await user.sees(".notice", "e12 is forbidden");
    await user.click("k8");
    const played = await user.has(/k8[a-o]\d+$/);
    await user.sees("#turn", "Your move");
    await user.click(played.endsWith("l8") ? "g8" : "l8");
    await user.sees("#turn", "You won!");
  });

  visit("a game does not start from a finished position", async (user) => {
    await user.open(`#moves=${LOST_GAME}&at=8`);
    await user.press("Play");
    await user.pick("Start from", "here");
    await user.press("Last move", "Start the game");
    await user.sees("#turn", "Your move");
    await user.has("");
  });

  visit("a Soosorv opening is played through, and each step is told", async (user) => {
    await startOpening(user, "soosorv-8", "Second");
    await user.has(stones(3));
    await user.sees("#story", /Wuzi placed h8 \w+ \w+\. The next stone is white\./);
    await user.press("Swap to Black");
    await user.has(stones(4));
    await user.sees("#story", /Wuzi called for \d fifth move/);
    await user.press("Take back", "Stay White");
    await user.sees("#turn", "Place stone 4, a white one, anywhere");
    await user.sees("#story", "Wuzi may then swap colours");
    await user.has(stones(3));
    await user.click("a2");
    await user.press("2");

    // The engine may take either colour.
    await user.sees("#turn", /Keep one|Offer fifth/);
    if ((await user.page.locator("#turn").innerText()).startsWith("Keep")) {
      await user.sees("#story", "Wuzi stayed Black. Wuzi offered");
      const offers = (await user.has(stones("2,"), ".ghost")).match(/[a-o]\d+/g);
      await user.click(offers[0]);
    } else {
      await user.sees("#story", "Wuzi swapped, and is White.");
      await user.click("c1");
      await user.sees("#turn", "1 to go");
      await user.click("d1");
    }
    await user.sees("#turn", "Your move");
    assert.match(await user.points(".stone"), stones("5,6"));
    assert.match(await user.sgf(), /XO\[soosorv-8 hh .. .. stay an 2 /);
  });

  visit("the second click of a double one presses no other button", async (user) => {
    await startOpening(user, "rif", "Second");
    await user.button("Stay White").dispatchEvent("click", { detail: 1 });
    await user.sees("#turn", "Place stone 4");
    await user.button("Resign").dispatchEvent("click", { detail: 2 });
    await user.lacks("dialog[open]");
    await user.sees("#turn", "Place stone 4");
  });

  visit("an opening rule keeps a stone in its zone", async (user) => {
    await startOpening(user, "taraguchi-10", "First");
    await user.has("h8", ".allowed");
    await user.click("g7");
    await user.sees(".notice", "Place stone 1, a black one, on the centre");
    await user.has("");
  });
}
