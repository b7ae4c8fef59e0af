/** Work that a later piece replaces, so that an old answer can never arrive. */
export class Task {
  /** @type {AbortController | undefined} */
  #controller;
  #screen;

  /** @param {import("./screen.js").Screen} screen */
  constructor(screen) {
    this.#screen = screen;
  }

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
      if (!controller.signal.aborted) this.#screen.report(error);
    }
    if (this.#controller === controller) this.#controller = undefined;
    this.#screen.redraw();
  }

  stop() {
    this.#controller?.abort();
    this.#controller = undefined;
    this.#screen.redraw();
  }
}
