import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { newFolder, startWuzi } from "../support/hosts.js";

export function faults(visit) {
  visit("a bad file or link names its cause, and leaves a board that works", async (user) => {
    await user.open("#rule=chess");
    await user.sees(".notice.error", "is not a rule");
    await user.click("h8");
    const links = {
      "#moves=a1a1": "move 2: a1 is occupied",
      "#size=big": "is not a size",
      "#moves=a1&at=7": "there are only 1 moves",
      "#file=other.sgf": "given no file",
    };
    for (const [link, cause] of Object.entries(links)) {
      await user.hasLink("#rule=freestyle&size=15&moves=h8");
      await user.open(link);
      await user.sees(".notice.error", cause);
    }
    await user.openFile("twice.sgf", "(;B[hh];W[hh])");
    await user.sees("dialog .notice.error", /twice\.sgf.*h8 is occupied/);
    await user.has("h8");

    await user.open("#moves=b2&from=chat");
    await user.sees(".notice", "from");
    await user.click("c3");
    await user.has("b2c3");
  });

  visit("markup in a record stays text", async (user) => {
    const markup = "<u id=planted>x</u>";
    await user.open();
    await user.openFile("a.sgf", `(;PB[${markup}];B[hh]C[${markup}]LB[aa:${markup}])`);
    for (const selector of [".heading", "#board .label", ".comment"])
      await user.sees(selector, markup);
    await user.hasComment(markup);
    await user.lacks("#planted");
  });

  visit(
    "a late answer is dropped, and a dead engine is replaced",
    async (user) => {
      const [sockets, held] = [[], []];
      let isHolding = true;
      let answered;
      const answer = new Promise((resolve) => {
        answered = resolve;
      });
      await user.page.routeWebSocket(/engine/, (socket) => {
        sockets.push(socket);
        socket.connectToServer().onMessage((reply) => {
          if (isHolding && reply.includes('"depth"')) held.push(() => socket.send(reply));
          else socket.send(reply);
          if (reply.startsWith('{"result":{"depth"')) answered();
        });
      });
      await user.open("#moves=h8g8i8a1j8a3k8a5");
      await answer;
      await user.type("Home");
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
      assert.match(await (await firstVerdict).jsonValue(), /%$|Even/);

      for (const socket of sockets.splice(0)) await socket.close();
      await user.sees(".notice", "running again");
      await user.type("End");
      await user.sees("#verdict", "Black wins in 1");
    },
    { engine: true },
  );

  visit(
    "when wuzi web has stopped, the page says what to do, and keeps the work",
    async (user, host) => {
      await user.open();
      await user.click("h8", "i9");
      await user.rest();
      await host.close();
      await user.sees("#warning", "Run “wuzi web” again");
      await user.comment("typed meanwhile");
      await user.sees("#warning", "not saved");
      const file = await user.downloadBy("Download the study");

      const again = await startWuzi({ port: host.port, studies: host.studies });
      try {
        await user.sees(".notice", "running again");
        await user.reload();
        await user.hasComment("typed meanwhile");
        await user.press("New");
        await user.openFile("kept.wuzi", file);
        await user.has("h8i9");
        await user.hasComment("typed meanwhile");
      } finally {
        await again.close();
      }
    },
  );

  const blocked = join(newFolder(), "a file");
  writeFileSync(blocked, "");
  visit("when storage fails, the page says so, goes on, and offers a download", storageFails, {
    start: () => startWuzi({ studies: join(blocked, "studies") }),
  });
}

export async function storageFails(user) {
  await user.open();
  await user.click("h8", "i9");
  await user.has("h8i9");
  await user.sees("#warning", "not saved");
  assert.match((await user.downloadBy("Download the study")).toString(), /Bh8.*Wi7/s);
  // The question whether to leave is answered with no.
  await user.press("New");
  await user.sees(".notice.error", "not saved");
  assert.match(await user.sgf(), /;B\[hh\]\s*;W\[ig\]/);
}
