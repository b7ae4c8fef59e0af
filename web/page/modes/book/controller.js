// The explorer: what the book, or the file that is open, has in the position on the board.

import { LabelDialog } from "../../dialogs/label.js";
import { studyFile } from "../../study/file.js";
import { t } from "../../text/text.js";
import { Task } from "../../ui/task.js";
import { Preparation } from "./preparation.js";

/** @import { Point } from "../../engine/messages.js" */
/** @import { BookChange, ExploredGame, FullPosition, Overview } from "../../study/messages.js" */
/** @import { Context } from "../mode.js" */

/** A command may be growing the book. */
const REFRESH_MS = 3000;
const TYPING_MS = 700;

export class Explorer {
  /** @type {Overview | undefined} */
  overview;
  /** @type {"book" | "file"} */
  source;
  player = "";
  /** Whether the next point that is chosen gets a label. */
  isLabelling = false;
  /** The comment as it is being typed. @type {{ position: FullPosition, text: string, seen: string } | undefined} */
  #draft;
  /** The position that is shown. */
  #key = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #refresher;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #saver;

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    this.source = context.hasBook ? "book" : "file";
    this.task = new Task(context.screen);
    this.preparation = new Preparation(context);
  }

  get comment() {
    return this.#draft?.text ?? this.overview?.comment ?? "";
  }

  update() {
    const key = this.context.study.positionKey;
    if (key !== this.#key) this.leave();
    this.#key = key;
    this.preparation.update();
    this.#load();
  }

  leave() {
    this.saveComment();
    clearTimeout(this.#refresher);
    this.task.stop();
    this.preparation.leave();
    this.overview = undefined;
    this.#draft = undefined;
    this.isLabelling = false;
    this.#key = "";
  }

  /** @param {Point} point */
  choose(point) {
    const { study, screen } = this.context;
    const { position } = study.view;
    if (!this.isLabelling || !position) return study.play(point);
    this.isLabelling = false;
    const old = this.overview?.labels.find(([at]) => at === point)?.[1] ?? "";
    const save = (/** @type {string} */ text) =>
      this.#write({ op: "label", position, point, text });
    return screen.show(new LabelDialog(screen, study.names(point), old, save));
  }

  /** @param {Partial<Pick<Explorer, "source" | "player">>} choices */
  look(choices) {
    this.saveComment();
    Object.assign(this, choices);
    this.#load();
  }

  /** @param {string} text */
  typeComment(text) {
    const { position } = this.context.study.view;
    if (!position) return;
    this.#draft ??= { position, text, seen: this.comment };
    this.#draft.text = text;
    clearTimeout(this.#saver);
    this.#saver = setTimeout(() => this.saveComment(), TYPING_MS);
  }

  /** A text that could not be saved stays in its field. */
  async saveComment() {
    clearTimeout(this.#saver);
    const draft = this.#draft;
    if (!draft || draft.text.trimEnd() === draft.seen) return;
    const change = { ...draft };
    draft.seen = draft.text.trimEnd();
    if (!(await this.#write({ op: "comment", ...change }))) draft.seen = change.seen;
  }

  addStudy() {
    const { study, screen } = this.context;
    return screen.attempt(async () => {
      const added = await study.queue.run(() => study.client.ask("book", { op: "add" }));
      const { games, positions, remarks } = /** @type {import("../../study/messages.js").Added} */ (
        added
      );
      screen.notify([t.addedToBook(games, positions), ...remarks].join("\n"));
      this.#load();
    }, t.cannotSave);
  }

  /** Shows a game where it has the position on the board. @param {ExploredGame} game */
  async openGame({ id, path }) {
    const { study, boards } = this.context;
    const { position } = study.view;
    if (typeof path === "string") return await study.goToEntry(id, path);
    if (!position) return;
    const asked = study.queue.run(() => study.client.ask("book", { op: "game", id, position }));
    const game = /** @type {{ sgf: string, path: string }} */ (await asked);
    const file = studyFile({ encoding: "utf-8" }, new TextEncoder().encode(game.sgf));
    return await boards.openRecord(file, { path: game.path, mode: "book" });
  }

  /** Says whether it was saved. @param {BookChange} change */
  async #write(change) {
    const { study, screen } = this.context;
    try {
      await study.queue.run(() => study.client.ask("book", change));
      if (this.#key) this.#load();
      return true;
    } catch (error) {
      screen.report(error, t.cannotSave);
      return false;
    }
  }

  #load() {
    const [{ study }, { source, player }] = [this.context, this];
    const { position } = study.view;
    clearTimeout(this.#refresher);
    if (!position || study.isDown) return;
    this.task.start(async (signal) => {
      // Without the signal, as a stop may cost a worker the study that it holds.
      const found = await (source === "book"
        ? study.client.ask("book", { op: "show", position, player })
        : study.client.ask("explore", { position, player }));
      if (signal.aborted) return;
      this.overview = /** @type {Overview} */ (found);
      // Somebody else's text is taken in, unless there is more typing to save.
      const draft = this.#draft;
      const isSaved = draft?.text.trimEnd() === draft?.seen && !study.queue.isBusy;
      if (isSaved && draft?.seen !== this.overview.comment) this.#draft = undefined;
      if (source === "book") this.#refresher = setTimeout(() => this.#load(), REFRESH_MS);
    });
  }
}
