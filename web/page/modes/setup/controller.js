// Setting up a diagram. It is the root of its own study, so each stone is saved and can be undone.

import { coordinates, pointAt } from "../../study/points.js";

/** @import { Colour, Point } from "../../engine/messages.js" */
/** @import { Stones } from "../../study/tree.js" */
/** @import { Context } from "../mode.js" */

/** @type {(stones: Stones, wanted: Colour) => Point[]} */
const own = (stones, wanted) =>
  [...stones].flatMap(([point, { colour }]) => (colour === wanted ? point : []));

export class Setup {
  /** @type {Colour} */
  brush = "black";

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
  }

  get first() {
    return this.context.study.view.position?.first ?? "black";
  }

  update() {
    const { study } = this.context;
    // Moves depend on their diagram, which must then stay as it is.
    if (study.root.children.length > 0) study.setMode("analyse");
  }

  leave() {}

  /** @param {Point} point */
  choose(point) {
    const { stones } = this.context.study;
    if (!stones.delete(point)) stones.set(point, { colour: this.brush });
    this.#set(stones, this.first);
  }

  /** @param {Colour} first */
  setFirst(first) {
    const { study } = this.context;
    study.queue.whenIdle(() => this.#set(study.stones, first));
  }

  clear() {
    this.context.study.queue.whenIdle(() => this.#set(new Map(), this.first));
  }

  /** The stones keep their distance from the lower left corner. @param {[number, number]} size */
  resize(size) {
    const { study, boards } = this.context;
    const [[width, height], { rule, size: old }] = [size, study.header];
    const moved = (/** @type {Colour} */ colour) =>
      own(study.stones, colour).flatMap((point) => {
        const [x, oldY] = coordinates(point);
        const y = oldY + height - old[1];
        return x < width && y >= 0 ? pointAt(x, y) : [];
      });
    const [black, white] = [moved("black").join(" "), moved("white").join(" ")];
    return boards.openPosition({ rule, size, black, white, first: this.first }, "setup");
  }

  /**
   * @param {Stones} stones
   * @param {Colour} first
   */
  #set(stones, first) {
    const [black, white] = [own(stones, "black"), own(stones, "white")];
    this.context.study.change({ op: "diagram", black, white, first });
  }
}
