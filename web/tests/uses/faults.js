import assert from "node:assert/strict";
import { OPEN_THREE, Visitor } from "../support.js";

export function faults(visit) {
  visit("a bad file or link names its cause, and leaves the board", async (user) => {
    await user.open("#moves=h8");
    const links = {
      "#moves=a1a1": "move 2: a1 is occupied",
      "#rule=chess": "freestyle",
      "#size=big": "a size is a number",
      "#moves=a1&at=7": "at=7",
      "#file=other.sgf": "given no file",
    };
    for (const [link, cause] of Object.entries(links)) {
      await user.open(link);
      await user.sees(".notice.error", cause);
      await user.hasLink("#rule=freestyle&size=15&moves=h8");
    }
    await user.openFile("twice.sgf", "(;B[hh];W[hh])");
    await user.sees("dialog .notice.error", /twice\.sgf.*h8 is occupied/);
    await user.has("h8");
  });

  visit("markup in a record stays text", async (user) => {
    const markup = "<u id=planted>x</u>";
    await user.open();
    await user.openFile("a.sgf", `(;PB[${markup}];B[hh]C[${markup}]LB[aa:${markup}])`);
    await user.sees(".heading", markup);
    await user.sees("#board .label", markup);
    assert.equal(await user.page.getByRole("textbox", { name: "Comment" }).inputValue(), markup);
    assert.equal(await user.page.locator("#planted").count(), 0);
  });

  visit("a late answer is dropped, and a dead engine is replaced", async (user) => {
    const sockets = [];
    const held = [];
    let isHolding = true;
    await user.page.routeWebSocket(/engine/, (socket) => {
      sockets.push(socket);
      socket.connectToServer().onMessage((reply) => {
        if (isHolding && reply.includes('"depth"')) held.push(() => socket.send(reply));
        else socket.send(reply);
        if (reply.startsWith('{"result":{"depth"')) answered();
      });
    });
    let answered;
    const answer = new Promise((resolve) => {
      answered = resolve;
    });
    await user.open("#moves=h8g8i8a1j8a3k8a5");
    await answer;
    await user.page.keyboard.press("Home");
    await user.has("");
    const firstVerdict = user.page.waitForFunction(() => {
      const text = document.getElementById("verdict").textContent;
      return text !== "…" && text;
    });
    for (const send of held.splice(0)) send();
    // The old answer must have had its chance to be drawn.
    while (held.length === 0) await user.page.evaluate(() => new Promise(requestAnimationFrame));
    isHolding = false;
    for (const send of held.splice(0)) send();
    assert.match(await (await firstVerdict).jsonValue(), /%$/);

    for (const socket of sockets.splice(0)) await socket.close();
    await user.sees(".notice.error", "The engine stopped");
    await user.page.keyboard.press("End");
    await user.sees("#verdict", "Black wins in 1");
  });

  visit("two tabs keep their own work", async (user) => {
    const other = new Visitor(await user.page.context().newPage(), user.url);
    await user.open(`#moves=${OPEN_THREE}`);
    await other.open("#moves=b2");
    await other.click("c3");
    await other.sees("#verdict", "%");
    await user.page.reload();
    await user.sees("#verdict", "Black wins in 2");
    await other.has("b2c3");
  });
}
