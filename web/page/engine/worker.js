// The host of the WebAssembly engine, whose side is `web/wasm/lib.rs`.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} reserve
 * @property {() => void} answer
 *
 * @typedef {object} Suspension JavaScript promise integration, which not every host has.
 * @property {new (wait: () => Promise<unknown>) => () => void} [Suspending]
 * @property {(run: () => void) => () => Promise<void>} [promising]
 */

const { Suspending, promising } = /** @type {Suspension} */ (WebAssembly);
const parent = globalThis.process?.getBuiltinModule("node:worker_threads").parentPort;
const port = /** @type {MessagePort} */ (/** @type {unknown} */ (parent ?? globalThis));
const { port1: alarm, port2: bell } = new MessageChannel();

/** @type {Promise<Exports> | undefined} */
let engine;
/** The requests so far. A search may still be unwinding when the next one comes. */
let queue = Promise.resolve();
let isStopped = false;

/** Goes round the event loop, which a timer would take 4 ms to do. */
function pause() {
  return new Promise((resolve) => {
    alarm.onmessage = () => resolve(Number(isStopped));
    bell.postMessage(null);
  });
}

/** @param {WebAssembly.Module} module */
async function instantiate(module) {
  const decoder = new TextDecoder();
  const host = {
    now: () => performance.now(),
    pause: Suspending ? new Suspending(pause) : () => 0,
    /** @type {(start: number, length: number) => void} */
    reply: (start, length) => {
      const bytes = new Uint8Array(exports.memory.buffer, start >>> 0, length);
      port.postMessage({ reply: decoder.decode(bytes) });
    },
  };
  const instance = await WebAssembly.instantiate(module, { host });
  const exports = /** @type {Exports} */ (instance.exports);
  // For a debugger, or a measurement, to look at.
  Object.assign(globalThis, { memory: exports.memory });
  return exports;
}

/**
 * @param {WebAssembly.Module} module
 * @param {Uint8Array} request
 */
async function answer(module, request) {
  engine ??= instantiate(module);
  const { memory, reserve, answer } = await engine;
  const start = reserve(request.length) >>> 0;
  new Uint8Array(memory.buffer).set(request, start);
  await (promising?.(answer) ?? answer)();
}

port.onmessage = ({ data: { module, request } }) => {
  isStopped = request === "stop";
  if (isStopped) return;
  queue = queue
    .then(() => answer(module, request))
    .catch((error) => port.postMessage({ fault: String(error) }));
};
