// Analysis: the engine's best lines for whatever is on the board.

import { Task, thinker } from "../engines.js";
import { study } from "../game/study.js";
import { alternate, other, pointOf, stonesAt } from "../game/tree.js";
import { settings } from "../settings.js";
import { t } from "../text/text.js";
import { aside, button, row } from "../ui/controls.js";
import { numbered, previewing } from "../ui/preview.js";
import { h, redraw } from "../ui/view.js";
import { setMode } from "./modes.js";
import { blackShare, brief, rate, verdict } from "./worth.js";

/** @import { Analysis, Colour, Line, Point } from "../engine/messages.js" */
/** @import { Mark } from "../ui/board.js" */

/** A board that is left alone must not drain a battery. */
const USUAL_MS = 30_000;
const DEEP_MS = 3_600_000;

const task = new Task();
let isOn = true;
/** Whether the lines are the opponent's, as if the mover had passed. */
let isThreat = false;
/** @type {(Analysis & { owner: Colour }) | undefined} */
let found;

export function leave() {
  task.stop();
  found = undefined;
  isThreat = false;
}

export function update() {
  leave();
  if (isOn) think(USUAL_MS);
}

/** @param {number} time_ms */
function think(time_ms) {
  const { mover, position } = study;
  if (!mover) return;
  const owner = isThreat ? other(mover) : mover;
  if (isThreat)
    Object.assign(position, { first: position.first ?? mover, moves: `${position.moves} pass` });
  const shownDepth = found?.depth ?? 0;
  const show = (/** @type {Analysis} */ analysis) => {
    if (analysis.depth >= shownDepth) found = { ...analysis, owner };
    redraw();
  };
  task.start(async (signal) => {
    const request = { position, time_ms, lines: Number(settings.lines) };
    show(await thinker.ask("analyse", request, { signal, onProgress: show }));
  });
}

export function toggleThreat() {
  isThreat = !isThreat;
  found = undefined;
  task.stop();
  if (isOn || isThreat) think(USUAL_MS);
}

function toggleEngine() {
  isOn = !isOn;
  update();
}

export function playBest() {
  if (found && !isThreat) study.play(found.lines[0].moves[0]);
}

/** @param {Point} point */
export function choose(point) {
  if (!stonesAt(study.node).has(point)) study.play(point);
}

/** @type {import("./modes.js").Mode["overlay"]} */
export function overlay(pointed) {
  // An empty board is left clear.
  const lines = stonesAt(study.node).size > 0 ? (found?.lines ?? []) : [];
  /** @type {Mark[]} */
  const marks = lines.map((line, index) => ({
    point: line.moves[0],
    kind: isThreat ? "threat" : index ? "good" : "best",
    text: brief(line),
  }));
  const line = lines.find(({ moves }) => moves[0] === pointed);

  const { children, notes } = study.node;
  const labels = new Map(notes?.labels);
  for (const [index, { move }] of children.length > 1 ? children.entries() : []) {
    const point = pointOf(move);
    if (point && !labels.has(point)) labels.set(point, String.fromCharCode(65 + (index % 26)));
  }
  return {
    marks,
    labels: [...labels],
    placing: study.mover,
    line: found && line && numbered(found.owner, line.moves),
  };
}

/**
 * @param {Line} line
 * @param {Colour} owner
 */
function lineView(line, owner) {
  const add = () =>
    study.playLine(
      [...(isThreat ? alternate(other(owner), [""]) : []), ...alternate(owner, line.moves)],
      isThreat ? 2 : 1,
    );
  const [first, ...rest] = line.moves;
  const label = [
    h("span", { class: "rate" }, rate(line)),
    h("b", {}, study.names(first)),
    h("span", { class: "rest" }, study.names(...rest)),
  ];
  return button(label, add, { class: "line", ...previewing(numbered(owner, line.moves)) });
}

function gauge() {
  const share = found ? blackShare(found.lines[0], found.owner) : 0.5;
  return h(
    "svg",
    { class: found ? "gauge" : "gauge idle", "aria-hidden": true },
    h("rect", { width: `${(100 * share).toFixed(1)}%`, height: "100%" }),
  );
}

export function panel() {
  const shown = found;
  const headline = shown
    ? verdict(shown.lines[0], shown.owner)
    : study.status?.ending
      ? t.gameOver
      : isOn
        ? "…"
        : t.engineOff;
  const speed = shown && Math.round(shown.nodes / Math.max(shown.time_ms, 1));
  const canDeepen = shown && !task.isRunning && shown.lines[0].plies === null;
  const places = Array.from({ length: Number(settings.lines) }, (_, index) => shown?.lines[index]);
  return [
    h(
      "div",
      { class: "summary" },
      h("h2", { id: "verdict" }, isThreat && `${t.ifPass} `, headline),
      canDeepen
        ? button(t.deeper(shown.depth), () => think(DEEP_MS), { class: "plain small" })
        : shown && aside(t.depth(shown.depth, speed ?? 0)),
      button("", toggleEngine, {
        role: "switch",
        "aria-checked": isOn,
        "aria-label": t.engine,
        title: t.engine,
      }),
    ),
    gauge(),
    h(
      "div",
      { id: "lines", class: isThreat && "threat" },
      places.map((line) =>
        shown && line ? lineView(line, shown.owner) : h("div", { class: "line" }),
      ),
    ),
    row(
      button(t.threat, toggleThreat, { "aria-pressed": isThreat }),
      button(t.pass, () => study.whenJudged(() => study.play())),
      button(t.setUp, () => setMode("setup")),
    ),
  ];
}
