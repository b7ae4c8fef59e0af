// What the person has solved and failed, and when each failure comes back.
//
// It is one file beside the studies, which only ever grows. Its first line is `{"wuzi_puzzles":1}`,
// with the version, and each further line is an `Event` as JSON.

import { PUZZLES_ID } from "../../store/recent.js";
import { joined, lineOf } from "../../study/file.js";
import { Queue } from "../../study/queue.js";
import { t } from "../../text/text.js";

/** @import { Store } from "../../store/store.js" */
/** @import { Bytes } from "../../study/file.js" */
/** @import { Puzzle } from "./messages.js" */

/**
 * @typedef {object} Event
 * @property {"added" | "solved" | "failed"} was A puzzle is added from one of the person's games.
 * @property {string} id
 * @property {number} time In milliseconds since 1970.
 * @property {Puzzle} [puzzle] With a failure too, as its file may be gone when it comes back.
 *
 * @typedef {object} Standing
 * @property {Puzzle} [puzzle]
 * @property {boolean} [isOwn]
 * @property {"solved" | "failed"} [last]
 * @property {number} time Of the last event.
 * @property {number} streak How often it has been solved since it was last failed.
 */

const VERSION = 1;
const [MINUTE, DAY] = [60_000, 86_400_000];
/** The wait after a failure, and after each time that it is then solved. After that it is learnt. */
const WAITS = [10 * MINUTE, DAY, 7 * DAY];
/** Another tab may add to the file between any two requests. */
const MAX_TRIES = 8;

export class Progress {
  /** @type {Map<string, Standing>} */
  #standings = new Map();
  #store;
  /** How much of the stored file has been taken in. */
  #length = 0;
  /** @type {Bytes[]} */
  #unsaved = [];
  #queue = new Queue(() => {});

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** The puzzles from the person's games, the latest first. */
  get own() {
    return [...this.#standings.values()].flatMap((it) => (it.isOwn && it.puzzle) || []).reverse();
  }

  /** The failures that are to come back, the soonest first. */
  get repeats() {
    const waiting = [...this.#standings.values()].filter((it) => dueAt(it) < Infinity);
    return waiting.sort((a, b) => dueAt(a) - dueAt(b)).flatMap((it) => it.puzzle ?? []);
  }

  /** Those of them whose time has come. */
  get due() {
    const isDue = (/** @type {Standing | undefined} */ it) => it && dueAt(it) <= Date.now();
    return this.repeats.filter(({ id }) => isDue(this.#standings.get(id)));
  }

  /** @param {Puzzle} puzzle */
  lastOutcome({ id }) {
    return this.#standings.get(id)?.last;
  }

  /**
   * It counts at once. If it cannot be stored, that is tried again with the next.
   * @param {Event["was"]} was
   * @param {Puzzle[]} puzzles
   */
  note(was, ...puzzles) {
    for (const puzzle of puzzles) {
      const event = { was, id: puzzle.id, time: Date.now(), ...(was !== "solved" && { puzzle }) };
      this.#take(event);
      this.#unsaved.push(lineOf(event));
    }
    return this.sync();
  }

  /** Takes in what other tabs have stored, and stores what is new here. */
  sync() {
    return this.#queue.run(async () => {
      for (let tries = 1; ; tries += 1) {
        const count = this.#unsaved.length;
        if (await this.#exchange(joined(this.#unsaved))) return void this.#unsaved.splice(0, count);
        if (tries === MAX_TRIES) throw new Error(t.changedElsewhere);
      }
    });
  }

  /** Says whether the store now ends in these lines. @param {Bytes} lines */
  async #exchange(lines) {
    const news = this.#length
      ? await this.#store.append(PUZZLES_ID, this.#length, lines)
      : undefined;
    if (news?.length === 0) this.#length += lines.length;
    else if (news) this.#read(news);
    else {
      this.#length = 0;
      const create = () => this.#store.create(PUZZLES_ID, lineOf({ wuzi_puzzles: VERSION }));
      const file = await this.#store.read(PUZZLES_ID);
      if (file) this.#read(file);
      else if (!lines.length) return true;
      else await create();
    }
    return news?.length === 0;
  }

  /** A damaged line costs only its own event. @param {Bytes} bytes */
  #read(bytes) {
    for (const line of new TextDecoder().decode(bytes).split("\n")) {
      const event = parse(line);
      if (event?.wuzi_puzzles > VERSION) throw new Error(t.newerProgress);
      if (typeof event?.id === "string") this.#take(event);
    }
    this.#length += bytes.length;
  }

  /** @param {Event} event */
  #take({ was, id, time, puzzle }) {
    // What has never been failed need not come back.
    const standing = this.#standings.get(id) ?? { time, streak: Infinity };
    this.#standings.set(id, Object.assign(standing, puzzle && { puzzle }));
    if (was === "added") standing.isOwn = true;
    else
      Object.assign(standing, {
        last: was,
        time,
        streak: was === "solved" ? standing.streak + 1 : 0,
      });
  }
}

/** A failure of an earlier visit is due at once. @param {Standing} standing */
function dueAt({ time, streak }) {
  return streak === 0 && time < performance.timeOrigin ? time : time + (WAITS[streak] ?? Infinity);
}

/** @param {string} line */
function parse(line) {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
