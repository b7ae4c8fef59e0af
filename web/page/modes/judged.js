// A review's findings, and the nodes that they belong to.

import { study } from "../game/study.js";
import { endOf, pathTo, pointOf } from "../game/tree.js";

/** @import { Judgement } from "../engine/messages.js" */
/** @import { Node } from "../game/tree.js" */

/**
 * @typedef {object} Review
 * @property {string[]} moves The main line, as it was.
 * @property {Judgement[]} judgements Those of its last stones.
 */

const SIGNS = {
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
  "missed win": "?",
  "only move": "!",
};

/** @type {(judgement: Judgement) => string} */
export const signOf = ({ label, loses }) => (loses ? "??" : label ? SIGNS[label] : "");

/** @type {(judgement: Judgement) => boolean} */
export const isFault = ({ label, loses }) => loses || (label !== null && label !== "only move");

/** The nodes that were reviewed, or none if the main line has left them. */
export function reviewedLine() {
  const moves = study.work.review?.moves ?? [];
  const line = pathTo(endOf(study.work.root)).slice(1, moves.length + 1);
  return moves.every((move, index) => move === line[index]?.move) ? line : [];
}

/** In playing order. @returns {Map<Node, Judgement>} */
export function verdicts() {
  const line = reviewedLine();
  /** @type {(judgement: Judgement) => [Node, Judgement][]} */
  const entry = (judgement) => {
    const node = line.findLast(({ move }) => pointOf(move) === judgement.point);
    return node ? [[node, judgement]] : [];
  };
  return new Map(study.work.review?.judgements.flatMap(entry));
}
