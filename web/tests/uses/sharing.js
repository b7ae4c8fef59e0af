import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT, startWuzi, Visitor } from "../support.js";

const TREE = "(;GM[4]SZ[15]RU[renju]PB[Ann]PW[Bo];B[hh]C[first](;W[ig];B[jh])(;W[hg]))";

/** Sends the page an event that carries a file or a text. */
function hand(page, type, { name, text }) {
  const send = ([type, name, text]) => {
    const data = new DataTransfer();
    if (name) data.items.add(new File([text], name));
    else data.setData("text", text);
    const init = { bubbles: true, dataTransfer: data, clipboardData: data };
    document.body.dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, init));
  };
  return page.evaluate(send, [type, name, text]);
}

export function sharing(visit) {
  visit("a record is dropped, pasted or chosen from a collection", async (user) => {
    await user.open();
    await hand(user.page, "drop", { name: "game.sgf", text: TREE });
    await user.has("h8i9j8");
    await user.sees(".heading", "Ann – Bo");
    await hand(user.page, "paste", { text: "a1 b2 c3" });
    await user.has("a1b2c3");
    await hand(user.page, "paste", { text: `${user.url}#moves=d4` });
    await user.has("d4");

    await user.openFile("games.sgf", `${TREE}(;PB[Cy]PW[Di];B[aa])`);
    await user.page.getByRole("searchbox").fill("di");
    await user.sees("dialog", "1 of 2");
    await user.press(/Cy – Di/);
    await user.has("a15");
  });

  visit("what is saved opens again", async (user) => {
    await user.open();
    await user.openFile("game.sgf", TREE);
    await user.has("h8i9j8");
    const saved = {
      "a.sgf": await user.download("SGF"),
      "a.psq": await user.download("Piskvork"),
      "a.lib": await user.download("RenLib"),
    };
    assert.match(saved["a.sgf"].toString(), /PB\[Ann\].*C\[first\].*W\[hg\]/s);
    const picture = await user.download("Picture");
    assert.equal(picture.toString("latin1", 1, 4), "PNG");
    assert.ok(picture.length > 50_000, "a blank picture is far smaller");

    for (const [name, bytes] of Object.entries(saved)) {
      await user.press("New");
      await user.openFile(name, bytes);
      await user.sees("#moves", "j8");
      await user.page.locator("dialog").waitFor({ state: "hidden" });
      await user.page.keyboard.press("End");
      await user.has("h8i9j8");
    }
  });

  visit("the address holds the position, and Back undoes a move or a new board", async (user) => {
    await user.open("#rule=renju&rows=top&moves=h8i7j8&at=2");
    await user.has("h8i9");
    await user.hasLink("#rule=renju&size=15&moves=h8i9j8&at=2");
    await user.click("g7");
    await user.hasLink("#rule=renju&size=15&moves=h8i9g7");
    await user.press("New");
    await user.has("");
    await user.page.goBack();
    await user.has("h8i9g7");
    await user.page.goBack();
    await user.has("h8i9");
    await user.sees(".fork", "g7");
  });

  visit("wuzi web opens the file that it is given", async ({ page }) => {
    const host = await startWuzi(join(ROOT, "tests/cli/records/yixin.sav"));
    try {
      const user = new Visitor(page, host.url);
      await user.open();
      await user.has(/^([a-o]\d+){9}$/);
    } finally {
      host.close();
    }
  });
}
