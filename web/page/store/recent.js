/** @import { Store, Summary } from "./store.js" */

/** The progress in puzzles is stored under this id, and is no study. */
export const PUZZLES_ID = "puzzles";

/**
 * The stored studies, the latest first.
 * @param {Store} store
 * @returns {Promise<(Summary & { id: string })[]>}
 */
export async function recent(store) {
  const all = Object.entries(await store.list()).map(([id, summary]) => ({ ...summary, id }));
  return all
    .filter(({ id }) => id !== PUZZLES_ID)
    .sort((a, b) => (b.updated ?? 0) - (a.updated ?? 0));
}
