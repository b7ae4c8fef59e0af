import { t } from "../../text/text.js";
import { aside, button, field, optionsOf, row } from "../../ui/controls.js";
import { h } from "../../ui/view.js";
import { scoreOf } from "../../ui/worth.js";
import { STONES } from "./preparation.js";
import * as preparationViews from "./preparation-view.js";
import { knownOutlook, knownTile } from "./words.js";

/** @import { ExploredGame, KnownMove, Overview, Tally } from "../../study/messages.js" */
/** @import { Mark } from "../../ui/board.js" */
/** @import { Views } from "../mode.js" */
/** @import { Explorer } from "./controller.js" */

/** A part of the bar that is narrower than this has no room for its number. */
const LEAST_NAMED_PERCENT = 18;

/** @type {Views<Explorer>["overlay"]} */
export function overlay({ overview, preparation, isLabelling, context: { study } }) {
  const placing = isLabelling ? undefined : study.mover;
  if (preparation.isDue) return { placing, marks: preparationViews.marks(preparation) };
  const { moves = [], labels = [] } = overview ?? {};
  /** @type {Mark[]} */
  const marks = moves.flatMap(({ points, known }) => {
    const kind = known?.result === "win" ? "hint" : known?.result === "loss" ? "blunder" : "good";
    return points.map((point) => ({ point, kind, text: known ? knownTile(known) : [] }));
  });
  return { placing, marks, labels: [...new Map([...labels, ...study.view.labels])] };
}

/** The games that have a result, by who won. @param {Tally} tally */
function bar({ black, draws, white }) {
  const [total, parts] = [black + draws + white, Object.entries({ black, draws, white })];
  let x = 0;
  const shapes = parts.map(([name, games]) => {
    const [left, width] = [x, (100 * games) / (total || 1)];
    x += width;
    const middle = { x: `${left + width / 2}%`, y: "50%", dy: "0.36em" };
    return h(
      "g",
      { class: name },
      h("rect", { x: `${left}%`, width: `${width}%`, height: "100%" }),
      width >= LEAST_NAMED_PERCENT && h("text", middle, `${Math.round(width)}%`),
    );
  });
  const props = { class: "results", role: "img", "aria-label": t.results(black, draws, white) };
  return total ? h("svg", props, shapes) : h("span");
}

function headings() {
  const { move, worth, games, results } = t.bookHeadings;
  const sides = results.map((name) => h("span", {}, name));
  return h(
    "div",
    { class: "line headings quiet" },
    h("span", {}, move),
    h("span", {}, worth),
    h("span", { class: "count" }, games),
    h("span", { class: "sides" }, sides),
  );
}

/**
 * @param {Explorer} explorer
 * @param {KnownMove} move
 */
function moveView({ overview, context: { study } }, { points: [point], known, tally }) {
  const label = overview?.labels.find(([at]) => at === point)?.[1];
  const cells = [
    h("span", { class: "name" }, h("b", {}, study.names(point)), label && ` ${label}`),
    h("span", { class: "worth" }, known && knownTile(known).join(" ")),
    h("span", { class: "count" }, tally.games || ""),
    bar(tally),
  ];
  const props = { class: "line known", title: known?.is_imported && t.imported };
  return button(cells, () => study.queue.whenIdle(() => study.play(point)), props);
}

/**
 * @param {Explorer} explorer
 * @param {ExploredGame} game
 */
function gameView(explorer, game) {
  const { study, screen } = explorer.context;
  const { players, result, next, event, date } = game;
  const title = `${players[0] || "?"} ${scoreOf(result) || "–"} ${players[1] || "?"}`;
  const facts = [next && study.names(next), event, date].filter(Boolean).join(" · ");
  const open = () => study.queue.whenIdle(() => screen.attempt(() => explorer.openGame(game)));
  const label = [h("b", {}, title), h("span", { class: "quiet" }, facts)];
  return button(label, open, { class: "plain entry" });
}

/**
 * @param {Explorer} explorer
 * @param {Overview} overview
 */
function findings(explorer, { known, tally, moves, games }) {
  const { mover } = explorer.context.study;
  const headline = known && mover && knownOutlook(known, mover);
  const count = tally.games > 0 && t.gameCount(tally.games);
  return [
    h("h2", { id: "verdict" }, [headline, count].filter(Boolean).join(" · ")),
    h(
      "div",
      { id: "known", class: "rows" },
      moves.length > 0 && headings(),
      moves.map((move) => moveView(explorer, move)),
      moves.length === 0 && aside(t.noKnownMoves[explorer.source]),
    ),
    games.length > 0 &&
      h(
        "div",
        { id: "played", class: "rows" },
        games.map((game) => gameView(explorer, game)),
      ),
  ];
}

/** @param {Explorer} explorer */
function editing(explorer) {
  const comment = {
    rows: 1,
    placeholder: t.bookComment,
    "aria-label": t.bookComment,
    value: explorer.comment,
    // What is typed before the book's text has come would seem to replace it.
    readonly: !explorer.overview && "",
    oninput: (/** @type {{ target: HTMLTextAreaElement }} */ event) =>
      explorer.typeComment(event.target.value),
    onblur: () => explorer.saveComment(),
  };
  const toggle = () => Object.assign(explorer, { isLabelling: !explorer.isLabelling });
  return [
    h("textarea", comment),
    row(
      button(t.labelPoint, toggle, { "aria-pressed": explorer.isLabelling }),
      button(t.addToBook, () => explorer.addStudy()),
    ),
  ];
}

/** @type {Views<Explorer>["panel"]} */
export function panel(explorer) {
  const { overview, source, player, preparation, context } = explorer;
  const rules = /** @type {(keyof typeof STONES)[]} */ (Object.keys(STONES));
  const names = rules.map((rule) => /** @type {const} */ ([rule, t.openingRules[rule]]));
  const options = [/** @type {const} */ (["", t.freeOpening]), ...names];
  const prepare = field(t.prepareFor, preparation.rule, options, (rule) =>
    preparation.setRule(rule),
  );
  if (preparation.isDue) return [prepare, ...preparationViews.panel(preparation)];

  const filter = {
    type: "search",
    placeholder: t.player,
    "aria-label": t.player,
    value: player,
    oninput: (/** @type {{ target: HTMLInputElement }} */ event) =>
      explorer.look({ player: event.target.value }),
  };
  const pickSource = (/** @type {Explorer["source"]} */ source) => explorer.look({ source });
  const sources = optionsOf(t.sources).map(([own, name]) =>
    button(name, () => pickSource(own), { "aria-pressed": own === source }),
  );
  return [
    h(
      "div",
      { class: "sources", role: "group", "aria-label": t.explore },
      context.hasBook && sources,
      h("input", filter),
    ),
    h("div", { class: "stack findings" }, overview && findings(explorer, overview)),
    source === "book" ? editing(explorer) : overview?.comment && aside(overview.comment),
    prepare,
    h("div", { class: "stack" }, preparationViews.panel(preparation)),
  ];
}
