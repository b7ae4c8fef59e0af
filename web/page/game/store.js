// The tab's last few pieces of work, which outlive a reload. Each tab has its own.

import { workOf } from "./study.js";
import { pack } from "./tree.js";

/** @import { Work } from "./study.js" */

/** @typedef {{ id: string, moves: string[], mode: typeof import("../modes/modes.js").modeName }} Place */

const PREFIX = "wuzi-work-1:";
const PLACE_KEY = "wuzi-place-1";
const MAX_KEPT = 20;

/** Oldest first. @type {Map<string, Work>} */
const inMemory = new Map();

/** Returns whether the work will outlive a reload. @param {Work} work */
export function keep(work) {
  inMemory.delete(work.id);
  inMemory.set(work.id, work);
  for (const id of [...inMemory.keys()].slice(0, -MAX_KEPT)) inMemory.delete(id);
  if (work.isVast) return false;

  const { header, root, game, review } = work;
  const text = JSON.stringify({ tree: pack(header, root), game, review });
  const key = PREFIX + work.id;
  return write(key, text) || (makeRoom(key) && write(key, text));
}

/**
 * @param {string} key
 * @param {string} text
 */
function write(key, text) {
  try {
    sessionStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} spared */
function makeRoom(spared) {
  try {
    const others = Object.keys(sessionStorage).filter((key) => key !== spared);
    for (const key of others) if (key.startsWith(PREFIX)) sessionStorage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} id
 * @returns {Work | undefined}
 */
export function recall(id) {
  if (inMemory.has(id)) return inMemory.get(id);
  try {
    const { tree, game, review } = JSON.parse(sessionStorage.getItem(PREFIX + id) ?? "");
    return { ...workOf(tree), id, game, review };
  } catch {
    return undefined;
  }
}

/** @param {Place} place */
export const keepPlace = (place) => write(PLACE_KEY, JSON.stringify(place));

/** @returns {Place | null} */
export function placeBeforeReload() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  try {
    const text = sessionStorage.getItem(PLACE_KEY);
    sessionStorage.removeItem(PLACE_KEY);
    return text && visit?.type === "reload" ? JSON.parse(text) : null;
  } catch {
    return null;
  }
}
