// One try at one puzzle. The library judges every move, and this only keeps its verdicts.

import { Task } from "../../ui/task.js";

/** @import { Point } from "../../engine/messages.js" */
/** @import { Context } from "../mode.js" */
/** @import { Posed, Puzzle, Refusal, Verdict } from "./messages.js" */

/** Nearly every answer comes in a small part of these. */
const POSE_MS = 20_000;
const JUDGE_MS = 8000;
/** A reply that came with the move would be hard to follow. */
const REPLY_MS = 350;
/** These verdicts prove that a move does not do what is asked. */
const FAILURES = ["foul", "loses", "not forcing", "stopped"];

export class Attempt {
  /** As the puzzle starts, once it is proved to have an answer. @type {Posed | undefined} */
  posed;
  /** The same, for the position on the board. @type {Posed | undefined} */
  left;
  /** @type {Refusal | undefined} */
  refusal;
  /** The moves that were right, and the replies. @type {Point[]} */
  moves = [];
  /** A move that is being judged, or was not accepted. @type {Point | undefined} */
  tried;
  /** On the last move. @type {Verdict | undefined} */
  verdict;
  /** @type {Point[]} */
  five = [];
  /** How much of the answer is shown: nothing, its region, its move, or all of it. @type {0 | 1 | 2 | 3} */
  help = 0;
  /** The first one stands, whatever happens next. @type {"solved" | "failed" | undefined} */
  outcome;
  #context;
  #onOutcome;
  #posing;
  #judging;
  #whenPosed = Promise.resolve();

  /**
   * @param {Context} context
   * @param {Puzzle} puzzle
   * @param {(outcome: "solved" | "failed") => void} onOutcome
   */
  constructor(context, puzzle, onOutcome) {
    this.#context = context;
    this.puzzle = puzzle;
    this.#onOutcome = onOutcome;
    this.#posing = new Task(context.screen);
    this.#judging = new Task(context.screen);
  }

  get isOver() {
    return Boolean(this.refusal) || this.verdict?.is === "solved" || this.help === 3;
  }

  get isWrong() {
    return FAILURES.includes(this.verdict?.is ?? "");
  }

  get #position() {
    return { ...this.puzzle.position, moves: this.moves.join(" ") };
  }

  /** The person may think, and even move, while the answer is being proved. */
  resume() {
    if (this.posed || this.refusal || this.#posing.isRunning) return;
    const { position, task, hint } = this.puzzle;
    this.#whenPosed = this.#posing.start(async (signal) => {
      const request = { position, task, hint, time_ms: POSE_MS };
      const answer = await this.#context.search.ask("pose", request, { signal });
      if ("refusal" in answer) this.refusal = answer.refusal;
      else this.posed = this.left = answer;
    });
  }

  pause() {
    this.#posing.stop();
    this.#judging.stop();
    if (!this.verdict) this.tried = undefined;
  }

  /** After a move that was not accepted, the board only takes that back. @param {Point} point */
  play(point) {
    if (this.tried) return this.verdict && this.takeBack();
    if (this.isOver) return;
    this.tried = point;
    this.verdict = undefined;
    this.resume();
    this.#judging.start(async (signal) => {
      const pause = new Promise((resolve) => setTimeout(resolve, REPLY_MS));
      try {
        await this.#whenPosed;
        if (!this.left) return;
        // A move that is known to win must not be left undecided.
        const time_ms = point === this.left.answer[0] ? 3 * POSE_MS : JUDGE_MS;
        const request = {
          position: this.#position,
          task: this.left.task,
          point,
          time_ms,
        };
        const verdict = await this.#context.search.ask("attempt", request, { signal });
        if (verdict.is === "right") await pause;
        if (!signal.aborted) await this.#take(point, verdict);
      } finally {
        if (!signal.aborted && !this.verdict) this.tried = undefined;
      }
    });
  }

  takeBack() {
    this.#judging.stop();
    this.tried = undefined;
    this.verdict = undefined;
  }

  hint() {
    this.#help(this.help ? 2 : 1);
  }

  giveUp() {
    this.#help(3);
  }

  /** A puzzle that needed help comes back. @param {1 | 2 | 3} help */
  #help(help) {
    if (!this.left || this.isOver) return;
    this.takeBack();
    this.help = help;
    this.#settle("failed");
  }

  /**
   * @param {Point} point
   * @param {Verdict} verdict
   */
  async #take(point, verdict) {
    this.verdict = verdict;
    if (this.isWrong) this.#settle("failed");
    if (verdict.is !== "right" && verdict.is !== "solved") return;
    this.moves.push(point);
    this.tried = undefined;
    this.help = 0;
    if (verdict.is === "right") {
      this.moves.push(verdict.reply);
      this.left = verdict;
    } else {
      this.#settle("solved");
      this.five = (await this.#context.search.ask("status", { position: this.#position })).five;
    }
  }

  /** @param {"solved" | "failed"} outcome */
  #settle(outcome) {
    if (this.outcome) return;
    this.outcome = outcome;
    this.#onOutcome(outcome);
  }
}
