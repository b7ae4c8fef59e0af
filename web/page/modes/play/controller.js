// A game against Wuzi. The library keeps its moves as the main line, and says whose turn it is.

import { settings } from "../../settings.js";
import { colourOf, stepOf } from "../../study/tree.js";
import { t } from "../../text/text.js";
import { Task } from "../../ui/task.js";
import { prompt } from "./words.js";

/** @import { OpeningRule, Player, Point } from "../../engine/messages.js" */
/** @import { Game, GameView } from "../../study/messages.js" */
/** @import { Context } from "../mode.js" */

const MOVE_MS = 2000;
/** An instant reply is easy to miss. */
const LEAST_MS = 250;
const HIGHEST_LEVEL = 10;

export class Play {
  /** For the next game. @type {{ seat: Player, openingRule: OpeningRule | "", from: "empty" | "here" }} */
  choices = { seat: "first", openingRule: "", from: "empty" };
  /** Whether a new game is being chosen, though the study has one. */
  isChoosing = false;
  /** A point or another action. @type {string | undefined} */
  hint;
  #reply;
  /** The state of the game that the tasks are about. */
  #key = "";

  /**
   * @param {Context} context
   * @param {() => void} review
   */
  constructor(context, review) {
    this.context = context;
    this.review = review;
    this.hinting = new Task(context.screen);
    this.#reply = new Task(context.screen);
  }

  get state() {
    return this.isChoosing ? null : this.context.study.view.game;
  }

  get isUnderWay() {
    return Boolean(this.state && this.state.turn !== "nobody");
  }

  /** Whether a game could start from the position on the board. */
  get canStartHere() {
    const { mover, view } = this.context.study;
    return Boolean(mover) && view.stones.length > 0;
  }

  get canTakeBack() {
    if (!this.state) return false;
    const { game, colour, turns } = this.state;
    const hasActed = turns.some(({ player }) => player === game.seat);
    return game.resigned || hasActed || game.moves.some((move) => colourOf(move) === colour);
  }

  update() {
    const { study } = this.context;
    const state = study.view.game;
    const key = study.serial + JSON.stringify(state?.game);
    if (key === this.#key) return;
    this.leave();
    this.#key = key;
    if (state && study.node.path !== state.end) study.goTo(state.end);
    if (state?.turn === "engine") this.#answer(state);
  }

  leave() {
    this.#reply.stop();
    this.hinting.stop();
    this.hint = undefined;
    this.isChoosing = false;
    this.#key = "";
  }

  /** @param {Point} point */
  choose(point) {
    const [{ state }, { study, screen }] = [this, this.context];
    if (!state) return screen.notify(t.startFirst);
    if (state.turn === "nobody") return screen.notify(t.exploreElsewhere);
    if (study.node.path !== state.end) return study.goTo(state.end);
    if (state.turn !== "person" || study.stones.has(point)) return;
    const { opening, status, colour } = state;
    if (opening?.turn && !opening.legal.includes(point)) {
      screen.notify(opening.turn.task === "offer" ? t.badOffer : prompt(state));
    } else if (!opening?.turn && colour === "black" && status.fouls.includes(point)) {
      screen.notify(t.isForbidden(study.names(point)));
    } else this.take(point);
  }

  /** The game is a new study, so the one on the board stays as it is. */
  async start() {
    const { study, boards } = this.context;
    const { seat, openingRule, from } = this.choices;
    const { size } = study.header;
    const { rule } = openingRule
      ? await study.queue.run(() =>
          study.client.ask("opening", { opening: { opening_rule: openingRule, size } }),
        )
      : study.header;
    const here = !openingRule && from === "here" && this.canStartHere && study.view.position;
    await boards.openPosition(here || { rule, size }, "play");
    const [level, [seed = 0]] = [
      Number(settings.level),
      crypto.getRandomValues(new Uint32Array(1)),
    ];
    /** @type {Game} */
    const game = {
      seat,
      level,
      seed,
      names: [t.you, t.engineName(level)],
      opening_rule: openingRule || null,
      actions: [],
      given: study.node.path,
      moves: [],
      resigned: false,
    };
    await study.change({ op: "game", game, join: true });
  }

  /** The person's move, or action in the opening. @param {string} action */
  take(action) {
    if (this.state?.turn === "person") this.#set(after(this.state, [action]));
  }

  resign() {
    if (this.state && this.isUnderWay) this.#set({ ...this.state.game, resigned: true });
  }

  /** Goes back to before the last thing that the person did. */
  takeBack() {
    if (!this.state || !this.canTakeBack) return;
    const { game, colour, turns } = this.state;
    const move = game.moves.findLastIndex((move) => colourOf(move) === colour);
    const action = turns.findLastIndex(({ player }) => player === game.seat);
    if (game.resigned) this.#set({ ...game, resigned: false });
    else if (move >= 0) this.#set({ ...game, moves: game.moves.slice(0, move) });
    else this.#set({ ...game, moves: [], actions: game.actions.slice(0, action) });
  }

  askForHint() {
    const { state } = this;
    if (state?.turn !== "person") return;
    this.hinting.start(async (signal) => {
      const [hint] = await this.#decide(state, HIGHEST_LEVEL, signal);
      if (!signal.aborted) this.hint = hint;
    });
  }

  /** Wuzi's answer joins the person's move, so that one undo takes back both. @param {GameView} state */
  #answer(state) {
    const { study } = this.context;
    this.#reply.start(async (signal) => {
      const pause = new Promise((resolve) => setTimeout(resolve, LEAST_MS));
      const actions = await this.#decide(state, state.game.level, signal);
      await pause;
      await study.queue.whenIdle(
        () =>
          signal.aborted || study.change({ op: "game", game: after(state, actions), join: true }),
      );
      // The change was not made, as another tab's came first.
      if (!signal.aborted && !study.isDown) this.#answer(state);
    });
  }

  /**
   * Some actions of the opening, or a move's point.
   * @param {GameView} state
   * @param {number} level
   * @param {AbortSignal} signal
   */
  async #decide({ game, opening, position }, level, signal) {
    const { search } = this.context;
    const effort = { level, seed: game.seed, time_ms: MOVE_MS };
    if (opening?.turn && game.opening_rule) {
      const { rule, size } = position;
      const soFar = { opening_rule: game.opening_rule, rule, size, actions: game.actions };
      return await search.ask("decide", { opening: soFar, ...effort }, { signal });
    }
    const { lines } = await search.ask("move", { position, ...effort }, { signal });
    return [lines[0].moves[0]];
  }

  /** @param {Game} game */
  #set(game) {
    this.#reply.stop();
    this.#key = "";
    this.context.study.change({ op: "game", game });
  }
}

/** @type {(state: GameView, actions: string[]) => Game} */
const after = ({ game, opening, status }, actions) =>
  opening?.turn
    ? { ...game, actions: [...game.actions, ...actions] }
    : { ...game, moves: [...game.moves, stepOf(status.mover, actions[0])] };
