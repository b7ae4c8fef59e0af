// Puzzles: which one comes next. They have a board of their own, and leave the study as it is.

import { choose, settings } from "../../settings.js";
import { words } from "../../study/points.js";
import { explain, t } from "../../text/text.js";
import { Task } from "../../ui/task.js";
import { Attempt } from "./attempt.js";
import { Progress } from "./progress.js";

/** @import { Point } from "../../engine/messages.js" */
/** @import { Context } from "../mode.js" */
/** @import { Extraction, Puzzle } from "./messages.js" */

/**
 * Wuzi's own puzzles of a rule, those from the person's games, the failures, or the open study.
 * @typedef {(typeof SHIPPED)[number] | "own" | "repeats" | "file"} Source
 */

export const SHIPPED = /** @type {const} */ (["freestyle", "standard", "renju"]);
/** As `wuzi puzzles` has by default. */
const NODES_PER_POSITION = 30_000;

export class Puzzles {
  /** @type {Source} */
  source = "freestyle";
  /** @type {Attempt | undefined} */
  attempt;
  /** Why there is no puzzle on the board. @type {(() => string) | undefined} */
  excuse;
  /** Whether the puzzle on the board is a failure that has come back. */
  isRepeat = false;
  /** The search for puzzles in a game, while it lasts. @type {Extraction | undefined} */
  extraction;
  /** @type {Puzzle[] | undefined} */
  #shipped;
  /** The ids that this visit has shown, which wait until all others have had their turn. @type {Set<string>} */
  #shown = new Set();
  /** The study's own record as a puzzle. A failure may come between two of those. @type {Puzzle | undefined} */
  #ofTheFile;
  #isActive = false;
  /** The study, and its record, that were last looked at. */
  #seen = { serial: 0, entry: 0 };

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    this.task = new Task(context.screen);
    this.progress = new Progress(context.study.store);
  }

  /** The source's puzzles of the chosen grade. Those of a file are fetched one by one. */
  get list() {
    const { source, progress } = this;
    if (source === "repeats") return progress.repeats;
    const shipped = this.#shipped?.filter(({ position }) => position.rule === source) ?? [];
    const isWanted = (/** @type {Puzzle} */ { grade }) =>
      ["any", `${grade}`].includes(settings.grade);
    return (source === "own" ? progress.own : shipped).filter(isWanted);
  }

  update() {
    const [{ serial, view }, seen] = [this.context.study, this.#seen];
    const [isNewStudy, wasActive] = [serial !== seen.serial, this.#isActive];
    this.#seen = { serial, entry: view.entry };
    this.#isActive = true;
    if (this.extraction) return;
    // A record that is opened from this tab is meant as a puzzle, whatever it is.
    const isFile = view.has_puzzles || (wasActive && view.stones.length > 0);
    if (isNewStudy && isFile) this.#turnTo("file");
    else if (!seen.serial || (isNewStudy && this.source === "file"))
      this.#turnTo(this.#usualSource);
    else if (this.source === "file" && view.entry !== seen.entry) this.#load();
    else if (this.attempt) this.attempt.resume();
    else if (!wasActive) this.#load();
  }

  leave() {
    this.#isActive = false;
    this.task.stop();
    this.extraction = undefined;
    this.attempt?.pause();
  }

  /** @param {Point} point */
  choose(point) {
    const { attempt } = this;
    if (!attempt) return;
    const { black, white } = attempt.puzzle.position;
    const isFree = ![...words(`${black} ${white}`), ...attempt.moves].includes(point);
    if (isFree || attempt.tried) attempt.play(point);
  }

  /** @param {Source} source */
  setSource(source) {
    if (source !== "file" && source !== "repeats") choose("puzzles", source);
    this.#turnTo(source, false);
  }

  /** @param {typeof settings.grade} grade */
  setGrade(grade) {
    choose("grade", grade);
    this.#load(false);
  }

  next() {
    const { study } = this.context;
    const { entry, entries } = study.view;
    const due = this.#nextDue;
    if (this.source !== "file") this.#load();
    else if (due) this.#show(due);
    else if (entry + 1 < entries) study.goToEntry(entry + 1);
    else this.#show(undefined, () => t.noPuzzles.file);
  }

  /** Takes the puzzle to the engine. */
  analyse() {
    const [{ study, boards }, { attempt }] = [this.context, this];
    if (!attempt || attempt.puzzle === this.#ofTheFile) return study.setMode("analyse");
    const line = [...attempt.moves, ...(attempt.help === 3 ? (attempt.left?.answer ?? []) : [])];
    return boards.openLine(attempt.puzzle.position, line.join(" "));
  }

  /** Makes puzzles from the study's game, keeps them, and starts on the first. */
  extract() {
    const { study, search, screen } = this.context;
    const onProgress = (/** @type {Extraction} */ progress) => {
      this.extraction = progress;
      screen.redraw();
    };
    this.#show(undefined);
    this.source = "own";
    this.extraction = {};
    study.setMode("puzzles");
    this.task.start(async (signal) => {
      try {
        const record = await study.client.ask("line", { entry: study.view.entry });
        const request = { record, nodes: NODES_PER_POSITION };
        const { puzzles = [] } = await search.ask("extract", request, { signal, onProgress });
        await this.#store(() => this.progress.sync());
        // The latest come first, so these are added from the last to the first.
        await this.#store(() => this.progress.note("added", ...puzzles.toReversed()));
        if (signal.aborted) return;
        choose("grade", "any");
        if (puzzles.length) screen.notify(t.puzzlesMade(puzzles.length));
        this.#show(puzzles[0], () => t.noPuzzleInGame);
      } finally {
        if (!signal.aborted) this.extraction = undefined;
      }
    });
  }

  get #nextDue() {
    return this.progress.due.find(({ id }) => !this.#shown.has(id));
  }

  /** @returns {Source} */
  get #usualSource() {
    const own = SHIPPED.find((rule) => rule === this.context.study.header.rule);
    return settings.puzzles === "auto" ? (own ?? "freestyle") : settings.puzzles;
  }

  /** @param {Source} source */
  #turnTo(source, takesRepeats = true) {
    this.source = source;
    this.#load(takesRepeats);
  }

  /** A failure that is due goes first, unless the person has just asked for something else. */
  #load(takesRepeats = true) {
    const { study } = this.context;
    this.attempt?.pause();
    this.extraction = undefined;
    this.attempt = undefined;
    this.excuse = undefined;
    this.task.start(async (signal) => {
      await this.#store(() => this.progress.sync());
      try {
        const { source } = this;
        const puzzle = await (source === "file"
          ? study.client.ask("puzzle", { entry: study.view.entry })
          : this.#pick(takesRepeats));
        this.#ofTheFile = source === "file" ? puzzle : undefined;
        const kind =
          source === "repeats" || (source === "own" && !this.progress.own.length) ? source : "set";
        if (!signal.aborted) this.#show(puzzle, () => t.noPuzzles[kind]);
      } catch (error) {
        if (!signal.aborted) this.#show(undefined, () => t.cannotOpen(t.thePuzzle, explain(error)));
      }
    });
  }

  /** @param {boolean} takesRepeats */
  async #pick(takesRepeats) {
    this.#shipped ??= await this.#fetchShipped();
    const isUnseen = (/** @type {Puzzle} */ { id }) => !this.#shown.has(id);
    const due = takesRepeats ? this.#nextDue : undefined;
    const isOpen = (/** @type {Puzzle} */ it) =>
      this.source === "repeats" || !this.progress.lastOutcome(it);
    const open = this.list.filter(isOpen);
    if (!due && !open.some(isUnseen)) for (const { id } of open) this.#shown.delete(id);
    return due ?? open.find(isUnseen);
  }

  async #fetchShipped() {
    const response = await fetch("puzzles.sgf");
    if (!response.ok) throw new Error(response.statusText);
    const file = new Uint8Array(await response.arrayBuffer());
    return await this.context.study.client.ask("puzzles", {}, { file });
  }

  /**
   * @param {Puzzle | undefined} puzzle
   * @param {() => string} [excuse] For when there is none.
   */
  #show(puzzle, excuse) {
    this.attempt?.pause();
    this.attempt = undefined;
    this.excuse = puzzle ? undefined : excuse;
    if (!puzzle) return;
    const settle = (/** @type {"solved" | "failed"} */ outcome) => {
      if (this.source !== "repeats") this.#shown.delete(puzzle.id);
      this.#store(() => this.progress.note(outcome, puzzle));
    };
    this.#shown.add(puzzle.id);
    this.isRepeat = this.progress.repeats.some(({ id }) => id === puzzle.id);
    this.attempt = new Attempt(this.context, puzzle, settle);
    this.attempt.resume();
  }

  /** The puzzles go on even if the progress cannot be kept. @param {() => Promise<unknown>} work */
  #store(work) {
    const { study, screen } = this.context;
    return screen.attempt(() => study.queue.run(work), t.progressFailed);
  }
}
