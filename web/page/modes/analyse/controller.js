// Analysis: the engine's best lines for whatever is on the board.

import { choose, settings } from "../../settings.js";
import { alternate, other, stepOf } from "../../study/tree.js";
import { t } from "../../text/text.js";
import { Task } from "../../ui/task.js";

/** @import { Analysis, Colour, Line, Point } from "../../engine/messages.js" */
/** @import { Context } from "../mode.js" */

/** A board that is left alone must not drain a battery. */
const USUAL_MS = 30_000;
const DEEP_MS = 3_600_000;
const MAX_LINES = 8;

export class Analyse {
  /** @type {(Analysis & { owner: Colour }) | undefined} */
  found;
  /** Whether the lines are the opponent's, as if the mover had passed. */
  isThreat = false;
  /** The first moves to leave out, or the only ones to search. @type {{ kind: "exclude" | "only", points: Point[] }} */
  restriction = { kind: "exclude", points: [] };
  /** Whether the board chooses those, and plays no move. */
  isRestricting = false;
  /** What is being analysed. */
  #key = "";
  /** What was last wrong with the book, which is said only once. @type {string | null | undefined} */
  #fault;

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    this.task = new Task(context.screen);
  }

  get isOn() {
    return settings.engine === "on";
  }

  update() {
    const key = this.context.study.positionKey + settings.lines;
    if (key === this.#key) return;
    this.leave();
    this.#key = key;
    if (this.isOn) this.#think(USUAL_MS);
  }

  leave() {
    this.task.stop();
    this.found = undefined;
    this.isThreat = false;
    this.restriction.points = [];
    this.isRestricting = false;
    this.#key = "";
  }

  /** @param {Point} point */
  choose(point) {
    const [{ study }, { kind, points }] = [this.context, this.restriction];
    if (!this.isRestricting) return void study.play(point);
    const isFoul = study.mover === "black" && study.view.status?.fouls.includes(point);
    if (study.stones.has(point) || isFoul) return;
    this.restrict(
      kind,
      points.includes(point) ? points.filter((it) => it !== point) : [...points, point],
    );
  }

  /**
   * @param {Analyse["restriction"]["kind"]} kind
   * @param {Point[]} points
   */
  restrict(kind, points) {
    this.restriction = { kind, points };
    this.isThreat = false;
    this.#restart();
  }

  /** The lines that it has found stay. */
  toggleEngine() {
    choose("engine", this.isOn ? "off" : "on");
    if (this.isOn) this.#think(USUAL_MS);
    else this.task.stop();
  }

  toggleThreat() {
    this.isThreat = !this.isThreat;
    this.restriction.points = [];
    this.#restart();
  }

  #restart() {
    this.found = undefined;
    this.task.stop();
    if (this.isOn || this.isThreat) this.#think(USUAL_MS);
  }

  goDeeper() {
    choose("engine", "on");
    this.#think(DEEP_MS);
  }

  playBest() {
    if (this.found && !this.isThreat) this.context.study.play(this.found.lines[0].moves[0]);
  }

  /**
   * @param {Line} line
   * @param {Colour} owner
   */
  addLine({ moves }, owner) {
    const pass = this.isThreat ? [stepOf(other(owner))] : [];
    this.context.study.playLine([...pass, ...alternate(owner, moves)], pass.length + 1);
  }

  /** A diagram is a study of its own, which starts from the stones on the board. */
  setUp() {
    const { study, boards } = this.context;
    const { rule, size } = study.header;
    const own = (/** @type {Colour} */ wanted) =>
      study.view.stones.flatMap(([point, colour]) => (colour === wanted ? point : [])).join(" ");
    const first = study.view.status?.mover ?? "black";
    return boards.openPosition(
      { rule, size, black: own("black"), white: own("white"), first },
      "setup",
    );
  }

  /** @param {number} time_ms */
  #think(time_ms) {
    const { study, search, screen, hasBook } = this.context;
    const [{ mover }, shown] = [study, study.view.position];
    if (!mover || !shown) return;
    const owner = this.isThreat ? other(mover) : mover;
    const position = this.isThreat ? { ...shown, moves: `${shown.moves} pass` } : shown;
    const shownDepth = this.found?.depth ?? 0;
    const show = (/** @type {Analysis} */ analysis) => {
      if (analysis.depth >= shownDepth) this.found = { ...analysis, owner };
      screen.redraw();
    };
    this.task.start(async (signal) => {
      const { kind, points } = this.restriction;
      const lines = Math.max(
        Number(settings.lines),
        kind === "only" ? Math.min(points.length, MAX_LINES) : 0,
      );
      const request = { position, time_ms, lines, distinct: true, [kind]: points };
      // The book takes only what holds for the position itself.
      const type = hasBook && !this.isThreat && !points.length ? "deepen" : "analyse";
      /** @type {Analysis & { fault?: string | null }} */
      const analysis = await search.ask(type, request, { signal, onProgress: show });
      if (signal.aborted) return;
      show(analysis);
      if (analysis.fault && analysis.fault !== this.#fault)
        screen.notify(t.notInBook(analysis.fault), "error");
      this.#fault = analysis.fault;
    });
  }
}
