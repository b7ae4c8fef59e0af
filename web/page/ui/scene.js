import { settings } from "../settings.js";
import { colourOf, pointOf } from "../study/tree.js";

/** @import { Colour, Point } from "../engine/messages.js" */

/**
 * What the record itself shows on the board.
 * @param {import("../study/study.js").Study} study
 * @returns {import("./board.js").Scene}
 */
export function sceneOf({ view, node, stones, mover }) {
  /** @type {[Point, Colour][]} */
  const next = node.children.flatMap(({ step }) => {
    const colour = colourOf(step);
    return colour && pointOf(step) ? [[pointOf(step), colour]] : [];
  });
  const marked = [node, ...node.children].filter(({ marked, step }) => marked && pointOf(step));
  return {
    header: view.header,
    stones,
    hasNumbers: settings.numbers === "on",
    last: pointOf(node.step),
    labels: view.labels,
    shapes: view.shapes,
    // A game's one next move is not given away.
    branches: node.children.length > 1 || view.is_library ? next : [],
    rings: marked.map(({ step }) => pointOf(step)),
    fouls: mover ? (view.status?.fouls ?? []) : [],
    five: view.status?.five ?? [],
  };
}
