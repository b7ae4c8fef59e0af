// The board on the page: what it shows, and how a mouse, a finger or the keys choose a point.

import { coordinates, pointAt } from "../game/points.js";
import { study } from "../game/study.js";
import { pointOf, stonesAt } from "../game/tree.js";
import { mode, modeName } from "../modes/modes.js";
import { settings } from "../settings.js";
import { t } from "../text/text.js";
import { boardView, pointUnder } from "./board.js";
import { previewed } from "./preview.js";
import { h, redraw } from "./view.js";

/** @import { Point } from "../engine/messages.js" */
/** @import { Scene } from "./board.js" */

/** The turn of a wheel that makes one move, in pixels. */
const WHEEL_STEP = 50;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Where the mouse is. @type {Point | undefined} */
let hovered;
/** Where a first tap was. @type {Point | undefined} */
let tapped;
/** Where the keys are, while the board has the focus. @type {Point | undefined} */
let cursor;
let isTouch = false;
let wheel = 0;

export const awaitsTap = () => Boolean(tapped);

export function forgetPointer() {
  hovered = undefined;
  tapped = undefined;
}

/** @param {Point} point */
async function choose(point) {
  forgetPointer();
  await study.whenJudged(() => mode.choose(point));
  redraw();
}

/** @param {MouseEvent} event */
function pointOfEvent({ currentTarget, clientX, clientY }) {
  const { left, top, width, height } = /** @type {Element} */ (
    currentTarget
  ).getBoundingClientRect();
  return pointUnder(study.header, (clientX - left) / width, (clientY - top) / height);
}

const handlers = {
  onpointerdown(/** @type {PointerEvent} */ event) {
    isTouch = event.pointerType === "touch";
  },
  // A click does not focus the board, so that the arrows go on walking through the moves.
  onmousedown(/** @type {MouseEvent} */ event) {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  },
  onpointermove(/** @type {PointerEvent} */ event) {
    const point = event.pointerType === "touch" ? undefined : pointOfEvent(event);
    if (point !== hovered) redraw();
    hovered = point;
  },
  onpointerleave() {
    hovered = undefined;
    redraw();
  },
  onclick(/** @type {MouseEvent} */ event) {
    const point = pointOfEvent(event);
    const needsTwo = isTouch && settings.confirm === "on" && modeName !== "setup";
    if (point && (!needsTwo || point === tapped)) choose(point);
    else tapped = point && !stonesAt(study.node).has(point) ? point : undefined;
    redraw();
  },
  onwheel(/** @type {WheelEvent} */ event) {
    if (event.ctrlKey || modeName === "setup") return;
    event.preventDefault();
    wheel += event.deltaMode ? Math.sign(event.deltaY) * WHEEL_STEP : event.deltaY;
    if (Math.abs(wheel) < WHEEL_STEP) return;
    study.goTo(wheel > 0 ? study.node.children[0] : study.node.parent);
    wheel = 0;
  },
  onfocus() {
    const [columns, rows] = study.header.size;
    cursor = pointOf(study.node.move) || pointAt(columns >> 1, rows >> 1);
    redraw();
  },
  onblur() {
    cursor = undefined;
    redraw();
  },
  onkeydown(/** @type {KeyboardEvent} */ event) {
    const step = ARROWS[event.key];
    if (!cursor || event.altKey || event.ctrlKey || event.metaKey) return;
    if (step) {
      const [[x, y], [columns, rows]] = [coordinates(cursor), study.header.size];
      cursor = pointAt((x + step[0] + columns) % columns, (y + step[1] + rows) % rows);
      hovered = cursor;
    } else if (event.key === "Enter" || event.key === " ") choose(cursor);
    else return;
    event.preventDefault();
    redraw();
  },
};

/** The position alone, as it is saved in a picture. @returns {Scene} */
export function plainScene() {
  const { header, node, status } = study;
  return {
    header,
    stones: stonesAt(node),
    hasNumbers: settings.numbers === "on",
    last: pointOf(node.move),
    labels: node.notes?.labels ?? [],
    fouls: study.mover ? (status?.fouls ?? []) : [],
    five: status?.five ?? [],
  };
}

/** @returns {Scene} */
function scene() {
  const pointed = tapped ?? hovered;
  const { placing, line = previewed, ...overlay } = mode.overlay(pointed);
  const whole = { ...plainScene(), ...overlay, cursor: tapped ?? cursor };
  const ghosts = new Map(line ?? overlay.ghosts);
  if (placing && pointed && !whole.stones.has(pointed) && !ghosts.has(pointed)) {
    ghosts.set(pointed, { colour: placing });
  }
  return line ? { ...whole, ghosts, marks: [], hasNumbers: false } : { ...whole, ghosts };
}

/**
 * @param {Scene} scene
 * @param {Point} point
 */
function describe({ stones, fouls, allowed }, point) {
  const colour = stones.get(point)?.colour;
  const isBarred = fouls?.includes(point) || (allowed?.length && !allowed.includes(point));
  return `${study.names(point)}, ${colour ? t.colours[colour] : isBarred ? t.forbidden : t.empty}`;
}

export function tableView() {
  const shown = scene();
  return h(
    "div",
    { id: "board", tabindex: 0, role: "application", "aria-label": t.boardLabel, ...handlers },
    boardView(shown),
    h("span", { class: "spoken", "aria-live": "polite" }, cursor && describe(shown, cursor)),
  );
}
