// Preparing the position on the board under an opening rule.

import { Task } from "../../ui/task.js";

/** @import { Prepared } from "../../study/messages.js" */
/** @import { Context } from "../mode.js" */

/** The numbers of stones at which each rule has something to weigh. */
export const STONES = {
  "taraguchi-10": [3, 4],
  "soosorv-8": [3, 4],
  yamaguchi: [3, 4],
  rif: [3, 4],
  swap2: [3, 5],
  swap1: [1],
};

/** After three stones of renju, some forty fourth moves share the time. */
const MANY_MS = 40_000;
const USUAL_MS = 8000;
const DEEPER = 10;

export class Preparation {
  /** @type {keyof typeof STONES | ""} */
  rule = "";
  /** @type {Prepared | undefined} */
  found;
  /** What is being prepared. */
  #key = "";
  #time_ms = 0;

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    this.task = new Task(context.screen);
  }

  get isDue() {
    const { stones } = this.context.study.view;
    return this.rule !== "" && STONES[this.rule].includes(stones.length);
  }

  update() {
    const { positionKey, view } = this.context.study;
    if (positionKey + this.rule === this.#key) return;
    this.leave();
    this.#key = positionKey + this.rule;
    const hasMany = view.stones.length === 3 && this.rule !== "swap2";
    if (this.isDue) this.#think(hasMany ? MANY_MS : USUAL_MS);
  }

  leave() {
    this.task.stop();
    this.found = undefined;
    this.#key = "";
  }

  /** @param {Preparation["rule"]} rule */
  setRule(rule) {
    this.rule = rule;
    this.update();
  }

  goDeeper() {
    this.#think(DEEPER * this.#time_ms);
  }

  /** @param {number} time_ms */
  #think(time_ms) {
    const [{ study, search, screen }, opening_rule] = [this.context, this.rule];
    const { position } = study.view;
    if (!position || !opening_rule) return;
    this.#time_ms = time_ms;
    const show = (/** @type {Prepared} */ found) => {
      this.found = found;
      screen.redraw();
    };
    this.task.start(async (signal) => {
      const request = { position, opening_rule, time_ms };
      const found = await search.ask("prepare", request, { signal, onProgress: show });
      if (!signal.aborted) show(found);
    });
  }
}
