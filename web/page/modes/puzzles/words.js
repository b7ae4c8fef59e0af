// What a puzzle asks, and what a move in it has done, as people read it.

import { named } from "../../study/points.js";
import { other } from "../../study/tree.js";
import { t } from "../../text/text.js";

/** @import { Point } from "../../engine/messages.js" */
/** @import { Attempt } from "./attempt.js" */

/** The winner's moves up to the five, which comes a ply after a foul. @type {(line: Point[]) => number} */
const movesOf = (line) => Math.floor(line.length / 2) + 1;

/** @param {Attempt} attempt */
export function question({ puzzle: { task, position }, refusal }) {
  const mover = t.colours[position.first];
  if (refusal === "unsupported" || task?.goal === "other") return t.cannotJudge;
  if (task?.goal === "defend") return t.toDefend(mover);
  if (task?.within) return t.toWinWithin(mover, task.within);
  return task?.by === "fours" ? t.toWinByFours(mover) : t.toWin(mover);
}

/** @param {Attempt} attempt */
function instruction({ puzzle: { position }, left }) {
  if (!left) return t.provingPuzzle;
  if (left.task.goal !== "win") return t.stopTheWin(t.colours[other(position.first)]);
  return t.sentences([t.howToWin[left.task.by], t.takesMoves(movesOf(left.answer))]);
}

/** @param {Attempt} attempt */
function success({ puzzle: { position }, verdict, posed, moves, outcome }) {
  const foul = verdict?.is === "solved" && verdict.foul;
  const best = posed?.task.goal === "win" ? movesOf(posed.answer) : Infinity;
  const sentences = [
    t.puzzleSolved,
    foul && t.forcedFoul(named(foul, position)),
    posed?.task.goal === "defend" && t.noWinLeft(t.colours[other(position.first)]),
    movesOf(moves) + (foul ? 1 : 0) > best && t.shorterWin(best),
    outcome === "failed" && t.comesBack,
  ];
  return t.sentences(sentences.filter((sentence) => typeof sentence === "string"));
}

/** The one thing to tell the person now. @param {Attempt} attempt */
export function feedback(attempt) {
  const { puzzle, refusal, verdict, tried, left, help } = attempt;
  const name = (/** @type {Point[]} */ ...points) => named(points.join(" "), puzzle.position);
  const [own, theirs] = [puzzle.position.first, other(puzzle.position.first)].map(
    (it) => t.colours[it],
  );
  if (refusal) return t.refusals[refusal];
  if (help === 3) return t.sentences([t.answerIs(name(...(left?.answer ?? []))), t.comesBack]);
  if (help && !tried) return help === 1 ? t.hintRegion : t.hintIs(name(left?.answer[0] ?? ""));
  if (!verdict) return tried ? t.checking : instruction(attempt);
  const task = left?.task.goal === "win" ? left.task : undefined;
  const win = task?.within ? t.winWithin(task.within) : t.winKinds[task?.by ?? "any"];
  const move = name(tried ?? "");
  switch (verdict.is) {
    case "solved":
      return success(attempt);
    case "right":
      return t.rightMove(theirs ?? "", name(verdict.reply));
    case "foul":
      return t.isForbidden(move);
    case "loses":
      return t.losesTo(move, t.winsIn(theirs ?? "", movesOf(verdict.line)));
    case "not forcing":
      return (task?.by === "fours" ? t.noFour : t.noThreat)(move);
    case "stopped":
      return verdict.defence
        ? t.stoppedBy(name(verdict.defence), own ?? "", win)
        : t.stoppedAfter(move, own ?? "", win);
    case "other win":
      return t.otherWin(move, win);
    case "undecided":
      return t.undecidedMove(move);
  }
}
