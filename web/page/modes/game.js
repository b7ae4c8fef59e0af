// A game against the engine. It keeps its own moves, since the tree may be explored meanwhile.

import { clerk, thinker } from "../engines.js";
import { study } from "../game/study.js";
import {
  alternate,
  colourOf,
  cut,
  follow,
  moveOf,
  other,
  positionAt,
  promote,
} from "../game/tree.js";
import { t } from "../text/text.js";

/** @import { Colour, Opening, OpeningRule, Player, Status } from "../engine/messages.js" */

/**
 * @typedef {object} Game
 * @property {Player} seat The person's. Without an opening rule, the first player is black.
 * @property {number} level From 1 to 10.
 * @property {number} seed
 * @property {OpeningRule | ""} openingRule
 * @property {string[]} actions Those under the opening rule.
 * @property {string[]} given The moves that the game started from, or that its opening made.
 * @property {string[]} moves Those since.
 * @property {boolean} hasResigned
 *
 * @typedef {object} State What the rules say of a game.
 * @property {Opening | undefined} opening While it lasts.
 * @property {Player[]} actors Who took each action.
 * @property {Status} status
 * @property {Colour} colour The person's.
 * @property {"person" | "engine" | "nobody"} turn
 */

const MOVE_MS = 2000;
/** An instant reply is easy to miss. */
const LEAST_MS = 250;
const [LEVELS, FULL_STRENGTH] = [10, 100];
/** In percent, from level 1 up. */
const LAPSES = [50, 15];

/** The node of the game's last move. @type {(game: Game) => import("../game/tree.js").Node} */
export const endOfGame = (game) => follow(study.work.root, [...game.given, ...game.moves]);

/** @param {Game} game */
function openingOf({ openingRule, actions }) {
  const { rule, size } = study.header;
  return openingRule ? { opening_rule: openingRule, rule, size, actions } : undefined;
}

/**
 * Asks the rules how the game stands, and writes it into the record.
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<State>}
 */
export async function judge(game, signal) {
  const soFar = openingOf(game);
  const opening = soFar && (await clerk.ask("opening", { opening: soFar }));
  signal.throwIfAborted();
  if (opening) {
    const left = game.given.slice(0, opening.stones.length + 1);
    if (left.length > opening.stones.length) cut(follow(study.work.root, left));
    game.given = alternate("black", opening.stones);
  }
  const end = endOfGame(game);
  const status = await clerk.ask("status", { position: positionAt(study.header, end) });
  signal.throwIfAborted();

  const colour = game.seat === (opening?.black ?? "first") ? "black" : "white";
  const isOver = game.hasResigned || status.ending !== null;
  const isOwn = opening?.turn ? opening.turn.player === game.seat : status.mover === colour;
  const [person, engine] = [t.you, t.engineName(game.level)];
  const result = game.hasResigned
    ? { winner: other(colour), reason: "R" }
    : { winner: status.winner, reason: status.ending === "foul" ? "F" : "" };
  study.header.players = colour === "black" ? [person, engine] : [engine, person];
  study.header.opening_rule = game.openingRule || null;
  study.header.opening_actions = [...game.actions];
  study.header.result = isOver ? result : null;
  promote(end);
  study.say("edit");
  const turn = isOver ? "nobody" : isOwn ? "person" : "engine";
  return {
    opening: opening?.turn ? opening : undefined,
    actors: opening?.actors ?? [],
    status,
    colour,
    turn,
  };
}

/**
 * What the engine would do now: some actions of the opening, or a move's point.
 * @param {Game} game
 * @param {State} state
 * @param {number} level
 * @param {AbortSignal} signal
 */
export async function decide(game, state, level, signal) {
  const strength = Math.floor(((level - 1) * FULL_STRENGTH) / (LEVELS - 1));
  const effort = { strength, seed: game.seed, time_ms: MOVE_MS };
  const opening = state.opening && openingOf(game);
  if (opening) return await thinker.ask("decide", { opening, ...effort }, { signal });
  const position = positionAt(study.header, endOfGame(game));
  const lapses = LAPSES[level - 1] ?? 0;
  const { lines } = await thinker.ask("move", { position, lapses, ...effort }, { signal });
  return [lines[0].moves[0]];
}

/** @type {(game: Game, state: State, signal: AbortSignal) => Promise<string[]>} */
export const hint = (game, state, signal) => decide(game, state, LEVELS, signal);

/**
 * @param {Game} game
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function reply(game, state, signal) {
  const pause = new Promise((resolve) => setTimeout(resolve, LEAST_MS));
  const actions = await decide(game, state, game.level, signal);
  await pause;
  signal.throwIfAborted();
  act(game, state, actions);
}

/**
 * @param {Game} game
 * @param {State} state
 * @param {string[]} actions
 */
export function act(game, { opening, status }, actions) {
  if (opening) game.actions.push(...actions);
  else game.moves.push(moveOf(status.mover, actions[0]));
}

/** @type {(game: Game, state: State) => boolean} */
export const canTakeBack = (game, { colour, actors }) =>
  game.hasResigned ||
  actors.includes(game.seat) ||
  game.moves.some((move) => colourOf(move) === colour);

/**
 * Goes back to before the last thing that the person did.
 * @param {Game} game
 * @param {State} state
 */
export function takeBack(game, { colour, actors }) {
  if (game.hasResigned) {
    game.hasResigned = false;
    return;
  }
  const own = game.moves.findLastIndex((move) => colourOf(move) === colour);
  const kept = Math.max(own, 0);
  if (game.moves.length > 0) cut(endOfGame({ ...game, moves: game.moves.slice(0, kept + 1) }));
  game.moves.length = kept;
  if (own < 0) game.actions.length = actors.lastIndexOf(game.seat);
}
