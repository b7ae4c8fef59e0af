// Scores as people read them, in the words of the command line.

import { other } from "../study/tree.js";
import { t } from "../text/text.js";

/** @import { Colour, Judgement, Worth } from "../engine/messages.js" */

const SIGNS = {
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
  "missed win": "?",
  "only move": "!",
};

/** An estimate is never 0 or 100. @type {(share: number) => number} */
const percent = (share) => Math.min(99, Math.max(1, Math.round(100 * share)));

/** The winner's own moves up to the five. @type {(plies: number) => number} */
const movesOf = (plies) => Math.ceil(plies / 2);

/**
 * A move's worth to its player, as the lines of a tile.
 * @param {Worth} worth
 */
export function tileText({ score, win_rate, plies }) {
  if (plies === null) return [`${percent(win_rate)}%`];
  return [score > 0 ? t.win : t.loss, `${movesOf(plies)}`];
}

/**
 * From 0 to 1.
 * @param {Worth} worth
 * @param {Colour} owner
 */
export function blackShare(worth, owner) {
  const own = worth.plies === null ? worth.win_rate : Number(worth.score > 0);
  return owner === "black" ? own : 1 - own;
}

/** @type {(worth: Worth, owner: Colour) => Colour} */
export const leader = ({ score }, owner) => (score >= 0 ? owner : other(owner));

/**
 * Who is ahead, as in "Black 62%" or "White wins in 4".
 * @param {Worth} worth
 * @param {Colour} owner
 */
export function outlook(worth, owner) {
  const ahead = t.colours[leader(worth, owner)];
  if (worth.plies === 0) return t.hasWon(ahead);
  if (worth.plies !== null) return t.winsIn(ahead, movesOf(worth.plies));
  const share = percent(Math.max(worth.win_rate, 1 - worth.win_rate));
  return share === 50 ? t.even : `${ahead} ${share}%`;
}

/** A judgement counts its plies from before the move. @type {(judgement: Judgement, mover: Colour) => string} */
export const outlookAfter = ({ after }, mover) =>
  outlook({ ...after, plies: after.plies && after.plies - 1 }, mover);

/** @type {(judgement: Judgement) => string} */
export const signOf = ({ label, loses }) => (loses ? "??" : label ? SIGNS[label] : "");

/** @type {(judgement: Judgement) => string} */
export const wordFor = ({ label, loses }) => (loses ? t.losingMove : label ? t.labels[label] : "");

/** It gives the colour. @param {Judgement} judgement */
export const kindOf = ({ label, loses }) => (loses || !label ? "blunder" : label);

/** @type {(judgement: Judgement) => boolean} */
export const isFault = ({ label, loses }) => loses || (label !== null && label !== "only move");

/** A game's result. @type {(result?: { winner: Colour | null } | null) => string} */
export const scoreOf = (result) =>
  result ? (result.winner ? { black: "1–0", white: "0–1" }[result.winner] : "½–½") : "";
