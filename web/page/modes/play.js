// Playing against the engine.

import { causeOf, clerk, Task } from "../engines.js";
import { emptyWork, study } from "../game/study.js";
import { follow, movesTo, pathTo, stonesAt } from "../game/tree.js";
import { choose as chooseSetting, settings } from "../settings.js";
import { t } from "../text/text.js";
import { aside, button, field, optionsOf, row, segments } from "../ui/controls.js";
import { notify } from "../ui/notice.js";
import { h, redraw } from "../ui/view.js";
import { act, canTakeBack, endOfGame, hint, judge, reply, takeBack } from "./game.js";
import { setMode } from "./modes.js";
import * as review from "./review.js";

/** @import { Opening, Player, Point } from "../engine/messages.js" */
/** @import { Game, State } from "./game.js" */

const task = new Task();
const hinting = new Task();
/** The game that is being played. @type {Game | undefined} */
let game;
/** There is none for a moment after each move. @type {State | undefined} */
let state;
/** The latest that there was, so that the panel does not blink. @type {State | undefined} */
let shown;
/** @type {string | undefined} */
let hinted;

/** For the next game. @type {{ seat: Player, openingRule: Game["openingRule"], from: "empty" | "here" }} */
const wishes = { seat: "first", openingRule: "", from: "empty" };

export function leave() {
  task.stop();
  hinting.stop();
  game = state = shown = hinted = undefined;
}

export function update() {
  // Work that died with an engine is taken up again.
  const isStuck = game && !task.isRunning && (!state || state.turn === "engine");
  if (game !== study.work.game) leave();
  else if (!isStuck) return redraw();
  game = study.work.game;
  proceed();
}

/** Plays on until it is the person's turn. */
function proceed() {
  const own = game;
  hinting.stop();
  hinted = undefined;
  state = undefined;
  if (!own) return;
  task.start(async (signal) => {
    for (;;) {
      state = await judge(own, signal);
      shown = state;
      study.goTo(endOfGame(own));
      if (state.turn !== "engine") return;
      await reply(own, state, signal);
      state = undefined;
    }
  });
}

async function start() {
  const { seat, openingRule } = wishes;
  const isHere = !openingRule && wishes.from === "here";
  const { size } = study.header;
  const { rule } = openingRule
    ? await clerk.ask("opening", { opening: { opening_rule: openingRule, size } })
    : study.header;
  const work = emptyWork({ rule, size });
  const given = isHere ? movesTo(study.node) : [];
  const end = follow(work.root, given);
  const source = isHere ? pathTo(study.node) : [];
  for (const [index, node] of pathTo(end).entries()) node.notes = source[index]?.notes;
  const [level, seed] = [Number(settings.level), Math.floor(Math.random() * 2 ** 32)];
  work.game = { seat, level, seed, openingRule, actions: [], given, moves: [], hasResigned: false };
  study.open(work, end);
}

/** Changes the game, if its state is known. @param {(game: Game, state: State) => unknown} change */
function amend(change) {
  if (!game || !state) return;
  change(game, state);
  proceed();
}

/** @param {string} action */
const take = (action) => amend((game, state) => act(game, state, [action]));

/** @param {Point} point */
export function choose(point) {
  if (!game) return notify(t.startFirst);
  if (state?.turn !== "person") return;
  if (study.node !== endOfGame(game)) return study.goTo(endOfGame(game));
  if (stonesAt(study.node).has(point)) return;
  const { opening, status, colour } = state;
  if (opening && !opening.legal.includes(point)) {
    notify(opening.turn?.task === "offer" ? t.badOffer : prompt(opening));
  } else if (colour === "black" && status.fouls.includes(point))
    notify(t.isForbidden(study.names(point)));
  else take(point);
}

/** @type {(action: string) => boolean} */
const isPoint = (action) => /^[a-z]\d/.test(action);

/** @type {import("./modes.js").Mode["overlay"]} */
export function overlay() {
  if (!game || !shown || study.node !== endOfGame(game)) return {};
  const { opening, status } = shown;
  const turn = state?.turn === "person" ? (opening?.turn ?? { task: "place" }) : undefined;
  const hasZone = turn && ("inside" in turn || "outside" in turn);
  return {
    placing: turn?.task === "place" || turn?.task === "offer" ? status.mover : undefined,
    allowed: (hasZone && opening?.legal) || [],
    ghosts: new Map(opening?.offers.map((point) => [point, { colour: "black" }])),
    marks: hinted && isPoint(hinted) ? [{ point: hinted, kind: "hint" }] : [],
  };
}

