// The nodes of a view, linked as a tree. The library holds the whole record.

/** @import { Colour, Point } from "../engine/messages.js" */
/** @import { ListedNode, Path, Step } from "./messages.js" */

/**
 * @typedef {object} Links
 * @property {Node | undefined} parent
 * @property {Node[]} children Those that are listed, the main continuation first.
 * @property {Path} path
 * @property {number} number Of the moves up to it.
 *
 * @typedef {ListedNode & Links} Node
 * @typedef {Map<Point, { colour: Colour, number?: number }>} Stones
 */

/** @type {(colour: Colour) => Colour} */
export const other = (colour) => (colour === "black" ? "white" : "black");

/** @type {(colour: Colour, point?: Point) => Step} */
export const stepOf = (colour, point = "") => (colour === "black" ? "B" : "W") + point;

/** @type {(step: Step) => Colour | undefined} */
export const colourOf = (step) =>
  step[0] === "B" ? "black" : step[0] === "W" ? "white" : undefined;

/** Empty for a pass. @type {(step: Step) => Point} */
export const pointOf = (step) => step.slice(1).replaceAll("'", "");

/** @type {(first: Colour, points: Point[]) => Step[]} */
export const alternate = (first, points) =>
  points.map((point, index) => stepOf(index % 2 ? other(first) : first, point));

/** A line as stones to preview. @type {(first: Colour, points: Point[]) => Stones} */
export const numbered = (first, points) =>
  new Map(
    points.map((point, index) => [
      point,
      { colour: index % 2 ? other(first) : first, number: index + 1 },
    ]),
  );

/** @param {ListedNode[]} listed */
export function link(listed) {
  /** @type {Node[]} */
  const nodes = [];
  for (const own of listed) {
    const parent = nodes[own.up];
    const path = parent ? `${parent.path} ${own.step}`.trimStart() : "";
    const number = (parent?.number ?? 0) + (colourOf(own.step) ? 1 : 0);
    const node = { ...own, parent, children: [], path, number };
    parent?.children.push(node);
    nodes.push(node);
  }
  return nodes;
}

/** A node, and the main continuation from it. @param {Node} start */
export function lineFrom(start) {
  const line = [start];
  for (let node = start.children[0]; node; node = node.children[0]) line.push(node);
  return line;
}

/** @type {(start: Node) => Node} */
export const endOf = (start) => lineFrom(start).at(-1) ?? start;
