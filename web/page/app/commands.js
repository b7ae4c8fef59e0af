// What the keys and the buttons round the board do.

import { choose, settings } from "../settings.js";
import { endOf } from "../study/tree.js";
import { t } from "../text/text.js";

/** @import { Rule } from "../engine/messages.js" */
/** @import { Context } from "../modes/mode.js" */

/**
 * Each waits for its turn, and reports its own failure.
 * @param {Context} context
 * @param {ReturnType<typeof import("../modes/modes.js").createModes>} modes
 */
export function createCommands({ study, boards, screen }, modes) {
  /** @type {<Args extends unknown[]>(act: (...args: Args) => unknown) => (...args: Args) => void} */
  const inTurn =
    (act) =>
    (...args) =>
      void study.queue.whenIdle(() => screen.attempt(() => act(...args)));
  /** @type {(act: () => unknown) => () => void} */
  const inAnalysis = (act) => inTurn(() => study.mode === "analyse" && act());

  /** @param {number} step */
  function sideways(step) {
    const siblings = study.node.parent?.children ?? [];
    study.goTo(siblings.at((siblings.indexOf(study.node) + step) % siblings.length)?.path);
  }

  /** @param {number} step */
  function turnEntry(step) {
    const entry = study.view.entry + step;
    if (entry >= 0 && entry < study.view.entries) study.goToEntry(entry);
  }

  function newBoard({ rule, size } = study.header) {
    return boards.openPosition({ rule, size }, study.mode === "play" ? "play" : "analyse");
  }

  /** Keeps the moves, unless those on the board cannot be played under the rule. @param {Rule} rule */
  async function changeRule(rule) {
    const { position, stones, nodes } = study.view;
    if (position) {
      const [black, white, moves] = [position.black, position.white, position.moves].map((list) =>
        study.names(list),
      );
      const named = { ...position, black, white, moves, rule, rows: settings.rows };
      await study.queue.run(() => study.client.ask("status", { position: named }));
    }
    choose("rule", rule);
    // An empty board is not worth storing.
    const isBlank = !study.journal?.id && !stones.length && nodes.length === 1;
    if (isBlank && study.mode !== "setup") await newBoard({ ...study.header, rule });
    else await study.change({ op: "rule", at: study.node.path, rule });
  }

  return {
    first: inTurn(() => study.goTo("")),
    back: inTurn(() => study.goTo(study.node.parent?.path)),
    forward: inTurn(() => study.goTo(study.node.children[0]?.path)),
    last: inTurn(() => study.goTo(endOf(study.node).path)),
    up: inTurn(() => sideways(-1)),
    down: inTurn(() => sideways(1)),
    previousEntry: inTurn(() => turnEntry(-1)),
    nextEntry: inTurn(() => turnEntry(1)),
    undo: inTurn(() => boards.undo()),
    redo: inTurn(() => boards.redo()),
    promote: inTurn(() => study.change({ op: "promote", at: study.node.path })),
    remove: inTurn(() => study.node.parent && study.change({ op: "remove", at: study.node.path })),
    playBest: inAnalysis(() => modes.analyse.controller.playBest()),
    showThreat: inAnalysis(() => modes.analyse.controller.toggleThreat()),
    newBoard: inTurn(() => newBoard()),
    changeRule: (/** @type {Rule} */ rule) =>
      study.queue.whenIdle(() => screen.attempt(() => changeRule(rule), t.badRule)),
    resize: inTurn((/** @type {[number, number]} */ size) =>
      study.mode === "setup"
        ? modes.setup.controller.resize(size)
        : newBoard({ ...study.header, size }),
    ),
  };
}
