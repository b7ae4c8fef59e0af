import assert from "node:assert/strict";
import { OPEN_THREE } from "../support.js";

export function analysing(visit) {
  visit("analysis shows the best moves, a line and a forced win", async (user) => {
    await user.open();
    await user.click("h8", "i9");
    await user.has("h8i9");
    await user.has(/^([a-o]\d+){3}$/, ".mark");
    await user.sees("#verdict", /(Black|White) \d+%/);
    await user.page.locator("button.line").first().hover();
    await user.has(/^([a-o]\d+)+$/, ".ghost");

    await user.open(`#moves=${OPEN_THREE}`);
    await user.sees("#verdict", "Black wins in 2");
    await user.page.keyboard.press("b");
    await user.has(/a5(g8|k8)$/);
  });

  visit("fouls, the threat and the opening's name are shown", async (user) => {
    await user.open("#rule=renju&moves=f8a1g8a3h7a5h6");
    await user.has("h8", ".foul");
    await user.pick("Rule", "freestyle");
    await user.has("", ".foul");

    await user.open("#moves=h8g8i8a1j8a3k8");
    await user.press("Show threat");
    await user.has(/^l8/, ".mark.threat");
    await user.sees("#verdict", "Black wins in 1");

    await user.open("#rule=renju&moves=h8h9i9");
    await user.sees("#situation", "D4 Kagetsu");
  });

  visit("a tree is walked by keys, buttons and the wheel, and survives a reload", async (user) => {
    const { page } = user;
    await user.open("#moves=h8i9j8");
    await page.keyboard.press("ArrowLeft");
    await user.click("g7");
    await user.has("h8i9g7");
    await page.getByRole("textbox", { name: "Comment" }).fill("a quiet try");
    await page.reload();
    await user.has("h8i9g7");
    assert.equal(await page.getByRole("textbox").inputValue(), "a quiet try");

    await page.keyboard.press("ArrowUp");
    await user.has("h8i9j8");
    await page.mouse.move(...(await user.place("a1")));
    await page.mouse.wheel(0, -100);
    await user.has("h8i9");
    await user.press(/3 g7/, "Make this the main line", "First move", "Last move");
    await user.has("h8i9g7");
    await user.press("Delete from this move on", "Next move");
    await user.has("h8i9j8");
    await page.goBack();
    await user.has("h8i9g7");
    assert.equal(await page.getByRole("textbox").inputValue(), "a quiet try");
  });

  visit("a diagram is set up with white to move", async (user) => {
    await user.open();
    await user.press("Set up");
    await user.page.getByRole("group", { name: "Stone to place" }).getByText("White").click();
    await user.click("c3", "d3", "o15", "e3", "f3", "o15");
    await user.page.getByRole("group", { name: "Side to move" }).getByText("White").click();
    await user.press("Done");
    await user.sees("#verdict", "White wins in 1");
    await user.hasLink("#rule=freestyle&size=15&white=c3d3e3f3&first=white");
    await user.click("g3");
    await user.sees("#situation", "White wins");
  });

  visit("the size and the rows can be chosen", async (user) => {
    await user.open();
    await user.pick("Board size", "20×20");
    await user.click("t20");
    await user.sees("#moves", "t20");
    await user.press("Settings");
    await user.pick("Count rows", "top");
    await user.press("Close");
    await user.sees("#moves", /t1$/);
    await user.hasLink("#rule=freestyle&size=20&moves=t20");
  });
}
