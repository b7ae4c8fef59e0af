// Reviewing the main line, and trying its mistakes again. The findings are written into the record.

import { settings } from "../../settings.js";
import { endOf, lineFrom, pointOf } from "../../study/tree.js";
import { Task } from "../../ui/task.js";
import { isFault } from "../../ui/worth.js";

/** @import { Judgement, Point } from "../../engine/messages.js" */
/** @import { Review as Findings } from "../../study/messages.js" */
/** @import { Node } from "../../study/tree.js" */
/** @import { Context } from "../mode.js" */

/**
 * A mistake that is being looked into, from the position before it.
 * @typedef {object} Inquiry
 * @property {Node} mistake
 * @property {Judgement} known What the review says of it.
 * @property {boolean} isRevealed Whether the better move is shown.
 * @property {{ point: Point, judgement?: Judgement | undefined }} [attempt]
 */

const MS_PER_MOVE = 400;
const MS_PER_TRY = 1500;
/** A review under way is stored this often. */
const STORE_MS = 1500;

export class Review {
  /** @type {Inquiry | undefined} */
  inquiry;
  /** How many moves the review under way has judged. */
  progress = 0;
  #checking;
  /** The line that is being reviewed. */
  #key = "";
  #redos = 0;
  /** What the review under way has found since it was last stored. @type {Findings | undefined} */
  #unstored;

  /**
   * @param {Context} context
   * @param {() => void} makePuzzles
   */
  constructor(context, makePuzzles) {
    this.context = context;
    this.makePuzzles = makePuzzles;
    this.task = new Task(context.screen);
    this.#checking = new Task(context.screen);
  }

  /** The nodes of the main line, without the root. */
  get line() {
    return lineFrom(this.context.study.root).slice(1);
  }

  get faults() {
    return this.line.filter(({ judgement }) => judgement && isFault(judgement));
  }

  get isComplete() {
    const [judged, total] = this.context.study.view.judged;
    return judged >= total;
  }

  /** It changes with the main line and its rule. */
  get #lineKey() {
    const { serial, view, root } = this.context.study;
    return [serial, view.entry, view.header.rule, endOf(root).path].join();
  }

  update() {
    const { view, node } = this.context.study;
    // What an undo has just taken out must not come straight back.
    if (this.#lineKey !== this.#key || (this.task.isRunning && view.redos > this.#redos)) {
      this.#unstored = undefined;
      this.leave();
    }
    this.#key = this.#lineKey;
    this.#redos = view.redos;
    const { inquiry } = this;
    const start = inquiry?.mistake.parent?.path;
    if (inquiry && node.path === start) delete inquiry.attempt;
    else if (node.parent?.path !== start || pointOf(node.step) !== inquiry?.attempt?.point) {
      this.inquiry = undefined;
    }
    if (!this.inquiry?.attempt) this.#checking.stop();
  }

  leave() {
    this.stop();
    this.#checking.stop();
    this.inquiry = undefined;
  }

  /** An earlier review stays until this one has got as far. */
  start() {
    const { study, search, screen } = this.context;
    const { entry, judged } = study.view;
    let storedAt = Number.NEGATIVE_INFINITY;
    const take = (/** @type {Findings} */ review) => {
      this.progress = review.moves.length;
      screen.redraw();
      if (this.progress < judged[0]) return;
      this.#unstored = review;
      if (performance.now() - storedAt < STORE_MS) return;
      storedAt = performance.now();
      this.#store();
    };
    this.progress = 0;
    this.task.start(async (signal) => {
      const record = await study.client.ask("line", { entry });
      const request = { record, time_ms: MS_PER_MOVE };
      this.#unstored = await search.ask("judge", request, { signal, onProgress: take });
      await this.#store();
    });
  }

  stop() {
    this.task.stop();
    this.#store();
  }

  /** It tries twice, as another tab's changes may come first. */
  async #store() {
    const [{ study }, key, review] = [this.context, this.#key, this.#unstored];
    this.#unstored = undefined;
    if (!review) return;
    const write = () =>
      key !== this.#lineKey ||
      study.change({ op: "review", at: endOf(study.root).path, review, rows: settings.rows });
    if (!(await study.queue.whenIdle(write))) await study.queue.whenIdle(write);
  }

  /** The next mistake after the move on the board, or else the first. */
  goToNextFault() {
    const { study } = this.context;
    const [{ number }, { faults }] = [this.inquiry?.mistake ?? study.node, this];
    study.goTo((faults.find((node) => node.number > number) ?? faults[0])?.path);
  }

  /**
   * @param {Node} mistake
   * @param {boolean} isRevealed
   */
  async inquire(mistake, isRevealed) {
    const { study, screen } = this.context;
    await study.goTo(mistake.parent?.path);
    if (mistake.judgement) this.inquiry = { mistake, known: mistake.judgement, isRevealed };
    screen.redraw();
  }

  /** @param {Point} point */
  async choose(point) {
    const [{ inquiry }, { study, search }] = [this, this.context];
    if (!study.mover || study.stones.has(point)) return;
    if (!inquiry || inquiry.attempt) return await study.play(point);
    /** @type {NonNullable<Inquiry["attempt"]>} */
    const attempt = { point };
    const { known } = inquiry;
    inquiry.attempt = attempt;
    await study.play(point);
    const { position } = study.view;
    if (point === known.point) attempt.judgement = known;
    else if (point === known.best.moves[0]) {
      attempt.judgement = { ...known, point, after: known.best, label: null, loses: false };
    } else if (position && this.inquiry?.attempt === attempt) {
      this.#checking.start(async (signal) => {
        const request = { position, last: 1, time_ms: MS_PER_TRY };
        [attempt.judgement] = await search.ask("review", request, { signal });
      });
    }
  }
}
