// The boards that this tab has left, so that undo can return to them. It outlives a reload.

/** @import { Place } from "../store/store.js" */

const KEY = "wuzi-trail-1";
const MAX_PLACES = 100;

export class Trail {
  /** @type {Place[]} */
  back = [];
  /**
   * The boards that undo has left, each with the number of steps that the board before could redo.
   * @type {{ place: Place, redos: number }[]}
   */
  forward = [];

  constructor() {
    try {
      Object.assign(this, JSON.parse(sessionStorage.getItem(KEY) ?? "{}"));
    } catch {
      // Where storage is barred, the trail lasts as long as the page.
    }
  }

  save() {
    this.back = this.back.slice(-MAX_PLACES);
    try {
      sessionStorage.setItem(KEY, JSON.stringify(this));
    } catch {
      // As above.
    }
  }
}
