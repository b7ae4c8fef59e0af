// Opening files, texts and links, with the questions and notices that go with that.

import { checkFileSize, Refusal } from "../engine/engine.js";
import { settings } from "../settings.js";
import { isStudyFile, studyFile, wholeLines } from "../study/file.js";
import { t } from "../text/text.js";
import { EncodingDialog } from "./encoding.js";
import { GamesDialog } from "./games.js";

/** @import { Context } from "../modes/mode.js" */
/** @import { Bytes } from "../study/file.js" */
/** @import { Source } from "../study/messages.js" */

const MAX_REMARKS = 3;

/** Whatever fails is reported, and leaves the board as it was. */
export class Opener {
  #context;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
  }

  /** @param {File} file */
  openFile(file) {
    return this.#attempt(file.name, async () => {
      checkFileSize(file.size);
      const bytes = new Uint8Array(await this.#context.study.queue.run(() => file.arrayBuffer()));
      const own = isStudyFile(bytes) ? wholeLines(bytes) : this.#wrap({ name: file.name }, bytes);
      await this.#open(file.name, own);
    });
  }

  /** A record, a list of moves or a link. @param {string} text */
  openText(text) {
    const hash =
      /^\s*(?:https?:[^\s#]*)?(#(?:rule|size|rows|black|white|first|moves)=\S*)\s*$/.exec(
        text,
      )?.[1];
    if (hash) return this.openLink(hash);
    // The browser has decoded it already, whatever set the text itself declares.
    const file = this.#wrap({ encoding: "utf-8" }, new TextEncoder().encode(text));
    return this.#attempt(t.theText, () => this.#open(t.theText, file));
  }

  /** @param {string} hash */
  openLink(hash) {
    const { boards, screen } = this.#context;
    const name = new URLSearchParams(hash.slice(1)).get("file");
    if (name) return this.#openServedFile(name);
    return screen.attempt(async () => {
      await boards.openLink(hash);
      this.#welcome();
    }, t.badLink);
  }

  /** The record that `wuzi web` was given. @param {string} name */
  #openServedFile(name) {
    return this.#attempt(name, async () => {
      const response = await fetch("file");
      if (!response.ok) throw new Error(t.notServed);
      await this.#open(name, new Uint8Array(await response.arrayBuffer()));
    });
  }

  /** @type {(source: Source, record: Uint8Array) => Bytes} */
  #wrap(source, record) {
    const usual_rule = this.#context.study.header.rule;
    return studyFile({ ...source, usual_rule, rows: settings.rows }, record);
  }

  /**
   * @param {string} name
   * @param {Bytes} file
   * @returns {Promise<void>}
   */
  async #open(name, file) {
    const { study, boards, screen } = this.#context;
    try {
      await boards.openFile(
        file,
        ["book", "review", "solve", "puzzles"].includes(study.mode) ? study.mode : "analyse",
      );
    } catch (error) {
      if (!(error instanceof Refusal) || error.causes[0]?.code !== "invalid_text") throw error;
      const open = (/** @type {Bytes} */ file) => this.#attempt(name, () => this.#open(name, file));
      return screen.show(new EncodingDialog(this.#context, file, open));
    }
    // An analysis would give the answer away.
    if (study.view.has_puzzles && study.mode === "analyse") study.setMode("puzzles");
    this.#welcome();
  }

  /** Says what there is to know about the study that has just opened. */
  #welcome() {
    const { study, screen } = this.#context;
    const { entries, has_rule, header, remarks, fault } = study.view;
    screen.dismiss();
    screen.show(
      entries > 1 && study.mode !== "puzzles" ? new GamesDialog(this.#context) : undefined,
    );
    // A title page says for itself what it is.
    if (study.mode === "puzzles" && !study.view.stones.length) return;
    const notes = [fault, ...remarks].slice(0, MAX_REMARKS).map(t.causes).filter(Boolean);
    if (!has_rule) notes.push(t.noRule(t.rules[header.rule]));
    if (notes.length) screen.notify(notes.join("\n"), fault.length ? "error" : "note");
  }

  /**
   * @param {string} name
   * @param {() => Promise<unknown>} open
   */
  #attempt(name, open) {
    return this.#context.screen.attempt(open, (cause) => t.cannotOpen(name, cause));
  }
}
