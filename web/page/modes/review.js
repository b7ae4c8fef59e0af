// Reviewing the main line, and trying its mistakes again.

import { Task, thinker } from "../engines.js";
import { study } from "../game/study.js";
import {
  alternate,
  colourOf,
  endOf,
  movesTo,
  other,
  pathTo,
  pointOf,
  positionAt,
  stonesAt,
} from "../game/tree.js";
import { t } from "../text/text.js";
import { aside, button, row } from "../ui/controls.js";
import { nameOf } from "../ui/moves.js";
import { numbered, previewing } from "../ui/preview.js";
import { h, redraw } from "../ui/view.js";
import { graphView } from "./graph.js";
import { isFault, reviewedLine, signOf, verdicts } from "./judged.js";
import { rate } from "./worth.js";

/** @import { Colour, Judgement, Point } from "../engine/messages.js" */
/** @import { Node } from "../game/tree.js" */

const MS_PER_MOVE = 400;
const MS_PER_TRY = 1500;

const reviewing = new Task();
const checking = new Task();
/** The work that is being reviewed. @type {import("../game/study.js").Work | undefined} */
let subject;
/** A mistake that is being tried again. @type {{ mistake: Node, attempt?: Node, judgement?: Judgement | undefined } | undefined} */
let retry;

export function leave() {
  reviewing.stop();
  checking.stop();
  retry = undefined;
}

export function update() {
  if (subject !== study.work) reviewing.stop();
  if (retry && study.node === retry.mistake.parent) retry = { mistake: retry.mistake };
  else if (retry?.attempt !== study.node) retry = undefined;
  if (!retry?.attempt) checking.stop();
  redraw();
}

export function start() {
  const { work } = study;
  const end = endOf(work.root);
  /** @type {import("./judged.js").Review} */
  const review = { moves: movesTo(end), judgements: [] };
  [subject, work.review] = [work, review];
  const show = (/** @type {Judgement[]} */ judgements) => {
    review.judgements = judgements;
    study.say("edit");
  };
  reviewing.start(async (signal) => {
    const request = { position: positionAt(work.header, end), time_ms: MS_PER_MOVE };
    show(await thinker.ask("review", request, { signal, onProgress: show }));
  });
}

/** @param {Node} mistake */
function tryAgain(mistake) {
  retry = { mistake };
  study.goTo(mistake.parent);
}

/** @param {Point} point */
export function choose(point) {
  if (!study.mover || stonesAt(study.node).has(point)) return;
  const mistake = retry?.attempt ? undefined : retry?.mistake;
  study.play(point);
  if (!mistake) return;
  const known = verdicts().get(mistake);
  /** @type {NonNullable<typeof retry>} */
  const own = { mistake, attempt: study.node };
  retry = own;
  if (study.node === mistake) own.judgement = known;
  else if (point === known?.best.moves[0]) {
    own.judgement = { ...known, point, after: known.best, label: null, loses: false };
  } else {
    checking.start(async (signal) => {
      const request = { position: study.position, last: 1, time_ms: MS_PER_TRY };
      [own.judgement] = await thinker.ask("review", request, { signal });
    });
  }
}

/** @type {import("./modes.js").Mode["overlay"]} */
export function overlay() {
  const judgement = verdicts().get(study.node);
  if (retry && !retry.attempt) {
    return {
      placing: study.mover,
      marks: [{ point: pointOf(retry.mistake.move), kind: "blunder", text: "✕" }],
    };
  }
  if (!judgement || !signOf(judgement)) return { placing: study.mover };
  const { point, label } = judgement;
  return {
    marks: [{ point, kind: label ?? "blunder", text: signOf(judgement) }],
    placing: study.mover,
  };
}

/** The next mistake after the move on the board, or else the first. */
function nextFault() {
  const depth = pathTo(retry?.mistake ?? study.node).length;
  const faults = [...verdicts()]
    .filter(([, judgement]) => isFault(judgement))
    .map(([node]) => node);
  return faults.find((node) => pathTo(node).length > depth) ?? faults[0];
}

/** @type {(judgement: Judgement) => string} */
const wordFor = ({ loses, label }) => (loses ? t.losingMove : label ? t.labels[label] : "");

/**
 * @param {Judgement} judgement
 * @param {Colour} colour
 */
function judgementView(judgement, colour) {
  const { node } = study;
  const { best, after, proof } = judgement;
  const showBetter = () => {
    study.goTo(node.parent);
    study.playLine(alternate(colour, best.moves), 1);
  };
  const showProof = () => study.playLine(alternate(other(colour), proof), 1);
  return [
    h(
      "p",
      { id: "judgement" },
      h("b", {}, `${t.colours[colour]} ${nameOf(node)} `),
      h("b", { class: judgement.label ?? "blunder" }, wordFor(judgement)),
      h("span", { class: "quiet" }, ` ${rate(best)} → ${rate(after)}`),
    ),
    proof.length > 0 &&
      button(`${t.proof} ${study.names(...proof)}`, showProof, {
        class: "line whole",
        ...previewing(numbered(other(colour), proof)),
      }),
    isFault(judgement) &&
      row(
        button(t.tryAgain, () => tryAgain(node), { class: "primary" }),
        button(t.showBetter, showBetter),
      ),
  ];
}

/** @param {NonNullable<typeof retry>} retry */
function retryView({ mistake, attempt, judgement }) {
  const colour = t.colours[colourOf(mistake.move) ?? "black"];
  const isGood =
    judgement &&
    !isFault(judgement) &&
    !(judgement.after.plies !== null && judgement.after.score < 0);
  const outcome = () =>
    isGood
      ? t.goodTry(rate(judgement.after))
      : judgement
        ? t.badTry(rate(judgement.after))
        : t.checking;
  return [
    h("p", { id: "judgement" }, attempt ? outcome() : t.findBetter(colour, nameOf(mistake))),
    row(
      attempt && !isGood && button(t.tryAgain, () => tryAgain(mistake), { class: "primary" }),
      button(t.backToGame, () => study.goTo(mistake)),
    ),
  ];
}

function faultsView() {
  const line = reviewedLine();
  const faults = [...verdicts()].filter(([, judgement]) => isFault(judgement));
  const losing = faults.find(([, { loses }]) => loses)?.[0];
  const count = (/** @type {Colour} */ colour) =>
    faults.filter(([{ move }]) => colourOf(move) === colour).length;
  return [
    h(
      "div",
      { class: "summary" },
      aside(t.faultCounts(count("black"), count("white"))),
      !reviewing.isRunning && button(t.reviewAgain, start, { class: "plain small" }),
    ),
    row(
      reviewing.isRunning && button(t.stop, () => reviewing.stop()),
      faults.length > 0 && button(t.nextMistake, () => study.goTo(nextFault())),
      losing && button(t.losingMove, () => study.goTo(losing)),
    ),
    reviewing.isRunning &&
      h("progress", { max: line.length, value: verdicts().size, "aria-label": t.modes.review }),
  ];
}

export function panel() {
  if (reviewedLine().length === 0) {
    const hasMoves = study.work.root.children.length > 0;
    return [
      aside(hasMoves ? t.reviewHint : t.nothingToReview),
      hasMoves && row(button(t.startReview, start, { class: "primary" })),
    ];
  }
  const [judgement, colour] = [verdicts().get(study.node), colourOf(study.node.move)];
  const finding = retry
    ? retryView(retry)
    : judgement && colour && judgementView(judgement, colour);
  return [graphView(), faultsView(), h("div", { class: "stack", "aria-live": "polite" }, finding)];
}
