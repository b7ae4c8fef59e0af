// The work in hand: a record, and the place in it that the board shows.

import { EngineDied } from "../engine/engine.js";
import { causeOf, clerk } from "../engines.js";
import { settings } from "../settings.js";
import { named } from "./points.js";
import { cut, endOf, follow, moveOf, positionAt, promote, unpack } from "./tree.js";

/** @import { Header, Point, Rule, Status, Tree } from "../engine/messages.js" */
/** @import { Node } from "./tree.js" */

/**
 * @typedef {object} Work
 * @property {string} id
 * @property {Header} header
 * @property {Node} root
 * @property {boolean} isVast Too large to store after every change.
 * @property {import("../modes/game.js").Game | undefined} [game] One against the engine.
 * @property {import("../modes/judged.js").Review | undefined} [review]
 */

const MAX_STORED_MOVES = 50_000;

const newId = () => Math.random().toString(36).slice(2);

/**
 * @param {Tree} tree
 * @returns {Work}
 */
export function workOf(tree) {
  const isVast = tree.parents.length > MAX_STORED_MOVES;
  return { id: newId(), header: tree.header, root: unpack(tree), isVast };
}

/** @param {Header} header */
export const emptyWork = ({ rule, size }) =>
  workOf({ header: { rule, size }, parents: [], moves: "", notes: [] });

/**
 * Says `position` when that has changed and again once its status is known, `edit` when the work has
 * changed, and `step` before a change that the browser's Back should undo.
 */
class Study extends EventTarget {
  work = emptyWork({ rule: settings.rule, size: [15, 15] });
  node = this.work.root;
  /** What the rules say of the position, once the engine has answered. @type {Status | undefined} */
  status;
  /** Or else why the position cannot arise. */
  fault = "";
  /** @type {Promise<void> | undefined} */
  #judging;

  get header() {
    return this.work.header;
  }

  get position() {
    return positionAt(this.header, this.node);
  }

  /** The side to move, if that is known and the game goes on. */
  get mover() {
    return this.status?.ending ? undefined : this.status?.mover;
  }

  /** Points as the person reads them. @param {Point[]} points */
  names(...points) {
    return named(points.join(" "), this.header);
  }

  /**
   * @param {Work} work
   * @param {Node} node
   */
  open(work, node = endOf(work.root)) {
    this.say("step");
    this.show(work, node);
  }

  /**
   * @param {Work} work
   * @param {Node} node
   */
  show(work, node) {
    this.work = work;
    this.node = node;
    this.judge();
    this.say("edit");
  }

  /** @param {Node | null | undefined} node */
  goTo(node) {
    if (!node || node === this.node) return;
    this.node = node;
    this.judge();
  }

  /** Asks the engine for the status of the position. */
  judge() {
    this.status = undefined;
    this.fault = "";
    const settle = (/** @type {Status | undefined} */ status, fault = "") => {
      if (this.#judging !== judging) return;
      [this.status, this.fault, this.#judging] = [status, fault, undefined];
      this.say("position");
    };
    /** @type {Promise<void>} */
    const judging = clerk
      .ask("status", { position: this.position })
      .then(settle, (error) =>
        settle(undefined, error instanceof EngineDied ? "" : causeOf(error)),
      );
    this.#judging = judging;
    this.say("position");
  }

  /** Acts once the status is known, so that no quick click is lost. @param {() => void} act */
  async whenJudged(act) {
    while (this.#judging) await this.#judging;
    act();
  }

  /** Plays the mover's stone, or passes. @param {Point} [point] */
  play(point) {
    if (this.mover) this.playLine([moveOf(this.mover, point)]);
  }

  /**
   * Adds a line, and goes some way along it.
   * @param {string[]} moves
   * @param {number} steps
   */
  playLine(moves, steps = moves.length) {
    follow(this.node, moves);
    this.open(this.work, follow(this.node, moves.slice(0, steps)));
  }

  /** A copy to change, so that the browser's Back can bring this one back. A vast tree is shared. */
  #copy() {
    const own = { work: this.work, node: this.node };
    const { work, node } = this.work.isVast ? own : structuredClone(own);
    return { work: { ...work, id: newId(), header: { ...work.header } }, node };
  }

  /** Cuts off the move on the board, and all that follows it. */
  remove() {
    const { work, node } = this.#copy();
    if (!node.parent) return;
    const end = endOf(work.root);
    cut(node);
    if (endOf(work.root) !== end) work.header.result = null;
    this.open(work, node.parent);
  }

  promote() {
    promote(this.node);
    this.header.result = null;
    this.say("edit");
  }

  /** @param {string} comment */
  comment(comment) {
    this.node.notes = { ...this.node.notes, comment };
    this.say("edit");
  }

  /** Keeps the moves, and fails if they cannot be played under the rule. @param {Rule} rule */
  async changeRule(rule) {
    const { node, position } = this;
    for (const list of /** @type {const} */ (["black", "white", "moves"])) {
      position[list] = this.names(position[list]);
    }
    await clerk.ask("status", { position: { ...position, rule, rows: settings.rows } });
    if (node !== this.node) return;
    const copy = this.#copy();
    Object.assign(copy.work.header, { rule, rule_name: "" });
    this.open({ ...copy.work, game: undefined, review: undefined }, copy.node);
  }

  /** @param {"position" | "edit" | "step"} type */
  say(type) {
    this.dispatchEvent(new Event(type));
  }
}

export const study = new Study();
