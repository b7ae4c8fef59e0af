import { alternate, colourOf, numbered, other } from "../../study/tree.js";
import { t } from "../../text/text.js";
import { aside, button, row } from "../../ui/controls.js";
import { h } from "../../ui/view.js";
import { isFault, kindOf, outlook, outlookAfter, signOf, wordFor } from "../../ui/worth.js";
import { graphView } from "./graph.js";

/** @import { Colour, Judgement, Point } from "../../engine/messages.js" */
/** @import { Mark } from "../../ui/board.js" */
/** @import { Views } from "../mode.js" */
/** @import { Inquiry, Review } from "./controller.js" */

/** @type {Views<Review>["overlay"]} */
export function overlay({ inquiry, context: { study } }) {
  const placing = study.mover;
  if (inquiry && !inquiry.attempt) {
    const { point, best } = inquiry.known;
    /** @type {Mark[]} */
    const marks = [{ point, kind: "blunder", text: [signOf(inquiry.known)] }];
    if (inquiry.isRevealed) marks.push({ point: best.moves[0], kind: "hint" });
    // The record's variations would give the answer away.
    return { placing, marks, branches: [], labels: [] };
  }
  const { judgement } = study.node;
  if (!judgement || !signOf(judgement)) return { placing };
  const { point } = judgement;
  return { placing, marks: [{ point, kind: kindOf(judgement), text: [signOf(judgement)] }] };
}

/**
 * @param {Review} review
 * @param {string} title
 * @param {Colour} first
 * @param {Point[]} points
 */
function lineView({ context: { study, screen } }, title, first, points) {
  const add = () => study.playLine(alternate(first, points), 1);
  const previewing = screen.previewing(numbered(first, points));
  return button(`${title} ${study.names(...points)}`, add, { class: "line whole", ...previewing });
}

/**
 * @param {Review} review
 * @param {Judgement} judgement
 * @param {Colour} colour
 */
function judgementView(review, judgement, colour) {
  const { study } = review.context;
  const [{ node }, { best, proof }] = [study, judgement];
  const isEnd = study.view.status?.ending;
  const now = isEnd ? t.gameOver : outlookAfter(judgement, colour);
  return [
    h(
      "p",
      { id: "judgement" },
      h("b", {}, `${t.colours[colour]} ${study.nameOf(node)} `),
      h("b", { class: kindOf(judgement) }, wordFor(judgement)),
      " ",
      h("span", { class: "quiet" }, isFault(judgement) && `${outlook(best, colour)} → `, now),
    ),
    isFault(judgement) &&
      row(
        button(t.tryAgain, () => review.inquire(node, false), { class: "primary" }),
        button(t.showBetter, () => review.inquire(node, true)),
      ),
    proof.length > 0 && lineView(review, t.proof, other(colour), proof),
  ];
}

/**
 * @param {Review} review
 * @param {Inquiry} inquiry
 */
function inquiryView(review, { mistake, known, isRevealed, attempt }) {
  const { study } = review.context;
  const [colour, judgement] = [colourOf(mistake.step) ?? "black", attempt?.judgement];
  const isLost = judgement && judgement.after.plies !== null && judgement.after.score < 0;
  const isGood = judgement && !isFault(judgement) && !isLost;
  const text = () => {
    if (judgement) return (isGood ? t.goodTry : t.badTry)(outlookAfter(judgement, colour));
    if (attempt) return t.checking;
    if (!isRevealed) return t.findBetter(t.colours[colour], study.nameOf(mistake));
    return t.betterIs(study.names(known.best.moves[0]), outlook(known.best, colour));
  };
  const again = () => review.inquire(mistake, false);
  return [
    h("p", { id: "judgement", class: !isRevealed && !isGood && "trying" }, text()),
    row(
      attempt && !isGood && button(t.tryAgain, again, { class: "primary" }),
      button(t.backToGame, () => study.goTo(mistake.path)),
    ),
    isRevealed && !attempt && lineView(review, t.bestLine, colour, known.best.moves),
  ];
}

/** @param {Review} review */
function summaryView(review) {
  const [{ task, faults, isComplete }, { study }] = [review, review.context];
  const [judged, total] = study.view.judged;
  const losing = faults.find(({ judgement }) => judgement?.loses);
  const count = (/** @type {Colour} */ colour) =>
    faults.filter(({ step }) => colourOf(step) === colour).length;
  const counts = t.faultCounts(count("black"), count("white"));
  const partial = t.judgedSoFar(judged, total, counts);
  const tally = task.isRunning ? t.judging(review.progress, total) : isComplete ? counts : partial;
  return [
    h("p", { id: "tally", class: "quiet" }, tally),
    task.isRunning &&
      h("progress", { max: total, value: review.progress, "aria-label": t.modes.review }),
    h(
      "div",
      { id: "faults", class: "row even" },
      button(t.nextMistake, () => review.goToNextFault(), { "aria-disabled": !faults.length }),
      button(t.losingMove, () => study.goTo(losing?.path), { "aria-disabled": !losing }),
      task.isRunning
        ? button(t.stop, () => review.stop())
        : button(t.reviewAgain, () => study.queue.whenIdle(() => review.start())),
      button(t.makePuzzles, () => study.queue.whenIdle(review.makePuzzles)),
    ),
  ];
}

/** @type {Views<Review>["panel"]} */
export function panel(review) {
  const { study } = review.context;
  const [judged, total] = study.view.judged;
  if (!judged && !review.task.isRunning) {
    const start = () => study.queue.whenIdle(() => review.start());
    return [
      aside(total ? t.reviewHint : t.nothingToReview),
      total > 0 && row(button(t.startReview, start, { class: "primary" })),
    ];
  }
  const [{ judgement }, colour] = [study.node, colourOf(study.node.step)];
  const finding = review.inquiry
    ? inquiryView(review, review.inquiry)
    : judgement && colour && judgementView(review, judgement, colour);
  return [
    graphView(review),
    summaryView(review),
    h("div", { id: "finding", class: "stack", "aria-live": "polite" }, finding),
  ];
}
