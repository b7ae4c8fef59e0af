// Scores as people read them.

import { other } from "../game/tree.js";
import { t } from "../text/text.js";

/** @import { Colour, Worth } from "../engine/messages.js" */

/** An estimate is never 0 or 100. @type {(worth: Worth) => number} */
export const percent = ({ win_rate }) => Math.min(99, Math.max(1, Math.round(100 * win_rate)));

/** The winner's own moves until the five. @type {(plies: number) => number} */
export const movesOf = (plies) => Math.max(1, Math.ceil(plies / 2));

/** Short enough for a stone. @param {Worth} worth */
export function brief(worth) {
  if (worth.plies === null) return `${percent(worth)}`;
  return (worth.score > 0 ? t.winMark : t.lossMark) + movesOf(worth.plies);
}

/** @type {(worth: Worth) => string} */
export const rate = (worth) => brief(worth) + (worth.plies === null ? "%" : "");

/**
 * From 0 to 1.
 * @param {Worth} worth
 * @param {Colour} owner
 */
export function blackShare(worth, owner) {
  const own = worth.plies === null ? worth.win_rate : Number(worth.score > 0);
  return owner === "black" ? own : 1 - own;
}

/**
 * Who stands better, in words.
 * @param {Worth} worth
 * @param {Colour} owner
 */
export function verdict(worth, owner) {
  const isAhead = worth.score >= 0;
  const leader = t.colours[isAhead ? owner : other(owner)];
  if (worth.plies !== null) return t.winsIn(leader, movesOf(worth.plies));
  return `${leader} ${isAhead ? percent(worth) : 100 - percent(worth)}%`;
}