function askForHint() {
  hinting.start(async (signal) => {
    if (game && state?.turn === "person") [hinted] = await hint(game, state, signal);
  });
}

/** @param {Opening} opening */
function prompt({ turn, stones, offers_due }) {
  if (turn?.task === "place") return t.place(stones.length + 1, t.zone(turn.inside, turn.outside));
  if (turn?.task === "offer") return t.offer(turn.left);
  return turn
    ? t.tasks[turn.task] + (turn.task === "choose" && offers_due ? t.offersDue(offers_due) : "")
    : "";
}

/**
 * @param {string} action
 * @param {State} state
 */
function nameOfAction(action, { colour, opening }) {
  if (action === "swap") return t.takeColour(t.colours[colour === "black" ? "white" : "black"]);
  if (action === "stay") return t.keepColour(t.colours[colour]);
  if (action === "add") return t.addTwo;
  if (isPoint(action)) return study.names(action);
  return opening?.turn?.task === "choose" ? t.offerMany(action) : action;
}

/** @param {State} state */
function headline({ turn, colour, opening }) {
  const { result } = study.header;
  if (turn === "engine") return t.thinking;
  if (turn === "person") return opening ? prompt(opening) : t.yourMove;
  if (!result?.winner) return t.endings.draw();
  return result.winner === colour ? t.youWon : result.reason === "R" ? t.youResigned : t.youLost;
}

function toReview() {
  setMode("review");
  review.start();
}

function endGame() {
  study.work.game = undefined;
  study.say("edit");
  update();
}

/**
 * @param {Game} game
 * @param {State} state
 */
function gameView(game, state) {
  const { turn, colour, opening } = state;
  const answers =
    turn === "person" ? (opening?.legal.filter((action) => !isPoint(action)) ?? []) : [];
  const facts = [
    t.youAre(t.colours[colour]),
    t.levelName(game.level),
    game.openingRule && t.openingRules[game.openingRule],
  ];
  const resign = () => amend((game) => Object.assign(game, { hasResigned: true }));
  const isFirst = !canTakeBack(game, state);
  const back = button(
    t.takeBack,
    () => amend((game, state) => canTakeBack(game, state) && takeBack(game, state)),
    { "aria-disabled": isFirst },
  );
  const advice = hinting.isRunning ? t.thinking : hinted && t.hintIs(nameOfAction(hinted, state));
  return [
    h("h2", { id: "turn", "aria-live": "polite" }, headline(state)),
    aside(facts.filter(Boolean).join(" · ")),
    answers.length > 0 &&
      h(
        "div",
        { id: "answers", class: "row" },
        answers.map((action) =>
          button(nameOfAction(action, state), () => take(action), { class: "primary" }),
        ),
      ),
    turn === "nobody"
      ? row(back, button(t.startReview, toReview, { class: "primary" }), button(t.newGame, endGame))
      : row(
          back,
          button(t.hint, askForHint, { "aria-disabled": turn !== "person" }),
          button(t.resign, resign),
        ),
    h("p", { "aria-live": "polite" }, advice),
  ];
}

function formView() {
  /** @type {<Name extends keyof typeof wishes>(name: Name) => (value: (typeof wishes)[Name]) => void} */
  const wish = (name) => (value) => {
    wishes[name] = value;
  };
  const seats = wishes.openingRule ? t.seats : { first: t.colours.black, second: t.colours.white };
  const levels = Array.from(
    { length: 10 },
    (_, index) =>
      /** @type {[typeof settings.level, string]} */ ([`${index + 1}`, t.levelChoice(index + 1)]),
  );
  const hasStones = stonesAt(study.node).size > 0;
  return [
    h(
      "div",
      { class: "field" },
      h("span", {}, t.youPlay),
      segments(t.youPlay, wishes.seat, optionsOf(seats), wish("seat")),
    ),
    field(t.level, settings.level, levels, (level) => chooseSetting("level", level)),
    field(
      t.openingRule,
      wishes.openingRule,
      optionsOf({ "": t.freeOpening, ...t.openingRules }),
      wish("openingRule"),
    ),
    wishes.openingRule
      ? aside(t.openingGuides[wishes.openingRule])
      : hasStones && field(t.startFrom, wishes.from, optionsOf(t.starts), wish("from")),
    row(
      button(t.startGame, () => start().catch((error) => notify(causeOf(error), "error")), {
        class: "primary",
      }),
    ),
  ];
}

export function panel() {
  if (!game) return formView();
  return shown ? gameView(game, shown) : [row(button(t.newGame, endGame))];
}
