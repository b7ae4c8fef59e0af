import { alternate, numbered, other } from "../../study/tree.js";
import { t } from "../../text/text.js";
import { aside, button, row } from "../../ui/controls.js";
import { h } from "../../ui/view.js";

/** @import { Colour } from "../../engine/messages.js" */
/** @import { ProofView } from "../../study/messages.js" */
/** @import { Mark } from "../../ui/board.js" */
/** @import { Views } from "../mode.js" */
/** @import { Solve } from "./controller.js" */

/** @type {Views<Solve>["overlay"]} */
export function overlay({ context: { study } }) {
  const [{ proof, status }, { mover }] = [study.view, study];
  if (!proof || !mover) return { placing: mover };
  const isWinner = proof.winner === mover;
  const legal = proof.moves.filter(
    ([point]) => mover === "white" || !status?.fouls.includes(point),
  );
  /** @type {Mark[]} */
  const marks = legal.map(([point, after]) =>
    isWinner
      ? { point, kind: "hint", text: [t.win, `${proof.wins_in}`] }
      : { point, kind: "defence", text: [t.loss, `${after}`] },
  );
  return { marks, placing: mover };
}

/**
 * @param {Solve} solve
 * @param {ProofView} proof
 * @param {Colour} mover
 */
function proofView({ context: { study, screen } }, proof, mover) {
  const { by, winner, wins_in, ends_in_foul } = proof;
  const line = ends_in_foul ? proof.line.slice(0, -1) : proof.line;
  const foul = ends_in_foul && t.forcedFoul(study.names(...proof.line.slice(-1)));
  return [
    h("h2", { id: "answer" }, t.proved(t.kinds[by], t.winsIn(t.colours[winner], wins_in))),
    line.length > 0 &&
      button(study.names(...line), () => study.playLine(alternate(mover, line)), {
        class: "line whole",
        ...screen.previewing(numbered(mover, line)),
      }),
    foul && h("p", {}, foul),
    aside(winner === mover ? t.attackHint : t.defendHint(t.colours[other(winner)])),
  ];
}

/** @param {Solve} solve */
function finding(solve) {
  const [{ task, failure }, { view, mover }] = [solve, solve.context.study];
  if (task.isRunning) return [h("h2", {}, t.solving), h("progress", { "aria-label": t.solving })];
  if (failure) {
    const { isRuledOut, mover, by } = failure;
    const text = isRuledOut ? t.noWin(t.colours[mover], t.kinds[by]) : t.undecided;
    return h("h2", { id: "answer" }, text);
  }
  if (view.status?.ending) return h("h2", {}, t.gameOver);
  return view.proof && mover ? proofView(solve, view.proof, mover) : aside(t.solveHint);
}

/** @type {Views<Solve>["panel"]} */
export function panel(solve) {
  const { study } = solve.context;
  const { proof } = study.view;
  const finders = /** @type {const} */ (["fours", "threats"]).map((by) =>
    button(t.find(t.kinds[by]), () => study.queue.whenIdle(() => solve.find(by)), {
      class: !proof && "primary",
      "aria-disabled": !study.mover,
    }),
  );
  const advance = () => study.queue.whenIdle(() => solve.advance());
  const next = proof && button(t.nextMove, advance, { class: "primary" });
  return [
    row(finders, solve.task.isRunning ? button(t.stop, () => solve.task.stop()) : next),
    h("div", { class: "stack", "aria-live": "polite" }, finding(solve)),
  ];
}
