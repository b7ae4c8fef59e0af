// The link to the WebAssembly engine, in a worker of a browser or of Node.js.

/** @import { Connect } from "./engine.js" */

// Node's modules are not imported, or a bundler would look for them.
const node = globalThis.process?.getBuiltinModule;

/** A module whose one function has relaxed SIMD's product of bytes. */
const PROBE = "AGFzbQEAAAABBQFgAAF7AwIBAAoPAQ0AQQD9D0EA/Q/9kgIL";

/** The build for this host. Both give the same results, and the first is faster. */
export const build = WebAssembly.validate(
  Uint8Array.from(atob(PROBE), (byte) => byte.charCodeAt(0)),
)
  ? new URL("./relaxed-simd.wasm", import.meta.url)
  : new URL("./simd128.wasm", import.meta.url);

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function compile() {
  if (node) return WebAssembly.compile(await node("node:fs/promises").readFile(build));
  const response = await fetch(build);
  if (!response.ok) throw new Error(`its file could not be fetched (${response.status})`);
  // Compiling as it streams would need a host that knows the type of the file.
  return WebAssembly.compile(await response.arrayBuffer());
}

/**
 * @typedef {{ postMessage(message: unknown): void, terminate(): void }} AnyWorker
 * @param {(message: { reply: string } | { fault: string }) => void} listen
 * @returns {AnyWorker & { ref?(): void, unref?(): void }}
 */
function spawn(listen) {
  if (node) {
    const { Worker } = node("node:worker_threads");
    const worker = new Worker(new URL("./worker.js", import.meta.url), { execArgv: [] });
    return worker.on("message", listen).on("error", (error) => listen({ fault: String(error) }));
  }
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = (event) => listen(event.data);
  worker.onerror = (event) => listen({ fault: event.message || "its worker could not start" });
  return worker;
}

/** @type {Connect} */
export function connect(hear, die) {
  compiled ??= compile();
  const module = compiled;
  module.catch((error) => {
    compiled = undefined;
    die(error.message);
  });

  const start = () => {
    const own = spawn((message) => {
      if (own !== worker) return;
      if ("fault" in message) return die(message.fault);
      // An idle engine does not keep Node.js running.
      if (/^\{"(result|error)"/.test(message.reply)) own.unref?.();
      hear(message.reply);
    });
    own.unref?.();
    return own;
  };
  let worker = start();

  /** @param {Uint8Array | "stop"} request */
  const post = (request) => {
    const own = worker;
    own.ref?.();
    module.then((module) => own.postMessage({ module, request })).catch(() => {});
  };
  // A worker that cannot pause hears nothing while it searches, so it is replaced.
  const replace = () => {
    worker.terminate();
    worker = start();
    hear('{"error":"stopped"}');
  };
  return {
    send: post,
    stop: "Suspending" in WebAssembly ? () => post("stop") : replace,
    close: () => worker.terminate(),
  };
}
