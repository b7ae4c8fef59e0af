import { signsDialog } from "../../dialogs/signs.js";
import { settings } from "../../settings.js";
import { numbered } from "../../study/tree.js";
import { t } from "../../text/text.js";
import { aside, button, iconButton, optionsOf, row } from "../../ui/controls.js";
import { h } from "../../ui/view.js";
import { blackShare, leader, outlook, tileText } from "../../ui/worth.js";

/** @import { Colour, Line, Point } from "../../engine/messages.js" */
/** @import { Mark } from "../../ui/board.js" */
/** @import { Views } from "../mode.js" */
/** @import { Analyse } from "./controller.js" */

/** @type {(point: Point) => Mark} */
const crossedOut = (point) => ({ point, kind: "threat", text: ["✕"] });

/** @type {Views<Analyse>["overlay"]} */
export function overlay(
  { found, isThreat, restriction, isRestricting, context: { study } },
  pointed,
) {
  // An empty board is left clear.
  const lines = study.view.stones.length > 0 ? (found?.lines ?? []) : [];
  /** @type {Mark[]} */
  const marks = lines.map((line, index) => ({
    point: line.moves[0],
    kind: isThreat ? "threat" : index ? "good" : "best",
    text: tileText(line),
  }));
  const { kind, points } = restriction;
  if (kind === "exclude") marks.push(...points.map(crossedOut));
  const allowed = kind === "only" ? points : [];
  if (isRestricting) return { marks, allowed };
  const line = lines.find(({ moves }) => moves[0] === pointed);
  return {
    marks,
    allowed,
    placing: study.mover,
    line: found && line && numbered(found.owner, line.moves),
  };
}

/**
 * @param {Analyse} analyse
 * @param {Line} line
 * @param {Colour} owner
 */
function lineView(analyse, line, owner) {
  const { study, screen } = analyse.context;
  const [[first, ...rest], text] = [line.moves, outlook(line, owner)];
  const label = [
    h("span", { class: text === t.even ? "rate even" : `rate ${leader(line, owner)}` }, text),
    h("b", {}, study.names(first)),
    h("span", { class: "rest" }, study.names(...rest)),
  ];
  const previewing = screen.previewing(numbered(owner, line.moves));
  return button(label, () => analyse.addLine(line, owner), { class: "line", ...previewing });
}

/** @param {Analyse} analyse */
function summary(analyse) {
  const { found, isOn, isThreat, task } = analyse;
  const { status } = analyse.context.study.view;
  const waiting = status?.ending ? t.gameOver : isOn || isThreat ? "…" : t.engineOff;
  const headline = found ? outlook(found.lines[0], found.owner) : waiting;
  const isRestricted = found && analyse.restriction.points.length > 0;
  const speed = found && Math.round(found.nodes / Math.max(found.time_ms, 1));
  const canDeepen = found && !task.isRunning && found.lines[0].plies === null;
  return h(
    "div",
    { class: "summary" },
    h(
      "h2",
      { id: "verdict" },
      isThreat && `${t.ifPass} `,
      isRestricted && `${t.ifRestricted} `,
      headline,
    ),
    canDeepen
      ? button(t.deeper(found.depth), () => analyse.goDeeper(), { class: "plain small" })
      : found && aside(t.depth(found.depth, speed ?? 0)),
    button("", () => analyse.toggleEngine(), {
      role: "switch",
      "aria-checked": isOn,
      "aria-label": t.engine,
      title: t.engine,
    }),
  );
}

/** @param {Analyse} analyse */
function actions(analyse) {
  const [{ study, screen }, { isThreat, restriction }] = [analyse.context, analyse];
  return row(
    button(t.threat, () => analyse.toggleThreat(), { "aria-pressed": isThreat }),
    button(t.restrict, () => Object.assign(analyse, { isRestricting: true }), {
      "aria-pressed": restriction.points.length > 0,
    }),
    button(t.pass, () => study.queue.whenIdle(() => study.play())),
    button(t.setUp, () => study.queue.whenIdle(() => screen.attempt(() => analyse.setUp()))),
    button(t.modes.tools, () => study.queue.whenIdle(() => study.setMode("tools"))),
    iconButton("help", t.dialogs.signs, () => screen.show(signsDialog)),
  );
}

/** @param {Analyse} analyse */
function restricting(analyse) {
  const { kind, points } = analyse.restriction;
  const kinds = optionsOf(t.restrictions).map(([own, name]) =>
    button(name, () => analyse.restrict(own, points), { "aria-pressed": own === kind }),
  );
  return h(
    "div",
    { class: "stack" },
    row(
      kinds,
      button(t.clear, () => analyse.restrict(kind, []), { "aria-disabled": !points.length }),
      button(t.done, () => Object.assign(analyse, { isRestricting: false }), { class: "primary" }),
    ),
    aside(t.restrictHint),
  );
}

/** @type {Views<Analyse>["panel"]} */
export function panel(analyse) {
  const { found, isRestricting } = analyse;
  const share = found ? blackShare(found.lines[0], found.owner) : 0.5;
  const length = Math.max(Number(settings.lines), found?.lines.length ?? 0);
  const places = Array.from({ length }, (_, index) => found?.lines[index]);
  return [
    summary(analyse),
    h(
      "svg",
      { class: found ? "gauge" : "gauge idle", "aria-hidden": true },
      h("rect", { width: `${(100 * share).toFixed(1)}%`, height: "100%" }),
    ),
    h(
      "div",
      { id: "lines" },
      places.map((line) =>
        found && line ? lineView(analyse, line, found.owner) : h("div", { class: "line" }),
      ),
    ),
    h("p", { id: "whose", class: "quiet" }, found && t.whoseChances(t.colours[found.owner])),
    isRestricting ? restricting(analyse) : actions(analyse),
  ];
}
