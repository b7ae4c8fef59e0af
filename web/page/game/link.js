// A position as the end of an address, such as `#rule=renju&moves=h8h9i9&at=2`.

import { clerk } from "../engines.js";
import { named } from "./points.js";
import { workOf } from "./study.js";
import { endOf, hasSetup, pathTo, positionAt } from "./tree.js";

/** @import { Header, Position } from "../engine/messages.js" */
/** @import { Node } from "./tree.js" */

/**
 * It holds the whole line through the node. Its rows count from the bottom, whatever the settings.
 * @param {Header} header
 * @param {Node} node
 */
export function linkTo(header, node) {
  let end = node;
  while (end.children[0] && !hasSetup(end.children[0])) end = end.children[0];
  const { rule, black, white, first, moves } = positionAt(header, end);
  const list = (/** @type {string} */ points) =>
    named(points, header, "bottom").replaceAll(" ", "");
  const [width, height] = header.size;
  const parts = {
    rule,
    size: width === height ? `${width}` : `${width}x${height}`,
    black: list(black),
    white: list(white),
    first: black || white || first === "white" ? first : "",
    moves: list(moves),
    at: end === node ? "" : `${positionAt(header, node).moves.match(/\S+/g)?.length ?? 0}`,
  };
  const given = Object.entries(parts).filter(([, value]) => value);
  return `#${given.map((part) => part.join("=")).join("&")}`;
}

/** Fails with the cause, unless the engine can play it. @param {string} hash */
export async function readLink(hash) {
  const { size = "15", at, ...rest } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  const sides = size.split("x").map((side) => (/^\d+$/.test(side) ? Number(side) : side));
  const position = { rows: "bottom", ...rest, size: sides.length === 1 ? sides[0] : sides };
  const work = workOf(await clerk.ask("record", { position: /** @type {Position} */ (position) }));
  const line = pathTo(endOf(work.root));
  const node = line[at === undefined ? line.length - 1 : Number(at)];
  if (!node) throw new Error(`at=${at} is not a number from 0 to ${line.length - 1}`);
  return { work, node };
}
