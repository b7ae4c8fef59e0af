// A position as the end of an address, such as `#rule=renju&moves=h8h9i9&at=2`. The library reads it.

import { named, words } from "./points.js";

/** @import { Header } from "../engine/messages.js" */
/** @import { FullPosition, View } from "./messages.js" */

/** @typedef {Pick<Header, "rule" | "size"> & Partial<FullPosition>} Start */

/**
 * Its rows count from the bottom, whatever the settings.
 * @param {Start} position
 * @param {string} ahead Further moves, which are not yet on the board.
 */
export function linkOf({ rule, size, black = "", white = "", first, moves = "" }, ahead = "") {
  const list = (/** @type {string} */ points) =>
    named(points, { size }, "bottom").replaceAll(" ", "");
  const [width, height] = size;
  const parts = {
    rule,
    size: width === height ? `${width}` : `${width}x${height}`,
    black: list(black),
    white: list(white),
    first: black || white || first === "white" ? first : "",
    moves: list(`${moves} ${ahead}`),
    at: ahead && `${words(moves).length}`,
  };
  const given = Object.entries(parts).filter(([, value]) => value);
  return `#${given.map((part) => part.join("=")).join("&")}`;
}

/** It holds the whole line through the node. @type {(view: View) => string} */
export const linkTo = ({ header, position, ahead }) => linkOf(position ?? header, ahead);
