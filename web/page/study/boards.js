// Going from one study to another, and the undo that reaches across them.

import { recent } from "../store/recent.js";
import { sourceOf, studyOfLink } from "./file.js";
import { linkOf } from "./link.js";
import { Trail } from "./trail.js";

/** @import { ModeName, Place } from "../store/store.js" */
/** @import { Bytes } from "./file.js" */
/** @import { Study } from "./study.js" */

/** Each way of opening fails with the cause, and then leaves the board as it was. */
export class Boards {
  #study;
  #trail = new Trail();

  /** @param {Study} study */
  constructor(study) {
    this.#study = study;
    study.addEventListener("edit", () => {
      this.#trail.forward = [];
      this.#trail.save();
    });
  }

  get canUndo() {
    return this.#study.view.undos > 0 || this.#trail.back.length > 0;
  }

  get canRedo() {
    return this.#study.view.redos > 0 || this.#trail.forward.length > 0;
  }

  /**
   * @param {import("./link.js").Start} position
   * @param {ModeName} [mode]
   */
  openPosition(position, mode) {
    return this.openLink(linkOf(position), mode);
  }

  /**
   * A position with some moves that follow it, which are not yet on the board.
   * @param {import("./link.js").Start} position
   * @param {string} ahead
   */
  openLine(position, ahead) {
    return this.openLink(linkOf(position, ahead));
  }

  /**
   * @param {string} hash
   * @param {ModeName} mode
   */
  openLink(hash, mode = "analyse") {
    const fetch = async () => ({ file: studyOfLink(hash) });
    return this.#leaveFor(() => this.#study.load(fetch, { mode }, { strict: true }));
  }

  /**
   * A file that was opened before, and has not been changed since, is not stored twice.
   * @param {Bytes} file
   * @param {ModeName} mode
   */
  openFile(file, mode) {
    const { store } = this.#study;
    const findCopy = async () => {
      const { name } = sourceOf(file);
      const id = (await recent(store)).find((summary) => summary.name === name)?.id;
      const stored = id ? await store.read(id) : undefined;
      const isSame =
        stored?.length === file.length && stored.every((byte, at) => byte === file[at]);
      return isSame ? id : undefined;
    };
    const fetch = async () => ({ file, id: await findCopy().catch(() => undefined) });
    return this.#leaveFor(() => this.#study.load(fetch, { mode }, { strict: true, keep: true }));
  }

  /**
   * A record that is stored only if it is changed.
   * @param {Bytes} file
   * @param {Place} place
   */
  openRecord(file, place) {
    return this.#leaveFor(() => this.#study.load(async () => ({ file }), place));
  }

  /** @param {Place} place */
  openPlace(place) {
    return this.#leaveFor(() => this.#return(place));
  }

  async undo() {
    const study = this.#study;
    if (study.view.undos > 0) return await study.change({ op: "undo" });
    await this.#goBack();
  }

  async redo() {
    const [study, { back, forward }] = [this.#study, this.#trail];
    const [next, here] = [forward.at(-1), study.place];
    if (study.view.redos > (next?.redos ?? 0)) return await study.change({ op: "redo" });
    if (!next) return;
    await this.#return(next.place);
    forward.pop();
    back.push(here);
    this.#trail.save();
  }

  /** Returns to the board that a diagram was started from. */
  async leaveSetup() {
    while (this.#study.mode === "setup" && this.#trail.back.length) await this.#goBack();
    if (this.#study.mode === "setup") this.#study.setMode("analyse");
  }

  async #goBack() {
    const [study, { back, forward }] = [this.#study, this.#trail];
    const [last, place] = [back.at(-1), study.place];
    if (!last) return;
    await this.#return(last);
    back.pop();
    forward.push({ place, redos: study.view.redos });
    this.#trail.save();
  }

  /** Of a study that has been deleted, the link is left. @param {Place} place */
  #return({ id, link = "", ...place }) {
    const study = this.#study;
    return study.load(async () => {
      const file = id && (await study.store.read(id));
      return file ? { file, id } : { file: studyOfLink(link) };
    }, place);
  }

  /** @param {() => Promise<unknown>} open */
  async #leaveFor(open) {
    const left = this.#study.journal && this.#study.place;
    await open();
    if (!left) return;
    this.#trail.back.push(left);
    this.#trail.forward = [];
    this.#trail.save();
  }
}
