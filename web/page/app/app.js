// Joins the parts of the page, and restarts an engine that has gone.

import { Opener } from "../dialogs/opener.js";
import { Client } from "../engine/engine.js";
import { createModes } from "../modes/modes.js";
import { Boards } from "../study/boards.js";
import { Study } from "../study/study.js";
import { t } from "../text/text.js";
import { BoardInput } from "../ui/board-input.js";
import { MoveList } from "../ui/move-list.js";
import { Screen } from "../ui/screen.js";
import { Address } from "./address.js";
import { createCommands } from "./commands.js";
import { listen } from "./input.js";

/** @import { Context, Controller } from "../modes/mode.js" */

/**
 * @typedef {object} Host
 * @property {import("../engine/engine.js").Connect} connect
 * @property {import("../store/store.js").Store} store
 * @property {boolean} isStatic
 */

const FIRST_DELAY_MS = 200;
const LONGEST_DELAY_MS = 4000;

export class App {
  /** @type {Controller | undefined} */
  #active;
  /** What the board showed when the pointer was last reset. */
  #shown = "";
  #address;
  #delay = FIRST_DELAY_MS;
  #lastRestart = Number.NEGATIVE_INFINITY;
  #isRestartDue = false;

  /**
   * @param {Host} host
   * @param {(app: App) => void} draw
   */
  constructor({ connect, store, isStatic }, draw) {
    const screen = new Screen(() => draw(this));
    const study = new Study(connect, store, (error) => screen.report(error));
    /** @type {Context} */
    const context = {
      study,
      screen,
      hasBook: !isStatic,
      boards: new Boards(study),
      search: new Client(connect, () => this.#restartSoon()),
    };
    this.context = context;
    this.isStatic = isStatic;
    this.modes = createModes(context);
    this.opener = new Opener(context);
    this.commands = createCommands(context, this.modes);
    this.board = new BoardInput(study, screen, (point) => this.mode.controller.choose(point));
    this.moveList = new MoveList(study);
    this.#address = new Address(context, this.opener);
  }

  get mode() {
    return this.modes[this.context.study.mode] ?? this.modes.analyse;
  }

  start() {
    const { study, screen } = this.context;
    study.addEventListener("change", () => this.#update());
    study.addEventListener("idle", () => screen.redraw());
    study.addEventListener("down", () => this.#restartSoon());
    listen(this.context, this.commands, this.opener);
    // Another tab may have changed the study meanwhile.
    addEventListener("focus", () => study.sync());
    addEventListener("beforeunload", (event) => {
      if (study.journal?.failure || study.isWriting) event.preventDefault();
    });
    screen.drawNow();
    this.#address.read();
  }

  #update() {
    const { study, screen } = this.context;
    const { controller } = this.mode;
    if (controller !== this.#active) this.#active?.leave();
    this.#active = controller;
    const shown = study.mode + study.positionKey;
    if (shown !== this.#shown) {
      this.#shown = shown;
      this.board.forget();
      screen.previewed = undefined;
    }
    controller.update();
    screen.redraw();
  }

  /** The wait grows while the engine keeps failing. */
  #restartSoon() {
    this.context.screen.redraw();
    if (this.#isRestartDue) return;
    const isAgain = performance.now() - this.#lastRestart < 2 * LONGEST_DELAY_MS;
    this.#delay = isAgain ? Math.min(2 * this.#delay, LONGEST_DELAY_MS) : FIRST_DELAY_MS;
    this.#isRestartDue = true;
    setTimeout(() => this.#restart(), this.#delay);
  }

  async #restart() {
    const { study, screen } = this.context;
    this.#isRestartDue = false;
    this.#lastRestart = performance.now();
    if (study.journal) await study.sync();
    else await this.#address.read();
    if (study.isDown) return;
    screen.notify(t.engineRestarted);
    this.#active?.leave();
    this.#update();
  }
}
