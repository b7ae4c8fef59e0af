import assert from "node:assert/strict";
import { stones } from "../support/visitor.js";

/** Too large to be listed whole. */
const LIBRARY = `(;RU[renju];B[hh](;W[ig];B[jh]C[deep])${"(;W[aa];B[bb])".repeat(400)})`;

export function undoing(visit) {
  visit(
    "a move, a promotion, a deletion, a rule, a size and a new board are undone",
    async (user) => {
      await user.open("#moves=h8i9j8&at=2");
      await user.click("g7");
      await user.comment("mine");
      await user.press("Make this the main line", "Delete from this move on");
      await user.pick("Rule", "renju");
      await user.hasLink("#rule=renju&size=15&moves=h8i9j8&at=2");
      await user.pick("Board size", "9×9");
      await user.hasLink("#rule=renju&size=9");
      await user.click("e5");
      await user.press("New");
      await user.hasLink("#rule=renju&size=9");
      await user.reload();

      const links = [
        "renju&size=9&moves=e5",
        "renju&size=9",
        "renju&size=15&moves=h8i9j8&at=2",
        "freestyle&size=15&moves=h8i9j8&at=2",
        "freestyle&size=15&moves=h8i9g7",
      ];
      for (const link of links) {
        await user.type("Control+z");
        await user.hasLink(`#rule=${link}`);
      }
      await user.hasComment("mine");
      await user.hasMainLine("h8i9g7");
      await user.press("Undo");
      await user.hasMainLine("h8i9j8");
      await user.press("Undo", "Undo");
      await user.lacks(".variation");
      await user.type(...Array(7).fill("Control+Shift+Z"));
      await user.hasLink("#rule=renju&size=9&moves=e5");
    },
  );

  visit(
    "a deletion in a large tree is undone, and Back only goes between studies",
    async (user) => {
      await user.open("#moves=a1");
      await user.openFile("big.sgf", LIBRARY);
      await user.sees(".fold", "400 more variations");
      await user.type("ArrowLeft");
      await user.rest();
      assert.equal(await user.page.locator(".variation").count(), 1, "the branches share a row");
      await user.sees(".variation .move", "a15…");
      await user.type("Delete");
      await user.hasMainLine("h8a15b14");
      await user.page.goBack();
      await user.has("a1");
      await user.page.goForward();
      await user.hasMainLine("h8a15b14");
      await user.press("Undo");
      await user.sees(".comment", "deep");
    },
  );

  visit(
    "a diagram outlives a rule, a size, Solve and a reload, and is what Save writes",
    async (user) => {
      await user.open("#moves=h8");
      await user.press("Set up");
      await user.choose("Stone to place", "White");
      await user.click("h8", "c3", "d3", "e3", "f3", "o15");
      await user.choose("Side to move", "Black");
      await user.pick("Rule", "standard");
      await user.press("Settings");
      await user.pick("Move numbers", "off");
      await user.press("Close");
      await user.pick("Board size", "13×13");
      const link = "#rule=standard&size=13&white=c3d3e3f3&first=black";
      await user.hasLink(link);
      await user.reload();
      await user.sees("#situation", "Set up");
      assert.match(await user.sgf(), /AW\[ck\]\[dk\]\[ek\]\[fk\]PL\[B\]/);
      await user.choose("Side to move", "White");
      await user.press("Solve", "Find a VCF");
      await user.sees("#answer", "White wins in 1");

      await user.press("Analyse", "Set up", "Clear");
      await user.has("");
      await user.press("Cancel");
      await user.has("c3d3e3f3");
    },
  );

  visit("an undo in a game takes back the move and Wuzi's answer", async (user) => {
    await user.open();
    await user.startGame();
    await user.click("h8");
    const played = await user.has(stones(2));
    await user.press("Undo");
    await user.has("");
    await user.sees("#turn", "Your move");
    await user.press("Redo");
    await user.has(played);
  });
}
