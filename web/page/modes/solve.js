// Solving: finding a forced win, and playing it out against any defence.

import { Task, thinker } from "../engines.js";
import { study } from "../game/study.js";
import { alternate, other, pointOf, stonesAt } from "../game/tree.js";
import { t } from "../text/text.js";
import { aside, button, row } from "../ui/controls.js";
import { numbered, previewing } from "../ui/preview.js";
import { h } from "../ui/view.js";
import { movesOf } from "./worth.js";

/** @import { Colour, Point, ProofStep, Rule } from "../engine/messages.js" */
/** @import { Node } from "../game/tree.js" */

/** @typedef {"fours" | "threats"} Kind */
/** @typedef {{ proof: ProofStep[], step: ProofStep, winner: Colour, by: Kind, rule: Rule }} Place */

/** The first try also looks for a shorter win. */
const SHORTEST_MS = 2000;
const LONGEST_MS = 60_000;

const task = new Task();
/** Where each solved node stands in its proof. @type {WeakMap<Node, Place>} */
const solved = new WeakMap();
/** Why there is no proof of the position on the board. @type {(() => string) | undefined} */
let failure;
/** A defence that the engine is to answer as soon as it can. @type {{ node: Node, by: Kind } | undefined} */
let unanswered;

/**
 * @param {Node} node
 * @returns {Place | undefined}
 */
function placeOf(node) {
  const own = solved.get(node);
  if (own?.rule === study.header.rule) return own;
  const before = node.parent && placeOf(node.parent);
  const index = before?.step.moves.find(([point]) => point === pointOf(node.move))?.[1];
  const step = index === undefined ? undefined : before?.proof[index];
  return before && step ? { ...before, step } : undefined;
}

/** The game from here with the longest defence. @param {Place} place */
function mainLine({ proof, step }) {
  const line = [];
  for (let here = step; here.plies > 0; ) {
    const plies = here.plies - 1;
    const [point, index] = here.moves.find(([, next]) => proof[next]?.plies === plies) ?? ["", 0];
    line.push(point);
    here = proof[index] ?? here;
  }
  return line;
}

export function leave() {
  task.stop();
  failure = undefined;
}

export function update() {
  leave();
  if (!study.status) return;
  const due = unanswered?.node === study.node ? unanswered : undefined;
  unanswered = undefined;
  if (due && placeOf(study.node)) advance();
  else if (due) solve(due.by, advance);
}

/**
 * @param {Kind} by
 * @param {() => void} [then]
 */
function solve(by, then) {
  const { mover: winner, position, node } = study;
  if (!winner) return;
  failure = undefined;
  task.start(async (signal) => {
    const ask = (/** @type {number} */ time_ms, shortest = false) =>
      thinker.ask("solve", { position, by, time_ms, shortest }, { signal });
    const quick = await ask(SHORTEST_MS, true);
    const { answer, proof } = quick.answer === "unknown" ? await ask(LONGEST_MS) : quick;
    const [step] = proof;
    if (answer === "win" && step) {
      solved.set(node, { proof, step, winner, by, rule: position.rule });
      then?.();
    } else
      failure = () =>
        answer === "unknown" ? t.undecided : t.noWin(t.colours[winner], t.kinds[by]);
  });
}

/** Plays the next move of the proof. */
function advance() {
  const place = placeOf(study.node);
  const point = place && mainLine(place)[0];
  if (point) study.play(point);
}

/** @param {Point} point */
export function choose(point) {
  const [place, { mover }] = [placeOf(study.node), study];
  if (!mover || stonesAt(study.node).has(point)) return;
  study.play(point);
  if (place && place.winner !== mover) unanswered = { node: study.node, by: place.by };
}

/** @type {import("./modes.js").Mode["overlay"]} */
export function overlay() {
  const [place, { mover }] = [placeOf(study.node), study];
  if (!place || !mover) return { placing: mover };
  const isWinner = place.winner === mover;
  const listed = place.step.moves.filter(([point]) => point !== place.step.otherwise);
  /** @type {import("../ui/board.js").Mark[]} */
  const marks = listed.map(([point, next]) => ({
    point,
    kind: isWinner ? "hint" : "defence",
    text: `${movesOf(isWinner ? place.step.plies : (place.proof[next]?.plies ?? 0))}`,
  }));
  return { marks, placing: mover };
}

/**
 * @param {Place} place
 * @param {Colour} mover
 */
function proofView(place, mover) {
  const line = mainLine(place);
  const playOut = () => study.playLine(alternate(mover, line));
  return [
    h(
      "h2",
      { id: "answer" },
      `${t.kinds[place.by]}: ${t.winsIn(t.colours[place.winner], movesOf(line.length))}`,
    ),
    button(study.names(...line), playOut, {
      class: "line whole",
      ...previewing(numbered(mover, line)),
    }),
    aside(place.winner === mover ? t.attackHint : t.defendHint(t.colours[other(place.winner)])),
  ];
}

export function panel() {
  const [place, { mover }] = [placeOf(study.node), study];
  const finders = /** @type {const} */ (["fours", "threats"]).map((by) =>
    button(t.find(t.kinds[by]), () => study.whenJudged(() => solve(by)), {
      class: !place && "primary",
    }),
  );
  const next = button(t.nextMove, () => study.whenJudged(advance), { class: "primary" });
  const finding = () => {
    if (task.isRunning) return [h("h2", {}, t.solving), h("progress", { "aria-label": t.solving })];
    if (failure) return h("h2", { id: "answer" }, failure());
    if (study.status?.ending) return h("h2", {}, t.gameOver);
    return place && mover ? proofView(place, mover) : aside(t.solveHint);
  };
  return [
    h("div", { class: "stack", "aria-live": "polite" }, finding()),
    row(
      task.isRunning ? button(t.stop, leave) : place ? next : finders[0],
      place && finders[0],
      finders[1],
    ),
  ];
}
