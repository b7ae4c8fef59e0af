import { DOUBLE_THREE, MISSED_BLOCK, stones } from "../support/visitor.js";

/** What every browser must do on both hosts. */
export async function mainPath(user) {
  await user.open();
  await user.click("h8", "i9");
  await user.sees("#verdict", /(Black|White) \d+%|Even/);
  await user.page.getByRole("switch").click();
  await user.comment("a start");
  await user.type("ArrowLeft");
  await user.click("g7");
  await user.press("Delete from this move on", "Undo");
  await user.sees(".variation", "g7");
  await user.reload();
  await user.sees(".comment", "a start");

  await user.hand("drop", { name: "game.sgf", text: "(;PB[Ann]PW[Bo];B[hh];W[ig])" });
  await user.sees(".heading", "Ann – Bo");
  await user.hand("paste", { text: MISSED_BLOCK });
  await user.has(/a5l8$/);
  await user.review();
  await user.sees(".verdict", "The losing move");

  await user.hand("paste", { text: DOUBLE_THREE });
  await user.has(/o15$/);
  await user.press("Solve", "Find a VCT");
  await user.sees("#answer", "Black wins in 3");

  await user.startGame();
  await user.sees("#turn", "Your move");
  await user.click("h8");
  await user.has(stones(2));
  await user.press("Open", /^h8 i9/);
  await user.sees(".comment", "a start");
}
