// Setting up a diagram, which replaces the work in hand only when it is done.

import { causeOf, clerk } from "../engines.js";
import { study, workOf } from "../game/study.js";
import { stonesAt } from "../game/tree.js";
import { t } from "../text/text.js";
import { aside, button, optionsOf, row, segments } from "../ui/controls.js";
import { notify } from "../ui/notice.js";
import { h, redraw } from "../ui/view.js";
import { setMode } from "./modes.js";

/** @import { Colour, Point } from "../engine/messages.js" */

/** @type {import("../game/tree.js").Stones} */
let stones = new Map();
/** The node that the stones were taken from. @type {import("../game/tree.js").Node | undefined} */
let source;
/** @type {Colour} */
let brush = "black";
/** @type {Colour} */
let first = "black";

export function update() {
  if (source !== study.node) {
    stones = new Map([...stonesAt(study.node)].map(([point, { colour }]) => [point, { colour }]));
    source = study.node;
  }
  first = study.status?.mover ?? first;
  redraw();
}

export function leave() {
  source = undefined;
}

/** @param {Point} point */
export function choose(point) {
  if (!stones.delete(point)) stones.set(point, { colour: brush });
}

/** @type {import("./modes.js").Mode["overlay"]} */
export const overlay = () => ({
  stones,
  last: undefined,
  labels: [],
  fouls: [],
  five: [],
  placing: brush,
});

async function finish() {
  const { rule, size } = study.header;
  const own = (/** @type {Colour} */ wanted) =>
    [...stones].flatMap(([point, { colour }]) => (colour === wanted ? point : [])).join("");
  try {
    const position = { rule, size, black: own("black"), white: own("white"), first };
    study.open(workOf(await clerk.ask("record", { position })));
    setMode("analyse");
  } catch (error) {
    notify(causeOf(error), "error");
  }
}

export function panel() {
  /** @type {typeof segments<Colour>} */
  const choice = (label, ...rest) =>
    h("div", { class: "field" }, h("span", {}, label), segments(label, ...rest));
  return [
    aside(t.setUpHint),
    choice(t.stoneToPlace, brush, optionsOf(t.colours), (colour) => {
      brush = colour;
    }),
    choice(t.sideToMove, first, optionsOf(t.colours), (colour) => {
      first = colour;
    }),
    row(
      button(t.done, finish, { class: "primary" }),
      button(t.clear, () => stones.clear()),
      button(t.cancel, () => setMode("analyse")),
    ),
  ];
}
