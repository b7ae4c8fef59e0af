import type { Engine } from "./messages.js";

export type * from "./messages.js";

/** An engine in a worker of its own, which starts at the first request. */
export function createEngine(): Engine;
