// What a book knows, as people read it. An imported result is marked, as Wuzi has not proved it.

import { t } from "../../text/text.js";
import { leader, outlook, tileText } from "../../ui/worth.js";

/** @import { Colour } from "../../engine/messages.js" */
/** @import { Known } from "../../study/messages.js" */

/** A move's worth to its player, as the lines of a tile. @param {Known} known */
export function knownTile(known) {
  const { result, plies, is_imported } = known;
  const [first, ...rest] = result && plies === null ? [t[result]] : tileText(known);
  return [`${first}${is_imported ? "*" : ""}`, ...rest];
}

/**
 * @param {Known} known
 * @param {Colour} owner
 */
export function knownOutlook(known, owner) {
  const { result, plies, is_imported } = known;
  const plain =
    result === "draw" ? t.endings.draw() : t.endings.five(t.colours[leader(known, owner)]);
  const text = result && plies === null ? plain : outlook(known, owner);
  return is_imported ? t.asImported(text) : text;
}
