/** Runs jobs one after another, so that each sees what the last has left. */
export class Queue {
  #tail = Promise.resolve();
  #length = 0;
  #onIdle;

  /** @param {() => void} onIdle */
  constructor(onIdle) {
    this.#onIdle = onIdle;
  }

  get isBusy() {
    return this.#length > 0;
  }

  /** @type {<T>(job: () => Promise<T>) => Promise<T>} */
  run(job) {
    this.#length += 1;
    const done = this.#tail.then(job);
    const leave = () => {
      this.#length -= 1;
      if (!this.isBusy) this.#onIdle();
    };
    this.#tail = done.then(leave, leave);
    return done;
  }

  /** Acts once no job is left, so that a quick click meets the board that it was meant for. @type {<T>(act: () => T) => Promise<T>} */
  async whenIdle(act) {
    while (this.isBusy) await this.#tail;
    return act();
  }
}
