// Requests as promises, over any link to an engine.

/** @import { Cause, Messages, Options } from "./messages.js" */

/**
 * @typedef {object} Link
 * @property {(request: Uint8Array<ArrayBuffer>) => void} send
 * @property {() => void} stop The request in hand still gets its last reply.
 * @property {() => void} close
 *
 * @typedef {(hear: (reply: string) => void, die: (cause: string) => void) => Link} Connect
 *
 * @typedef {object} Job
 * @property {Uint8Array<ArrayBuffer>} bytes
 * @property {(result: unknown) => void} resolve
 * @property {(error: unknown) => void} reject
 * @property {((progress: never) => void) | undefined} onProgress
 * @property {unknown[]} [proof] The steps that have come ahead of a solution.
 */

const MAX_FILE_MIB = 100;
/** An engine that takes this long to stop is hung. */
const PATIENCE_MS = 10_000;

/** The engine has gone, through no fault of the request. */
export class EngineDied extends Error {
  /** @override */
  name = "EngineDied";
}

/** The engine has refused a request. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {Cause[]} causes
   */
  constructor(message, causes) {
    super(message);
    this.causes = causes;
  }
}

/** @param {number} bytes */
export function checkFileSize(bytes) {
  if (bytes <= MAX_FILE_MIB << 20) return;
  const text = `larger than the limit of ${MAX_FILE_MIB} MiB`;
  throw new Refusal(text, [
    { code: "request_too_large", values: { limit: `${MAX_FILE_MIB}` }, text },
  ]);
}

/**
 * @template {{ [Type in keyof Requests]: [object, unknown] }} [Requests=Messages]
 */
export class Client {
  #connect;
  #onDeath;
  /** @type {Link | undefined} */
  #link;
  /** @type {Job | undefined} */
  #current;
  /** @type {Job[]} */
  #waiting = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #watchdog;

  /**
   * @param {Connect} connect
   * @param {(error: EngineDied) => void} [onDeath]
   */
  constructor(connect, onDeath) {
    this.#connect = connect;
    this.#onDeath = onDeath;
  }

  /**
   * @template {keyof Requests} Type
   * @param {Type} type
   * @param {Requests[Type][0]} request
   * @param {Options<Requests[Type][1]>} options
   * @returns {Promise<Requests[Type][1]>}
   */
  async ask(type, request, { signal, onProgress, file = new Uint8Array() } = {}) {
    signal?.throwIfAborted();
    checkFileSize(file.length);
    const line = new TextEncoder().encode(`${JSON.stringify({ ...request, type })}\n`);
    const bytes = new Uint8Array(line.length + file.length);
    bytes.set(line);
    bytes.set(file, line.length);

    let abort = () => {};
    const answer = new Promise((resolve, reject) => {
      const job = { bytes, resolve, reject, onProgress };
      abort = () => this.#abort(job, signal?.reason);
      this.#waiting.push(job);
      this.#sendNext();
    });
    signal?.addEventListener("abort", abort);
    return await answer.finally(() => signal?.removeEventListener("abort", abort));
  }

  close() {
    const error = new EngineDied("the engine was closed");
    for (const job of this.#waiting.splice(0)) job.reject(error);
    this.#drop(error);
  }

  #sendNext() {
    if (this.#current) return;
    this.#current = this.#waiting.shift();
    if (!this.#current) return;
    this.#link ??= this.#open();
    this.#link.send(this.#current.bytes);
  }

  #open() {
    const link = this.#connect(
      (reply) => link === this.#link && this.#hear(JSON.parse(reply)),
      (cause) => link === this.#link && this.#die(cause),
    );
    return link;
  }

  /** @param {{ progress: never } | { steps: unknown[] } | { result: object } | { error: string, causes?: Cause[] }} reply */
  #hear(reply) {
    const job = this.#current;
    if (!job) return;
    if ("progress" in reply) return job.onProgress?.(reply.progress);
    if ("steps" in reply) {
      job.proof ??= [];
      job.proof.push(...reply.steps);
      return;
    }
    if ("error" in reply) job.reject(new Refusal(reply.error, reply.causes ?? []));
    else job.resolve(job.proof ? { ...reply.result, proof: job.proof } : reply.result);
    clearTimeout(this.#watchdog);
    this.#current = undefined;
    this.#sendNext();
  }

  /**
   * @param {Job} job
   * @param {unknown} reason
   */
  #abort(job, reason) {
    job.reject(reason);
    job.onProgress = undefined;
    this.#waiting = this.#waiting.filter((other) => other !== job);
    if (job !== this.#current) return;
    this.#watchdog = setTimeout(() => this.#die("it did not stop"), PATIENCE_MS);
    this.#link?.stop();
  }

  /** @param {string} cause */
  #die(cause) {
    const error = new EngineDied(cause);
    this.#drop(error);
    this.#onDeath?.(error);
    this.#sendNext();
  }

  /** @param {EngineDied} error */
  #drop(error) {
    clearTimeout(this.#watchdog);
    this.#link?.close();
    this.#current?.reject(error);
    this.#link = undefined;
    this.#current = undefined;
  }
}
