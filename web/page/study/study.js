// The open study. A change is stored first, then the library applies it and gives the new view.

import { Client } from "../engine/engine.js";
import { settings } from "../settings.js";
import { t } from "../text/text.js";
import { lineOf, sourceOf } from "./file.js";
import { Journal } from "./journal.js";
import { linkTo } from "./link.js";
import { named, words } from "./points.js";
import { Queue } from "./queue.js";
import { colourOf, link, pointOf, stepOf } from "./tree.js";

/** @import { Point } from "../engine/messages.js" */
/** @import { ModeName, Place, Store } from "../store/store.js" */
/** @import { Bytes } from "./file.js" */
/** @import { Change, Path, Source, Step, StudyMessages, View } from "./messages.js" */
/** @import { Node, Stones } from "./tree.js" */

/** These only add, so they are still right after changes that this tab had not seen. */
const ADDITIONS = ["play", "comment", "proof"];
/** These leave the board where it is. */
const IN_PLACE = ["comment", "review", "proof"];
const NAMED_MOVES = 8;

/** What is shown until the engine has answered. @type {View} */
const BLANK = {
  entry: 0,
  entries: 1,
  header: { rule: settings.rule, size: [15, 15] },
  name: "",
  has_rule: true,
  is_library: false,
  has_puzzles: false,
  nodes: [{ up: 0, step: "-" }],
  cursor: 0,
  comment: "",
  stones: [],
  labels: [],
  shapes: [],
  position: null,
  status: null,
  fault: [],
  remarks: [],
  ahead: "",
  game: null,
  proof: null,
  judged: [0, 0],
  undos: 0,
  redos: 0,
};

/**
 * Says `change` when its view or its mode has changed, `edit` after an undoable change of this tab's,
 * `idle` when no request is left, and `down` when its engine has gone.
 */
export class Study extends EventTarget {
  view = BLANK;
  #nodes = link(BLANK.nodes);
  /** @type {ModeName} */
  mode = "analyse";
  /** There is none until a study has opened. @type {Journal | undefined} */
  journal;
  /** @type {Source} */
  source = {};
  /** Counts the studies that this tab has opened. */
  serial = 0;
  /** Whether the engine has gone, and has yet to be given the study again. */
  isDown = false;
  isLoading = false;
  /** Whether a change is on its way to the store. */
  isWriting = false;
  queue = new Queue(() => this.#say("idle"));
  /** The comment as it has been typed, until the view has it. @type {{ at: Path, text: string, isQueued: boolean } | undefined} */
  #typed;
  #report;

  /**
   * @param {import("../engine/engine.js").Connect} connect
   * @param {Store} store
   * @param {(error: unknown) => void} report
   */
  constructor(connect, store, report) {
    super();
    this.store = store;
    this.#report = report;
    /** Its own connection, so that it never waits for a search. @type {Client<StudyMessages>} */
    this.client = new Client(connect, () => {
      this.isDown = true;
      this.#say("down");
    });
  }

  get root() {
    return /** @type {Node} */ (this.#nodes[0]);
  }

  /** The node on the board. */
  get node() {
    return this.#nodes[this.view.cursor] ?? this.root;
  }

  get header() {
    return this.view.header;
  }

  /** @returns {Stones} */
  get stones() {
    return new Map(this.view.stones.map(([point, colour, number]) => [point, { colour, number }]));
  }

  /** The side to move, if the game goes on. */
  get mover() {
    return this.view.status?.ending ? undefined : this.view.status?.mover;
  }

  /** It changes whenever the position does. */
  get positionKey() {
    return JSON.stringify(this.view.position);
  }

  get comment() {
    return this.#typed?.at === this.node.path ? this.#typed.text : this.view.comment;
  }

  /** @returns {Place} */
  get place() {
    const { journal, view, node, mode } = this;
    return { id: journal?.id, link: linkTo(view), entry: view.entry, path: node.path, mode };
  }

  /** Points as the person reads them. @param {Point[]} points */
  names(...points) {
    return named(points.join(" "), this.header);
  }

  /** @param {Node} node */
  nameOf({ step }) {
    return colourOf(step) ? this.names(pointOf(step)) || t.pass : "…";
  }

  /**
   * Replaces the study, or fails and leaves it. One that has no id is stored at its first change.
   * @param {() => Promise<{ file: Bytes, id?: string | undefined }>} fetch
   * @param {Place} place
   * @param {{ strict?: boolean, keep?: boolean }} options Whether to check it, and to store it at once.
   */
  load(fetch, { entry = 0, path, mode = "analyse" }, { strict = false, keep = false } = {}) {
    this.isLoading = true;
    return this.queue.run(async () => {
      try {
        if (this.journal?.failure) await this.journal.add();
        if (this.journal?.failure && !confirm(t.leaveUnsaved)) throw new Error(t.notLeft);
        const { file, id } = await fetch();
        // With no study to give it again, a new engine lacks nothing.
        if (!this.journal) this.isDown = false;
        await this.client.ask("load", { strict }, { file });
        const view = await this.client.ask("view", { entry, path, rows: settings.rows });
        this.journal = new Journal(this.store, file, id);
        if (keep && !id) await this.journal.add();
        this.source = sourceOf(file);
        this.serial += 1;
        this.mode = mode;
        this.isDown = false;
        this.#typed = undefined;
        this.#show(view);
      } finally {
        this.isLoading = false;
      }
    });
  }

  /** Stores what is unsaved, takes in other tabs' changes, and restarts an engine that has gone. */
  sync() {
    return this.#attempt(async (journal) => {
      const news = journal.id || journal.failure ? await journal.add() : undefined;
      if (this.isDown) {
        await this.client.ask("load", { strict: false }, { file: journal.file });
        this.isDown = false;
      } else if (news?.length) await this.client.ask("edit", {}, { file: news });
      await this.#look();
    });
  }

