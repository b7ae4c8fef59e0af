import assert from "node:assert/strict";
import { OPEN_THREE } from "../support.js";

const stones = (count) => new RegExp(`^([a-o]\\d+){${count}}$`);

export function playing(visit) {
  visit("a game has hints, take-backs, a resignation and a review", async (user) => {
    await user.open();
    await user.press("Play", "White");
    await user.pick("Level", "1");
    await user.press("Start the game");
    await user.has(stones(1));
    await user.sees("#turn", "Your move");
    await user.press("Hint");
    await user.click(await user.has(stones(1), ".mark.hint"));
    await user.has(stones(3));
    await user.page.reload();
    await user.sees("#turn", "Your move");
    await user.press("Take back");
    await user.has(stones(1));
    await user.press("Resign");
    await user.sees(".heading", "Wuzi level 1 1–0 You");
    await user.press("Review the game");
    await user.sees("#graph .black");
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

  visit("a Soosorv opening is played through", async (user) => {
    await user.open();
    await user.press("Play");
    await user.pick("Level", "1");
    await user.pick("Opening rule", "soosorv-8");
    await user.press("Second", "Start the game");
    await user.has(stones(3));
    await user.press("Swap to Black");
    await user.has(stones(4));
    await user.sees("#turn", /Fifth moves to be offered: \d/);
    await user.press("Take back", "Stay White");
    await user.sees("#turn", "Place stone 4 anywhere");
    await user.has(stones(3));
    await user.click("a2");
    await user.press("2");

    // The engine may take either colour.
    await user.sees("#turn", /Keep one|Offer fifth/);
    if ((await user.page.locator("#turn").innerText()).startsWith("Keep")) {
      const offers = (await user.has(/^([a-o]\d+){2,}$/, ".ghost")).match(/[a-o]\d+/g);
      await user.click(offers[0]);
    } else {
      await user.click("c1");
      await user.sees("#turn", "1 to go");
      await user.click("d1");
    }
    await user.sees("#turn", "Your move");
    assert.match(await user.points(".stone"), stones("5,6"));
    assert.match((await user.download("SGF")).toString(), /XO\[soosorv-8 hh .. .. stay an 2 /);
  });

  visit("an opening rule keeps a stone in its zone", async (user) => {
    await user.open();
    await user.press("Play");
    await user.pick("Opening rule", "taraguchi-10");
    await user.press("Start the game");
    await user.has("h8", ".allowed");
    await user.click("g7");
    await user.sees(".notice", "Place stone 1 on the centre");
    await user.has("");
  });
}
