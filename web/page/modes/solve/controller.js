// Solving: finding a forced win, and playing it out against any defence.

import { Task } from "../../ui/task.js";

/** @import { Colour, Point } from "../../engine/messages.js" */
/** @import { ForcedWin } from "../../study/messages.js" */
/** @import { Context } from "../mode.js" */

/** The first try also looks for a shorter win. */
const SHORTEST_MS = 2000;
const LONGEST_MS = 60_000;
/** So much of a proof is kept with the study. The rest is solved again when it is walked. */
const KEPT_STEPS = 2000;

export class Solve {
  /** Why the position on the board has no proof. @type {{ isRuledOut: boolean, by: ForcedWin, mover: Colour } | undefined} */
  failure;
  /** The position that the task and the failure are about. */
  #key = "";

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    this.task = new Task(context.screen);
  }

  update() {
    const { serial, positionKey } = this.context.study;
    if (serial + positionKey === this.#key) return;
    this.leave();
    this.#key = serial + positionKey;
  }

  leave() {
    this.task.stop();
    this.failure = undefined;
    this.#key = "";
  }

  /** A defence is answered at once. @param {Point} point */
  async choose(point) {
    const { study } = this.context;
    const [{ proof }, { mover, node }] = [study.view, study];
    await study.play(point);
    const hasDefended = proof && proof.winner !== mover && study.node.number === node.number + 1;
    if (!hasDefended || study.mode !== "solve") return;
    if (study.view.proof) this.advance();
    else this.find(proof.by, () => this.advance());
  }

  /** Plays the next move of the proof. */
  advance() {
    const { study } = this.context;
    const point = study.view.proof?.line[0];
    if (point) study.play(point);
  }

  /**
   * @param {ForcedWin} by
   * @param {() => void} [then]
   */
  find(by, then) {
    const { study, search } = this.context;
    const [{ mover }, { position }] = [study, study.view];
    if (!mover || !position) return;
    this.failure = undefined;
    this.task.start(async (signal) => {
      const ask = (/** @type {number} */ time_ms, shortest = false) =>
        search.ask("solve", { position, by, time_ms, shortest, max_steps: KEPT_STEPS }, { signal });
      const quick = await ask(SHORTEST_MS, true);
      const { answer, proof } = quick.answer === "unknown" ? await ask(LONGEST_MS) : quick;
      if (answer === "win") await study.change({ op: "proof", position, by, steps: proof });
      if (signal.aborted) return;
      if (answer === "win") then?.();
      else this.failure = { isRuledOut: answer !== "unknown", by, mover };
    });
  }
}