  /** @param {ModeName} mode */
  setMode(mode) {
    this.mode = mode;
    this.#publish();
  }

  /** @param {Path | undefined} path */
  goTo(path) {
    if (path === undefined || this.isDown) return;
    return this.#attempt(() => this.#look({ entry: this.view.entry, path }));
  }

  /**
   * Shows another game of a collection.
   * @param {number} entry
   * @param {Path} [path]
   */
  goToEntry(entry, path) {
    if (!this.isDown) return this.#attempt(() => this.#look({ entry, path }));
  }

  /** Plays the mover's stone on an empty point, or passes. @param {Point} [point] */
  play(point) {
    if (!this.mover || (point && this.stones.has(point))) return;
    const step = stepOf(this.mover, point);
    const known = this.node.children.find((child) => child.step === step);
    return known ? this.goTo(known.path) : this.playLine([step]);
  }

  /**
   * Adds a line, and goes some way along it.
   * @param {Step[]} moves
   * @param {number} steps
   */
  playLine(moves, steps = moves.length) {
    return this.change({ op: "play", at: this.node.path, moves }, moves.length - steps);
  }

  /**
   * @param {Change} change
   * @param {number} back How many moves before the place of the change to go to.
   */
  change(change, back = 0) {
    const { serial, view } = this;
    if (this.isDown) return;
    return this.#attempt(async (journal) => {
      if (serial === this.serial) await this.#write(journal, view.entry, () => change, back);
    });
  }

  /** Keys that are typed while a write is under way share the next. @param {string} text */
  setComment(text) {
    const [at, { entry }] = [this.node.path, this.view];
    const typed = this.#typed?.at === at ? this.#typed : { at, text, isQueued: false };
    const isQueued = typed.isQueued;
    this.#typed = Object.assign(typed, { text, isQueued: true });
    if (isQueued) return;
    return this.#attempt(async (journal) => {
      typed.isQueued = false;
      let seen = this.view.comment;
      await this.#write(journal, entry, () => {
        // Another tab has written here too, and both texts are kept.
        if (this.view.comment !== seen && this.node.path === at) {
          seen = this.view.comment;
          typed.text = [seen, typed.text].filter(Boolean).join("\n");
        }
        return { op: "comment", at, text: typed.text };
      });
      if (this.#typed === typed && !typed.isQueued && !this.isDown) this.#typed = undefined;
    });
  }

  /**
   * @param {Journal} journal
   * @param {number} entry
   * @param {() => Change} make It is asked again after another tab's changes have been taken in.
   */
  async #write(journal, entry, make, back = 0) {
    const change = make();
    const line = lineOf({ ...change, entry });
    this.isWriting = true;
    const news = await journal.add(line);
    this.isWriting = false;
    if (this.isDown) return;
    const place = await this.client.ask("edit", {}, { file: news.length ? news : line });
    if (news.length) {
      await this.#look();
      if (!ADDITIONS.includes(change.op)) throw new Error(t.changedElsewhere);
      await this.#write(journal, entry, make, back);
      return;
    }
    if (!["undo", "redo", "proof"].includes(change.op)) this.#say("edit");
    if (!place || IN_PLACE.includes(change.op)) return await this.#look();
    const steps = words(place.path);
    await this.#look({ ...place, path: steps.slice(0, steps.length - back).join(" ") });
  }

  /** @param {{ entry: number, path?: Path | undefined }} place */
  async #look(place = { entry: this.view.entry, path: this.node.path }) {
    this.#show(await this.client.ask("view", { ...place, rows: settings.rows }));
  }

  /** @param {View} view */
  #show(view) {
    this.view = view;
    this.#nodes = link(view.nodes);
    if (!this.#typed?.isQueued && this.#typed?.text === view.comment) this.#typed = undefined;
    this.#publish();
  }

  #publish() {
    const { header, entries } = this.view;
    const { id: _, ...place } = this.place;
    const summary = { name: this.#name(), rule: header.rule, entries, updated: Date.now() };
    this.journal?.describe({ ...place, ...summary });
    this.#say("change");
  }

  /** What to call a study that has not been given a title. */
  #name() {
    const { name, header } = this.view;
    const moves = [];
    for (let node = this.root.children[0]; node; node = node.children[0]) {
      if (moves.push(this.nameOf(node)) === NAMED_MOVES) break;
    }
    const players = header.players?.some(Boolean) && header.players.join(" – ");
    return this.source.name || name || players || moves.join(" ");
  }

  /** Says whether it was done. @param {(journal: Journal) => Promise<unknown>} job */
  async #attempt(job) {
    try {
      await this.queue.run(async () => this.journal && job(this.journal));
      return true;
    } catch (error) {
      this.#report(error);
      return false;
    }
  }

  /** @param {"change" | "edit" | "idle" | "down"} type */
  #say(type) {
    this.dispatchEvent(new Event(type));
  }
}
