// Opening records. Whatever fails leaves the board as it was.

import { checkFileSize } from "../engine/engine.js";
import { causeOf, clerk, Task } from "../engines.js";
import { readLink } from "../game/link.js";
import { study, workOf } from "../game/study.js";
import { modeName, setMode } from "../modes/modes.js";
import { settings } from "../settings.js";
import { t } from "../text/text.js";
import { showDialog } from "../ui/dialogs.js";
import { dismiss, notify } from "../ui/notice.js";

/** @import { ListedGame, Size } from "../engine/messages.js" */

/**
 * The file that the engine holds.
 * @type {{ name: string, file: Uint8Array, count: number, garbled: boolean,
 *   encoding: keyof typeof t.encodings, games: ListedGame[] } | undefined}
 */
export let collection;

const listing = new Task();

/**
 * @param {string} name
 * @param {() => Promise<unknown>} open
 */
async function attempt(name, open) {
  try {
    await open();
  } catch (error) {
    notify(t.cannotOpen(name, causeOf(error)), "error");
  }
}

/**
 * @param {import("../game/study.js").Work} work
 * @param {import("../game/tree.js").Node} [node]
 */
function show(work, node) {
  dismiss();
  showDialog();
  study.open(work, node);
  if (modeName === "play" || modeName === "setup") setMode("analyse");
}

/**
 * @param {string} name
 * @param {Uint8Array} file
 * @param {{ size?: Size, encoding?: keyof typeof t.encodings }} unsaid
 */
async function openBytes(name, file, unsaid = {}) {
  const opened = await clerk.ask("open", { name, rows: settings.rows, ...unsaid }, { file });
  const { encoding = "utf-8" } = unsaid;
  const garbled = opened.garbled || Boolean(unsaid.encoding);
  collection = {
    name,
    file,
    count: opened.count,
    garbled,
    encoding,
    games: await clerk.ask("games", {}),
  };
  if (opened.count > 1 || garbled) showDialog("games");
  else await openGame(0);
}

/** @param {number} index */
export function openGame(index) {
  const { name = "", count = 0 } = collection ?? {};
  return attempt(count > 1 ? `${name} #${index + 1}` : name, async () => {
    const { rule } = study.header;
    const { record, has_rule, remarks } = await clerk.ask("game", { index, rule });
    const work = workOf(record);
    // A library is a tree to explore, and not a game with an end.
    show(work, /\.lib$/i.test(name) ? work.root : undefined);
    const notes = has_rule ? remarks : [t.noRule(t.rules[rule]), ...remarks];
    if (notes.length) notify(notes.slice(0, 3).join("\n"));
  });
}

/** @param {File} file */
export function openFile(file) {
  return attempt(file.name, async () => {
    checkFileSize(file.size);
    await openBytes(file.name, new Uint8Array(await file.arrayBuffer()));
  });
}

/** A record, a list of moves or a link. @param {string} text */
export function openText(text) {
  return attempt(t.theText, async () => {
    const hash = /^\s*(?:https?:[^\s#]*)?(#\w+=\S*)\s*$/.exec(text)?.[1];
    if (!hash)
      return openBytes(t.theText, new TextEncoder().encode(text), { size: study.header.size });
    const { work, node } = await readLink(hash);
    show(work, node);
  });
}

/** The file that `wuzi web` was given. @param {string} name */
export function openServedFile(name) {
  return attempt(name, async () => {
    const response = await fetch("file");
    if (!response.ok) throw new Error(t.notServed);
    await openBytes(name, new Uint8Array(await response.arrayBuffer()));
  });
}

/** @param {keyof typeof t.encodings} encoding */
export function reopen(encoding) {
  const own = collection;
  if (own) attempt(own.name, () => openBytes(own.name, own.file, { encoding }));
}

/** @param {string} filter */
export function filterGames(filter) {
  listing.start(async (signal) => {
    // Without the signal, as a stop may cost a worker the file that it holds.
    const games = await clerk.ask("games", { filter });
    if (collection && !signal.aborted) collection.games = games;
  });
}
