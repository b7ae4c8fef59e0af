// Keeps the address in step with the board. Each study is one entry of the browser's history.

import { recent } from "../store/recent.js";
import { t } from "../text/text.js";

/** @import { Opener } from "../dialogs/opener.js" */
/** @import { Context } from "../modes/mode.js" */
/** @import { Place } from "../store/store.js" */

/** Browsers refuse more than about ten changes of address a second. */
const LEAST_GAP_MS = 120;
const PLACE_KEY = "wuzi-place-2";

/** The address lags behind the board, and a reload that meets its change loses the history's state. @param {Place} place */
function keepPlace(place) {
  try {
    sessionStorage.setItem(PLACE_KEY, JSON.stringify(place));
  } catch {
    // Where storage is barred, the history has to do.
  }
}

/** @returns {Place | null} */
function placeBeforeReload() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  try {
    return visit?.type === "reload"
      ? JSON.parse(sessionStorage.getItem(PLACE_KEY) ?? "null")
      : null;
  } catch {
    return null;
  }
}

export class Address {
  #context;
  #opener;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** The study that the present entry of the history is about. @type {{ serial: number, id?: string | undefined }} */
  #written = { serial: 0 };
  /** While an address is being read, it must not be written over. */
  #reading = 0;

  /**
   * @param {Context} context
   * @param {Opener} opener
   */
  constructor(context, opener) {
    this.#context = context;
    this.#opener = opener;
    context.study.addEventListener("change", () => this.#write());
    addEventListener("popstate", () => this.read());
  }

  /** Opens what the address names. Without one, a new tab goes on with the latest study. */
  async read() {
    const { study, boards, screen } = this.#context;
    const { hash } = location;
    this.#reading += 1;
    /** @type {Place | undefined} */
    const place =
      (!study.journal && placeBeforeReload()) ||
      (history.state?.link ? history.state : await this.#findStudy(hash));
    if (place) {
      await screen.attempt(
        () => boards.openPlace(place),
        (cause) => t.cannotOpen(t.theStudy, cause),
      );
    } else if (hash.length > 1) await this.#opener.openLink(hash);
    if (!study.journal && !study.isDown) {
      await screen.attempt(() => boards.openPosition(study.header));
    }
    this.#reading -= 1;
    this.#written = { serial: study.serial };
    this.#write(true);
  }

  /** A closed tab's address leads back to its study. @param {string} hash */
  async #findStudy(hash) {
    const { study } = this.#context;
    if (study.journal) return undefined;
    const studies = await recent(study.store).catch(() => []);
    return studies.find(({ link }) => hash.length <= 1 || link === hash);
  }

  #write(isUrgent = false) {
    const { serial, place, journal } = this.#context.study;
    if (this.#reading || !journal) return;
    keepPlace(place);
    const isNew = serial !== this.#written.serial;
    if (this.#timer && !isUrgent && !isNew && place.id === this.#written.id) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!isUrgent && !isNew && JSON.stringify(place) === JSON.stringify(history.state)) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      this.#write();
    }, LEAST_GAP_MS);
    try {
      history[isNew ? "pushState" : "replaceState"](place, "", place.link);
      this.#written = { serial, id: place.id };
    } catch {
      // The timer tries again.
    }
  }
}
