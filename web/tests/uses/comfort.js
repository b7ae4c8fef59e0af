import assert from "node:assert/strict";
import { PHONE } from "../support.js";

export function comfort(visit) {
  visit(
    "a phone fits every screen, and confirms a tap",
    async (user) => {
      await user.open();
      await user.tap("h8");
      await user.sees("#situation", "Tap again");
      await user.tap("i9");
      await user.tap("i9");
      await user.has("i9");
      for (const name of ["Play", "Review", "Solve", "Analyse", "Settings"]) {
        await user.press(name);
        await user.sees('[aria-pressed="true"], dialog h2', name);
        assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), 360);
      }
    },
    PHONE,
  );

  visit("the keys alone place a stone, and each point is spoken", async (user) => {
    const { keyboard } = user.page;
    await user.open();
    for (let presses = 0; presses < 7; presses += 1) await keyboard.press("Tab");
    for (const key of ["Enter", "ArrowUp", "ArrowRight"]) await keyboard.press(key);
    await user.sees("#board .spoken", "i9, empty");
    await keyboard.press("Space");
    await user.has("h8i9");
    await user.sees("#situation", "White i9. Black to move");
  });

  visit(
    "a Chinese browser gets Chinese, until English is chosen",
    async (user) => {
      await user.open();
      await user.sees("#situation", "轮到黑方");
      await user.press("设置");
      await user.pick("语言", "en");
      await user.page.reload();
      await user.sees("#situation", "Black to move");
    },
    { locale: "zh-CN" },
  );
}
