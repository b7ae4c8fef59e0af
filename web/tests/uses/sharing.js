import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { newFolder, ROOT, startWuzi } from "../support/hosts.js";
import { stones } from "../support/visitor.js";

const TREE = "(;GM[4]SZ[15]RU[renju]PB[Ann]PW[Bo];B[hh]C[first](;W[ig];B[jh])(;W[hg]))";
/** 黑勝 in Big5. */
const BIG5 = Buffer.from([0xb6, 0xc2, 0xb3, 0xd3]);
const UNDECLARED = Buffer.concat([Buffer.from("(;B[hh]C["), BIG5, Buffer.from("])")]);

export function sharing(visit) {
  visit("a collection has previous and next, pages, and outlives a reload", async (user) => {
    const games = Array.from(
      { length: 230 },
      (_, index) => `(;GN[No ${index + 1}]PB[P${index}];B[hh])`,
    );
    await user.open();
    await user.openFile("games.sgf", games.join(""));
    await user.sees("dialog", "1–50 of 230");
    await user.press("Close");
    await user.click("i9");
    await user.has("h8i9");
    await user.press("Game 1 of 230");
    for (const first of [51, 101, 151, 201]) {
      await user.press("Next page");
      await user.sees("dialog", `${first}–`);
    }
    await user.press(/^#229 No 229/, "Next game");
    await user.sees(".heading", "No 230");
    await user.reload();
    await user.press("Previous game", "Game 229 of 230");
    await user.sees('#games [aria-current="true"]', "No 229");
    await user.page.getByRole("searchbox").fill("p77");
    await user.sees("dialog", "1–1 of 1");
  });

  visit("what is saved opens again", async (user) => {
    await user.open();
    await user.hand("drop", { name: "game.sgf", text: TREE });
    await user.has("h8i9j8");
    const saved = {
      "a.sgf": await user.download("SGF"),
      "a.psq": await user.download("Piskvork"),
      "a.lib": await user.download("RenLib"),
    };
    assert.match(saved["a.sgf"].toString(), /PB\[Ann\].*C\[first\].*W\[hg\]/s);
    const picture = await user.downloadBy("Save", "Picture", "PNG");
    assert.equal(picture.toString("latin1", 1, 4), "PNG");
    assert.ok(picture.length > 50_000, "a blank picture is far smaller");

    for (const [name, bytes] of Object.entries(saved)) {
      await user.press("New");
      await user.openFile(name, bytes);
      await user.hasMainLine("h8i9j8");
    }
  });

  visit("Piskvork gets the line on the board, and not a move that was taken back", async (user) => {
    await user.open();
    await user.click("h8", "i9", "a1");
    await user.type("ArrowLeft");
    await user.click("j8", "g8");
    const moves = (await user.download("Piskvork")).toString().match(/^\d+,\d+(?=,\d)/gm);
    assert.deepEqual(moves, ["8,8", "9,7", "10,8", "7,8"]);
    await user.sees(".notice", "variations (1)");
  });

  visit("another character set is asked for, shown and written", async (user) => {
    await user.open();
    await user.openFile("old.sgf", UNDECLARED);
    await user.pick("Character set", "big5");
    await user.sees("#sample", "黑勝");
    await user.press("Open with this set");
    await user.hasComment("黑勝");
    await user.reload();
    assert.match(await user.sgf(), /C\[黑勝\]/);
    assert.ok((await user.download("RenLib")).includes(BIG5));
    await user.press("Save");
    await user.pick("RenLib's character set", "utf-8");
    assert.ok((await user.downloadBy("RenLib")).includes("黑勝"));

    await user.hand("paste", { text: "(;CA[GB2312];B[aa]C[白负])" });
    await user.hasComment("白负");
  });

  visit(
    "copying says what stays behind",
    async (user) => {
      const copied = () => user.page.evaluate(() => navigator.clipboard.readText());
      await user.open("#rule=renju&rows=top&moves=h8i7j8&at=2");
      await user.press("Save", "Copy the moves");
      await user.sees(".notice", /^Copied\.$/);
      assert.equal(await copied(), "h8i9");
      await user.comment("mine");
      await user.press("Save", "Copy the link");
      await user.sees(".notice", "comments");
      assert.equal(await copied(), `${user.url}#rule=renju&size=15&moves=h8i9j8&at=2`);

      await user.open("#black=a1&moves=b2");
      await user.press("Save", "Copy the moves");
      await user.sees(".notice", "its link was copied instead");
      assert.match(await copied(), /black=a1&first=white&moves=b2$/);
    },
    { permissions: ["clipboard-read", "clipboard-write"] },
  );

  visit("wuzi web takes a file, moves, a link, a rule and a character set", async (user) => {
    const file = join(newFolder(), "old.sgf");
    writeFileSync(file, UNDECLARED);
    const cases = [
      [[join(ROOT, "tests/cli/records/yixin.sav")], () => user.has(stones(9))],
      [["h8i9", "--rule", "renju"], () => user.hasLink("#rule=renju&size=15&moves=h8i9")],
      [["https://example.test/#size=9&moves=e5f6&at=1"], () => user.hasLink(/9&moves=e5f6&at=1$/)],
      [["--rule", "caro"], () => user.hasLink("#rule=caro&size=15")],
      [[file, "--encoding", "big5"], () => user.hasComment("黑勝")],
      [[file], () => user.sees("dialog", "Which character set?")],
    ];
    for (const [args, check] of cases) {
      const host = await startWuzi({ args });
      try {
        await user.page.goto(host.url + host.link);
        await check();
      } finally {
        await host.close();
      }
    }
  });
}
