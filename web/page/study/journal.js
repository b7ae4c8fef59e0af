// One study's file, kept in step with its stored copy.

import { joined } from "./file.js";

/** @import { Store, Summary } from "../store/store.js" */
/** @import { Bytes } from "./file.js" */

const NOTHING = new Uint8Array();

function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Journal {
  #store;
  /** @type {Bytes[]} */
  #parts;
  /** The parts at the end that the store has yet to take. @type {Bytes[]} */
  #unsaved = [];
  #storedLength;
  /** The fields that the store has yet to take. @type {Summary | undefined} */
  #summary;
  /** @type {Promise<void> | undefined} */
  describing;
  /** Why the store is behind, if it is. @type {unknown} */
  failure;

  /**
   * @param {Store} store
   * @param {Bytes} file
   * @param {string} [id] A study has one once it is stored.
   */
  constructor(store, file, id) {
    this.#store = store;
    this.#parts = [file];
    this.#storedLength = file.length;
    this.id = id;
  }

  get file() {
    return joined(this.#parts);
  }

  /**
   * Adds a line. If another tab has added some first, it gives those and does not add this one.
   * @param {Bytes} line
   */
  async add(line = NOTHING) {
    const lines = joined([...this.#unsaved, line]);
    try {
      const news = this.id
        ? await this.#store.append(this.id, this.#storedLength, lines)
        : undefined;
      if (news?.length && !this.#unsaved.length) {
        this.#parts.push(news);
        this.#storedLength += news.length;
        return news;
      }
      if (news?.length === 0) this.#storedLength += lines.length;
      // It was deleted, or both tabs have gone their own ways, so it becomes a new study.
      else if (lines.length || this.failure || !this.id) await this.#create(line);
      else this.id = undefined;
      this.#unsaved = [];
      this.failure = undefined;
    } catch (error) {
      if (line.length) this.#unsaved.push(line);
      if (this.#unsaved.length || !this.id) this.failure = error;
    }
    this.#parts.push(line);
    return NOTHING;
  }

  /** @param {Bytes} line */
  async #create(line) {
    const [id, file] = [newId(), joined([...this.#parts, line])];
    await this.#store.create(id, file);
    this.id = id;
    this.#storedLength = file.length;
  }

  /** Updates the study's entry in the list, one request at a time. @param {Summary} summary */
  describe(summary) {
    if (!this.id) return;
    this.#summary = summary;
    this.describing ??= this.#sendSummaries();
  }

  async #sendSummaries() {
    while (this.id && this.#summary) {
      const summary = this.#summary;
      this.#summary = undefined;
      // The work itself is in the file, whose failures are reported.
      await this.#store.describe(this.id, summary).catch(() => {});
    }
    this.describing = undefined;
  }
}
