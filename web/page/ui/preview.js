// A line shown on the board as faint stones, while its button is pointed at.

import { other } from "../game/tree.js";
import { redraw } from "./view.js";

/** @import { Colour, Point } from "../engine/messages.js" */
/** @import { Stones } from "../game/tree.js" */

/** @type {Stones | undefined} */
export let previewed;

/**
 * @param {Colour} first
 * @param {Point[]} points
 * @returns {Stones}
 */
export function numbered(first, points) {
  const colour = (/** @type {number} */ index) => (index % 2 ? other(first) : first);
  return new Map(
    points.map((point, index) => [point, { colour: colour(index), number: index + 1 }]),
  );
}

/** @param {Stones} [line] */
export function preview(line) {
  previewed = line;
  redraw();
}

/** The handlers of a button that previews a line. @param {Stones} line */
export function previewing(line) {
  const [show, hide] = [() => preview(line), () => preview()];
  return { onpointermove: show, onfocus: show, onpointerleave: hide, onblur: hide };
}
