// What the board is being used for. Each use is a module with the same few functions.

import { study } from "../game/study.js";
import * as analyse from "./analyse.js";
import * as play from "./play.js";
import * as review from "./review.js";
import * as setup from "./setup.js";
import * as solve from "./solve.js";

/** @import { Colour, Point } from "../engine/messages.js" */

/**
 * @typedef {object} Extras
 * @property {Colour | undefined} [placing] The stone that a click would place.
 * @property {import("../game/tree.js").Stones | undefined} [line] A line to preview.
 *
 * @typedef {Partial<import("../ui/board.js").Scene> & Extras} Overlay
 *
 * @typedef {object} Mode
 * @property {() => void} update On entry, when the position changes, and when its status is known.
 * @property {() => void} leave
 * @property {(point: Point) => void} choose
 * @property {(pointed: Point | undefined) => Overlay} overlay What it adds to the board.
 * @property {() => (import("../ui/view.js").Item | import("../ui/view.js").Item[])[]} panel
 */

const MODES = { analyse, play, review, solve, setup };
export const TABS = /** @type {const} */ (["analyse", "play", "review", "solve"]);

/** @type {keyof typeof MODES} */
export let modeName = "analyse";
/** @type {Mode} */
export let mode = analyse;

/** @param {keyof typeof MODES} name */
export function setMode(name) {
  if (name === modeName || !Object.hasOwn(MODES, name)) return;
  mode.leave();
  modeName = name;
  mode = MODES[name];
  study.say("position");
}
