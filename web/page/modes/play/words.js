// An opening in words: what Wuzi has done, what the person is to do, and what follows.

import { other } from "../../study/tree.js";
import { t } from "../../text/text.js";

/** @import { GameView } from "../../study/messages.js" */
/** @import { Study } from "../../study/study.js" */

/** @type {(action: string) => boolean} */
export const isPoint = (action) => /^[a-z]\d/.test(action);

/** @param {GameView} state */
export function prompt({ opening, status }) {
  const turn = opening?.turn;
  if (!turn) return t.yourMove;
  if (turn.task === "offer") return t.offer(turn.left);
  if (turn.task !== "place") return t.tasks[turn.task];
  const zone = t.zone(turn.inside, turn.outside);
  return t.place(opening.stones.length + 1, t.stoneColours[status.mover], zone);
}

/** What comes of the person's choice, or what Wuzi may do after it. @param {GameView} state */
export function outcome({ opening, status, then }) {
  if (!opening?.turn) return "";
  if (opening.turn.task !== "choose") return then ? t.thenWuzi[then.task] : "";
  const due = opening.offers_due ? t.offersDue(opening.offers_due) : "";
  const third = opening.legal.includes("add") ? t.afterAdding : "";
  return t.sentences([t.nextStone(t.stoneColours[status.mover]), due, third].filter(Boolean));
}

/**
 * What Wuzi has done in the opening since the person last did anything.
 * @param {GameView} state
 * @param {Study} study
 */
export function account({ game, turns, colour }, study) {
  if (game.moves.some((move) => move[0]?.toLowerCase() === colour[0])) return "";
  const from = turns.findLastIndex(({ player }) => player === game.seat) + 1;
  /** @type {{ task: string, actions: string[] }[]} */
  const deeds = [];
  for (const [index, { task }] of [...turns.entries()].slice(from)) {
    const [action = "", last] = [game.actions[index], deeds.at(-1)];
    if (last?.task === task && isPoint(action)) last.actions.push(action);
    else deeds.push({ task, actions: [action] });
  }
  const own = t.colours[other(colour)];
  const sentence = (/** @type {(typeof deeds)[number]} */ { task, actions }) => {
    const [action = ""] = actions;
    if (task === "offer") return t.wuzi.offered(study.names(...actions));
    if (task === "pick") return t.wuzi.kept(study.names(action));
    if (task === "place") return t.wuzi.placed(study.names(...actions));
    if (action === "swap") return t.wuzi.swapped(own);
    if (action === "stay") return t.wuzi.stayed(own);
    return action === "add" ? t.wuzi.added : t.wuzi.counted(action);
  };
  return t.sentences(deeds.map(sentence));
}

/**
 * @param {string} action
 * @param {GameView} state
 * @param {Study} study
 */
export function nameOfAction(action, { colour, opening }, study) {
  if (action === "swap") return t.takeColour(t.colours[other(colour)]);
  if (action === "stay") return t.keepColour(t.colours[colour]);
  if (action === "add") return t.addTwo;
  if (isPoint(action)) return study.names(action);
  return opening?.turn?.task === "choose" ? t.offerMany(action) : action;
}
