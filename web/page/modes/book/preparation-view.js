import { alternate, numbered } from "../../study/tree.js";
import { t } from "../../text/text.js";
import { aside, button, row } from "../../ui/controls.js";
import { h } from "../../ui/view.js";
import { outlook, tileText } from "../../ui/worth.js";
import { STONES } from "./preparation.js";

/** @import { Fourth, Prepared } from "../../study/messages.js" */
/** @import { Stones } from "../../study/tree.js" */
/** @import { Mark } from "../../ui/board.js" */
/** @import { Preparation } from "./preparation.js" */

/** So many fifth moves are ranked, so there may be more sound ones. */
const FIFTHS = 10;

/** @type {(fourth: Fourth) => string} */
const soundCount = ({ sound }) => (sound === FIFTHS ? `${sound}+` : `${sound}`);

/** After four stones they are the fifth moves, and before that the fourth. @type {(preparation: Preparation) => Mark[]} */
export function marks({ found, context }) {
  const fourths = found?.fourths ?? [];
  if (context.study.view.stones.length !== 4) {
    return fourths.map((it) => ({ point: it.point, kind: "good", text: [soundCount(it)] }));
  }
  return (fourths[0]?.fifths ?? []).map((fifth) => ({
    point: fifth.moves[0],
    kind: fifth.is_sound ? "hint" : "good",
    text: tileText(fifth),
  }));
}

/**
 * @param {Preparation} preparation
 * @param {Fourth} fourth
 */
function fourthView({ rule, context: { study, screen } }, fourth) {
  const { point, choice, kept, fifths } = fourth;
  const count = rule === "taraguchi-10" ? t.offerCount : t.askCount;
  const cells = [
    h("b", {}, study.names(point)),
    h("span", { class: "count" }, soundCount(fourth)),
    h("span", { class: "choice" }, choice === "swap" ? t.swap : choice && count(choice)),
    h("span", {}, outlook(kept, "black")),
  ];
  if (study.stones.has(point)) return h("div", { class: "line fourth" }, cells);
  /** @type {Stones} */
  const stones = new Map([[point, { colour: "white", number: 0 }]]);
  for (const [rank, fifth] of fifths.filter((it) => it.is_sound).entries()) {
    stones.set(fifth.moves[0], { colour: "black", number: rank + 1 });
  }
  const play = () => study.queue.whenIdle(() => study.play(point));
  return button(cells, play, { class: "line fourth", ...screen.previewing(stones) });
}

/**
 * @param {Preparation} preparation
 * @param {Prepared["choices"][number]} choice
 */
function choiceView({ context: { study, screen } }, choice) {
  const [{ colour, moves }, mover = "white"] = [choice, study.mover];
  const cells = [
    h("b", {}, colour ? t.takeSide(t.colours[colour]) : t.addTwo),
    h("span", { class: "rate even" }, tileText(choice).join(" ")),
    h("span", { class: "rest" }, study.names(...moves)),
  ];
  const play = () => study.playLine(alternate(mover, moves), colour ? 1 : moves.length);
  return button(cells, play, { class: "line side", ...screen.previewing(numbered(mover, moves)) });
}

/** @param {Preparation} preparation */
export function panel(preparation) {
  const { rule, found, task, isDue, context } = preparation;
  if (!rule) return [];
  const boardRule = t.boardRule(t.rules[context.study.header.rule]);
  const guide = aside(t.sentences([t.openingGuides[rule], boardRule]));
  if (!isDue) return [guide, aside(t.placeStones(STONES[rule]))];
  const { fourths = [], choices = [] } = found ?? {};
  const headings = t.fourthHeadings.map((text) => h("span", {}, text));
  return [
    guide,
    fourths.length > 0 && h("div", { class: "line fourth quiet" }, headings),
    h(
      "div",
      { id: "prepared", class: "rows" },
      fourths.map((fourth) => fourthView(preparation, fourth)),
      choices.map((choice) => choiceView(preparation, choice)),
    ),
    found && aside(choices.length ? t.choicesHint : t.soundHint),
    task.isRunning
      ? row(
          h("progress", { "aria-label": t.thinking }),
          button(t.stop, () => task.stop()),
        )
      : row(button(t.goDeeper, () => preparation.goDeeper())),
  ];
}
