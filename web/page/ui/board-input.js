// The board on the page: how a mouse, a finger or the keys choose a point.

import { settings } from "../settings.js";
import { coordinates, named, pointAt } from "../study/points.js";
import { pointOf } from "../study/tree.js";
import { t } from "../text/text.js";
import { boardView, pointUnder } from "./board.js";
import { sceneOf } from "./scene.js";
import { h } from "./view.js";

/** @import { Colour, Point } from "../engine/messages.js" */
/** @import { Study } from "../study/study.js" */
/** @import { Stones } from "../study/tree.js" */
/** @import { Scene } from "./board.js" */
/** @import { Screen } from "./screen.js" */

/**
 * What a mode adds to the board: `placing` is the stone that a click would place, and `line` is one
 * to preview.
 * @typedef {Partial<Scene> & { placing?: Colour | undefined, line?: Stones | undefined }} Overlay
 */

/** The turn of a wheel that makes one move, in pixels. */
const WHEEL_STEP = 50;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class BoardInput {
  /** Where a first tap was. @type {Point | undefined} */
  tapped;
  /** Where the mouse is. @type {Point | undefined} */
  #hovered;
  /** Where the keys are, while the board has the focus. @type {Point | undefined} */
  #cursor;
  /** The mode's own board, if it is showing one in place of the study's. @type {Scene | undefined} */
  #own;
  #isTouch = false;
  #wheel = 0;
  #study;
  #screen;
  #onChoose;

  /**
   * @param {Study} study
   * @param {Screen} screen
   * @param {(point: Point) => unknown} onChoose
   */
  constructor(study, screen, onChoose) {
    this.#study = study;
    this.#screen = screen;
    this.#onChoose = onChoose;
  }

  forget() {
    this.#hovered = undefined;
    this.tapped = undefined;
  }

  /** @returns {Pick<Scene, "header" | "stones">} */
  get #shown() {
    return this.#own ?? this.#study;
  }

  /**
   * @param {(pointed: Point | undefined) => Overlay} overlayAt
   * @param {Scene | undefined} own
   */
  view(overlayAt, own) {
    this.#own = own;
    const pointed = this.tapped ?? this.#hovered;
    const { placing, line = this.#screen.previewed, ...overlay } = overlayAt(pointed);
    const whole = {
      ...(own ?? sceneOf(this.#study)),
      ...overlay,
      cursor: this.tapped ?? this.#cursor,
    };
    const ghosts = new Map(line ?? overlay.ghosts);
    if (placing && pointed && !whole.stones.has(pointed) && !ghosts.has(pointed)) {
      ghosts.set(pointed, { colour: placing });
    }
    const scene = line ? { ...whole, ghosts, marks: [], hasNumbers: false } : { ...whole, ghosts };
    const spoken = this.#cursor && this.#describe(scene, this.#cursor);
    return h(
      "div",
      {
        id: "board",
        tabindex: 0,
        role: "application",
        "aria-label": t.boardLabel,
        ...this.#handlers,
      },
      boardView(scene),
      h("span", { class: "spoken", "aria-live": "polite" }, spoken),
    );
  }

  /**
   * @param {Scene} scene
   * @param {Point} point
   */
  #describe({ header, stones, fouls, allowed }, point) {
    const colour = stones.get(point)?.colour;
    const isBarred = fouls?.includes(point) || (allowed?.length && !allowed.includes(point));
    const content = colour ? t.colours[colour] : isBarred ? t.forbidden : t.empty;
    return `${named(point, header)}, ${content}`;
  }

  /** @param {Point} point */
  #choose(point) {
    this.forget();
    this.#study.queue.whenIdle(() => this.#screen.attempt(() => this.#onChoose(point)));
  }

  /** @param {MouseEvent} event */
  #pointOf({ currentTarget, clientX, clientY }) {
    const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    const [across, down] = [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
    return pointUnder(this.#shown.header, across, down);
  }

  /** @param {Point | undefined} point */
  #hover(point) {
    if (point !== this.#hovered) this.#screen.redraw();
    this.#hovered = point;
  }

  /** @param {Point | undefined} point */
  #aim(point) {
    this.#cursor = point;
    this.#screen.redraw();
  }

  #handlers = {
    onpointerdown: (/** @type {PointerEvent} */ event) => {
      this.#isTouch = event.pointerType === "touch";
    },
    // A click does not focus the board, so that the arrows go on walking through the moves.
    onmousedown: (/** @type {MouseEvent} */ event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    },
    onpointermove: (/** @type {PointerEvent} */ event) =>
      this.#hover(event.pointerType === "touch" ? undefined : this.#pointOf(event)),
    onpointerleave: () => this.#hover(undefined),
    onclick: (/** @type {MouseEvent} */ event) => {
      const point = this.#pointOf(event);
      const isEditing = ["setup", "tools"].includes(this.#study.mode);
      const needsTwo = this.#isTouch && settings.confirm === "on" && !isEditing;
      if (point && (!needsTwo || point === this.tapped)) this.#choose(point);
      else this.tapped = point && !this.#shown.stones.has(point) ? point : undefined;
    },
    onwheel: (/** @type {WheelEvent} */ event) => {
      if (event.ctrlKey || this.#own) return;
      event.preventDefault();
      this.#wheel += event.deltaMode ? Math.sign(event.deltaY) * WHEEL_STEP : event.deltaY;
      if (Math.abs(this.#wheel) < WHEEL_STEP) return;
      const [study, isForward] = [this.#study, this.#wheel > 0];
      this.#wheel = 0;
      study.queue.whenIdle(() =>
        study.goTo((isForward ? study.node.children[0] : study.node.parent)?.path),
      );
    },
    onfocus: () => {
      const [columns, rows] = this.#shown.header.size;
      const last = this.#own ? this.#own.last : pointOf(this.#study.node.step);
      this.#aim(last || pointAt(columns >> 1, rows >> 1));
    },
    onblur: () => this.#aim(undefined),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      const [step, cursor] = [ARROWS[event.key], this.#cursor];
      if (!cursor || event.altKey || event.ctrlKey || event.metaKey) return;
      if (step) {
        const [[x, y], [columns, rows]] = [coordinates(cursor), this.#shown.header.size];
        this.#aim(pointAt((x + step[0] + columns) % columns, (y + step[1] + rows) % rows));
        this.#hover(this.#cursor);
      } else if (event.key === "Enter" || event.key === " ") this.#choose(cursor);
      else return;
      event.preventDefault();
    },
  };
}
