// The page's two engines: one for the rules and for files, which must never wait, and one to think.

import { Client, EngineDied } from "./engine/engine.js";
import * as socket from "./engine/socket.js";
import * as wasm from "./engine/wasm.js";
import { t } from "./text/text.js";
import { notify } from "./ui/notice.js";
import { redraw } from "./ui/view.js";

const FIRST_DELAY_MS = 200;
const LONGEST_DELAY_MS = 8000;

export const isStatic = document.documentElement.dataset.host === "static";
const { connect } = isStatic ? wasm : socket;

/** Says `restart` when work that died with an engine should be taken up again. */
export const engines = new EventTarget();

let delay = FIRST_DELAY_MS;
let lastDeath = Number.NEGATIVE_INFINITY;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let restart;

/** @param {EngineDied} error */
function mourn(error) {
  notify(t.engineDied(error.message), "error");
  if (restart) return;
  const isAgain = performance.now() - lastDeath < 2 * LONGEST_DELAY_MS;
  delay = isAgain ? Math.min(2 * delay, LONGEST_DELAY_MS) : FIRST_DELAY_MS;
  lastDeath = performance.now();
  restart = setTimeout(() => {
    restart = undefined;
    engines.dispatchEvent(new Event("restart"));
  }, delay);
}

export const clerk = new Client(connect, mourn);
export const thinker = new Client(connect, mourn);

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));

/** Work that a later piece replaces, so that an old answer can never arrive. */
export class Task {
  /** @type {AbortController | undefined} */
  #controller;

  get isRunning() {
    return Boolean(this.#controller);
  }

  /** @param {(signal: AbortSignal) => Promise<unknown>} work */
  async start(work) {
    this.stop();
    const controller = new AbortController();
    this.#controller = controller;
    try {
      await work(controller.signal);
    } catch (error) {
      const isTold = controller.signal.aborted || error instanceof EngineDied;
      if (!isTold) notify(causeOf(error), "error");
    }
    if (this.#controller === controller) this.#controller = undefined;
    redraw();
  }

  stop() {
    this.#controller?.abort();
    this.#controller = undefined;
    redraw();
  }
}
