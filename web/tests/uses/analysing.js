import assert from "node:assert/strict";
import { eventually, OPEN_THREE, stones } from "../support/visitor.js";

const ENGINE = { engine: true };
const MARKS = "(;TR[aa]SQ[bb]CR[cc]MA[dd]LB[hh:F](;B[hh])(;B[ii]HO[1])(;B[jj]))";

export function analysing(visit) {
  visit(
    "the first move is restricted, and the book does not take that for the position's worth",
    async (user) => {
      const firstMoves = async () =>
        (await user.page.locator("#lines b").allTextContents()).sort().join();
      await user.open("#moves=h8a1i8a3j8a5");
      await user.sees("#verdict", "Black wins in 2");
      await user.press("Restrict");
      await user.click("g8");
      await user.has("k8", ".mark.best");
      await user.press("Only");
      await user.click("g8", "o1", "o3");
      await eventually(firstMoves, "o1,o3");
      await user.sees("#verdict", "Restricted:");
      await user.press("Clear", "Done");
      await user.sees("#verdict", /^Black wins in 2/);
    },
    { engine: true },
  );

  visit(
    "analysis says whose chances it shows, and keeps its lines when stopped",
    async (user) => {
      await user.open("#moves=h8");
      await user.has(stones(3), ".mark");
      await user.page.getByRole("switch").click();
      await user.rest();
      const [verdict, row] = await user.page.locator("#verdict, .rate").allTextContents();
      assert.match(verdict, /^Black \d+%$/);
      assert.equal(row, verdict);
      await user.sees(".mark.best", `${100 - /\d+/.exec(verdict)}%`);
      await user.sees("#whose", "White's chances");
      const offsets = (point) =>
        [point.charCodeAt(0) - 104, point.slice(1) - 8].map(Math.abs).sort().join();
      const kinds = (await user.points(".mark")).match(/[a-o]\d+/g).map(offsets);
      assert.equal(new Set(kinds).size, 3, "no two moves are mirror images");

      await user.page.locator("button.line").first().hover();
      await user.has(stones("1,"), ".ghost");
      await user.press("What the signs mean");
      await user.sees("dialog dd", "makes five with its third move");
    },
    ENGINE,
  );

  visit(
    "a win, the threat, fouls and the opening's name are shown",
    async (user) => {
      await user.open(`#moves=${OPEN_THREE}`);
      await user.sees("#verdict", "Black wins in 2");
      await user.sees(".mark.best", "win2");
      await user.type("b");
      await user.has(/a5(g8|k8)$/);

      await user.open("#moves=h8g8i8a1j8a3k8");
      await user.press("Show threat");
      await user.has(/^l8/, ".mark.threat");
      await user.sees("#verdict", "Black wins in 1");
      await user.page.getByRole("switch").click();

      await user.open("#rule=renju&moves=f8a1g8a3h7a5h6");
      await user.has("h8", ".foul");
      await user.pick("Rule", "freestyle");
      await user.has("", ".foul");
      await user.open("#rule=renju&moves=h8h9i9");
      await user.sees("#situation", "D4 Kagetsu");
    },
    ENGINE,
  );

  visit("the author's marks are drawn, and Wuzi adds no letters and covers none", async (user) => {
    await user.open();
    await user.openFile("marks.sgf", MARKS);
    await user.type("Home");
    await user.has("a15b14c13d12", ".shape");
    await user.has("h8", ".label");
    await user.has("i7j6", ".branch");
    await user.has("i7", ".ring");

    await user.openFile("four.sgf", "(;AB[hh][ih][jh][kh]AW[gh]PL[B]LB[lh:A])");
    await user.page.getByRole("switch").click();
    await user.has("l8", ".mark.best");
    const [x, y] = await user.place("l8");
    const tile = await user.page.locator(".mark.best rect").boundingBox();
    assert.ok(tile.x > x && tile.y + tile.height < y, "the tile stands in the corner");
  });

  visit(
    "the list has the main line as its trunk, with variations, comments and names",
    async (user) => {
      await user.open();
      const tree = "(;GN[Final];B[hh](;W[ig]C[solid];B[jh])(;W[hg]N[Direct](;B[aa])(;B[bb])))";
      await user.openFile("tree.sgf", tree);
      await user.sees(".heading", "Final");
      await user.press(/3 b14/);
      await user.has("h8h9b14");
      await user.hasMainLine("h8i9j8");
      await user.sees(".trunk .comment", "solid");
      await user.sees(".depth-1 .name", "Direct");
      await user.sees(".depth-2", "b14");

      await user.type("ArrowUp");
      await user.has("h8h9a15");
      await user.page.mouse.move(...(await user.place("a1")));
      await user.page.mouse.wheel(0, -100);
      await user.has("h8h9");
      await user.press("First move", "Last move");
      await user.has("h8i9j8");
    },
  );

  visit(
    "the size and the rows can be chosen, and then the keys and pasting still work",
    async (user) => {
      await user.open();
      const list = user.page.getByRole("combobox", { name: "Board size" });
      await list.selectOption("20×20");
      await user.hasLink(/size=20/);
      await user.click("t20", "s19");
      await list.focus();
      await user.type("ArrowDown", "ArrowLeft", "9");
      await user.hasLink("#rule=freestyle&size=20&moves=t20s19&at=1");
      await user.press("Settings");
      await user.pick("Count rows", "top");
      await user.press("Close");
      await user.hasMainLine("t1s2");

      await list.focus();
      await user.hand("paste", { text: "h8 a1" });
      await user.hasLink("#rule=freestyle&size=15&moves=h8a15");
    },
  );
}
