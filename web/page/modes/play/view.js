import { confirmDialog } from "../../dialogs/confirm.js";
import { CHOICES, choose, settings } from "../../settings.js";
import { t } from "../../text/text.js";
import { aside, button, field, optionsOf, row, segments } from "../../ui/controls.js";
import { h } from "../../ui/view.js";
import { account, isPoint, nameOfAction, outcome, prompt } from "./words.js";

/** @import { GameView } from "../../study/messages.js" */
/** @import { Views } from "../mode.js" */
/** @import { Play } from "./controller.js" */

/** @type {Views<Play>["overlay"]} */
export function overlay({ state, hint, context: { study } }) {
  if (!state || study.node.path !== state.end) return {};
  const { opening, status } = state;
  const turn = state.turn === "person" ? (opening?.turn ?? { task: "place" }) : undefined;
  const hasZone = turn && ("inside" in turn || "outside" in turn);
  const offers = opening?.turn ? opening.offers : [];
  return {
    placing: turn?.task === "place" || turn?.task === "offer" ? status.mover : undefined,
    allowed: (hasZone && opening?.legal) || [],
    ghosts: new Map(offers.map((point) => [point, { colour: "black" }])),
    marks: hint && isPoint(hint) ? [{ point: hint, kind: "hint" }] : [],
  };
}

/** @param {GameView} state */
function headline(state) {
  const { turn, colour, game, status } = state;
  if (turn === "engine") return t.thinking;
  if (turn === "person") return prompt(state);
  if (game.resigned) return t.youResigned;
  return status.winner ? (status.winner === colour ? t.youWon : t.youLost) : t.endings.draw();
}

/**
 * @param {Play} play
 * @param {GameView} state
 */
function gameView(play, state) {
  const { study, screen } = play.context;
  const { game, turn, colour, opening } = state;
  /** @type {(act: () => void) => () => void} */
  const inTurn = (act) => () => study.queue.whenIdle(act);
  const answers = turn === "person" ? (opening?.legal.filter((it) => !isPoint(it)) ?? []) : [];
  const answer = (/** @type {string} */ action) =>
    button(nameOfAction(action, state, study), () => play.take(action), { class: "primary" });
  const facts = [
    t.youAre(t.colours[colour]),
    t.levelName(game.level),
    game.opening_rule && t.openingRules[game.opening_rule],
  ];
  const back = button(
    t.takeBack,
    inTurn(() => play.takeBack()),
    { "aria-disabled": !play.canTakeBack },
  );
  const resign = () =>
    screen.show(
      confirmDialog(
        screen,
        "resign",
        t.resignWarning,
        t.resign,
        inTurn(() => play.resign()),
      ),
    );
  const chooseAnother = () => {
    play.isChoosing = true;
  };
  const advice = play.hinting.isRunning
    ? t.thinking
    : play.hint && t.hintIs(nameOfAction(play.hint, state, study));
  const story =
    turn === "person" && t.sentences([account(state, study), outcome(state)].filter(Boolean));
  return [
    h("h2", { id: "turn", "aria-live": "polite" }, headline(state)),
    story && h("p", { id: "story" }, story),
    answers.length > 0 && h("div", { id: "answers", class: "row even" }, answers.map(answer)),
    advice && h("p", { id: "advice", role: "status" }, advice),
    turn === "nobody"
      ? row(
          back,
          button(t.startReview, play.review, { class: "primary" }),
          button(t.newGame, chooseAnother),
        )
      : row(
          back,
          button(t.hint, () => play.askForHint(), { "aria-disabled": turn !== "person" }),
          button(t.resign, resign),
        ),
    aside(facts.filter(Boolean).join(" · ")),
  ];
}

/** @param {Play} play */
function formView(play) {
  const [{ choices }, { study, screen }] = [play, play.context];
  /** @type {<Name extends keyof typeof choices>(name: Name) => (value: (typeof choices)[Name]) => void} */
  const set = (name) => (value) => {
    choices[name] = value;
  };
  const seats = choices.openingRule ? t.seats : { first: t.colours.black, second: t.colours.white };
  const levels = CHOICES.level
    .toSorted((a, b) => Number(a) - Number(b))
    .map((level) => /** @type {const} */ ([level, t.levelChoice(Number(level))]));
  const openingRules = optionsOf({ "": t.freeOpening, ...t.openingRules });
  const start = () => study.queue.whenIdle(() => screen.attempt(() => play.start()));
  return [
    h(
      "div",
      { class: "form" },
      segments(t.youPlay, choices.seat, optionsOf(seats), set("seat")),
      field(t.level, settings.level, levels, (level) => choose("level", level)),
      field(t.openingRule, choices.openingRule, openingRules, set("openingRule")),
      !choices.openingRule &&
        play.canStartHere &&
        field(t.startFrom, choices.from, optionsOf(t.starts), set("from")),
      button(t.startGame, start, { class: "primary" }),
    ),
    choices.openingRule && aside(t.openingGuides[choices.openingRule]),
  ];
}

/** @type {Views<Play>["panel"]} */
export const panel = (play) => (play.state ? gameView(play, play.state) : formView(play));
