import assert from "node:assert/strict";
import { PHONE } from "../support/browsers.js";
import { MISSED_BLOCK } from "../support/visitor.js";

/** Runs in the page, and names each control that is too small, or in use and off the screen. */
function misfits() {
  const controls = [...document.querySelectorAll("button, select, textarea")];
  const isWrong = (control) => {
    const { width, height, bottom, right } = control.getBoundingClientRect();
    const isInUse = control.closest("header, #walk, #tabs, #panel") && !control.matches(".line");
    return (
      width < 43.9 ||
      height < 43.9 ||
      right > innerWidth ||
      (isInUse && bottom + scrollY > innerHeight)
    );
  };
  const names = controls.filter(isWrong).map((control) => control.ariaLabel ?? control.textContent);
  return document.documentElement.scrollWidth > 360 ? [...names, "the page"] : names;
}

export function comfort(visit) {
  visit(
    "a phone has the board and its controls on one screen, and confirms a tap",
    async (user) => {
      const fits = async () => {
        await user.rest();
        assert.deepEqual(await user.page.evaluate(misfits), []);
      };
      await user.open();
      await user.tap("h8");
      await user.sees("#situation", "Tap again");
      await user.tap("i9");
      await user.tap("i9");
      await user.has("i9");
      for (const name of [
        "Set up",
        "Cancel",
        "Restrict",
        "Done",
        "Tools",
        "Puzzles",
        "Solve",
        "Review",
        "Play",
      ]) {
        await user.press(name);
        await fits();
      }
      await user.pick("Opening rule", "swap2");
      await user.press("Second", "Start the game");
      await user.button("Add two stones").waitFor();
      await fits();
      await user.open(MISSED_BLOCK);
      await user.review();
      await user.press("The losing move");
      await fits();
      for (const name of ["Open", "Save", "Settings"]) {
        await user.press(name);
        await fits();
        await user.press("Close");
      }
    },
    PHONE,
  );

  visit(
    "Black's side of the gauge stands out in the dark",
    async (user) => {
      await user.open();
      const [black, card] = await user.page.evaluate(() => {
        const style = (selector) => getComputedStyle(document.querySelector(selector));
        const luminance = (colour) => (colour.match(/\d+/g)[1] / 255) ** 2.2 + 0.05;
        return [style(".gauge").fill, style("#side").backgroundColor].map(luminance);
      });
      assert.ok(black / card >= 3, `the contrast is ${black / card}`);
    },
    { colorScheme: "dark" },
  );

  visit(
    "the keys alone place a stone, each point is spoken, and the focus is kept",
    async (user) => {
      const focused = () =>
        user.page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.id);
      await user.open();
      await user.type(...Array(7).fill("Tab"), "Enter", "ArrowUp", "ArrowRight");
      await user.sees("#board .spoken", "i9, empty");
      await user.type("Space");
      await user.has("h8i9");
      await user.sees("#situation", "White i9. Black to move");

      await user.button("First move").press("Enter");
      await user.has("");
      assert.equal(await focused(), "First move");
      await user.press("Play");
      await user.button("Start the game").press("Enter");
      await user.sees("#turn");
      assert.equal(await focused(), "side");
    },
  );

  visit(
    "a Chinese browser gets Chinese, also in errors and losses, until English is chosen",
    async (user) => {
      await user.open("#moves=a1a1");
      await user.sees(".notice", /^无法打开链接：第 2 手：a1 已有棋子$/);
      await user.openFile("甲.sgf", "(;B[hh]C[好]");
      await user.sees(".notice.error", /^无法打开 甲\.sgf：[^A-Za-z]+$/);
      await user.openFile("乙.sgf", "(;B[hh]C[好])");
      await user.downloadBy("保存", "Piskvork");
      await user.sees(".notice", /^已保存，但这种格式无法保留：注释（1）$/);
      await user.press("设置");
      await user.pick("语言", "en");
      await user.reload();
      await user.sees("#situation", "White to move");
    },
    { locale: "zh-CN" },
  );
}
