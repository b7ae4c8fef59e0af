// A record as a tree of moves. It holds what was played, and the engine judges that.

/** @import { Colour, Header, Notes, Point, Position, Tree } from "../engine/messages.js" */

/**
 * @typedef {object} Node
 * @property {Node | null} parent
 * @property {Node[]} children The main continuation first.
 * @property {string} move As in a `Tree`: `Bh8`, `W` for a pass, or `-` for none.
 * @property {Notes | undefined} notes
 *
 * @typedef {Map<Point, { colour: Colour, number?: number }>} Stones
 */

/** @type {(colour: Colour) => Colour} */
export const other = (colour) => (colour === "black" ? "white" : "black");

/** @type {(colour: Colour, point?: Point) => string} */
export const moveOf = (colour, point = "") => (colour === "black" ? "B" : "W") + point;

/** @type {(move: string) => Colour | undefined} */
export const colourOf = (move) => (move === "-" ? undefined : move[0] === "B" ? "black" : "white");

/** Empty for a pass. @type {(move: string) => Point} */
export const pointOf = (move) => move.slice(1);

/** @type {(first: Colour, points: Point[]) => string[]} */
export const alternate = (first, points) =>
  points.map((point, index) => moveOf(index % 2 ? other(first) : first, point));

/**
 * @param {Node | null} parent
 * @param {string} move
 * @returns {Node}
 */
export function addNode(parent, move) {
  const node = { parent, children: [], move, notes: undefined };
  parent?.children.push(node);
  return node;
}

/**
 * The end of these moves, which are added where the tree lacks them.
 * @param {Node} start
 * @param {string[]} moves
 */
export function follow(start, moves) {
  const step = (/** @type {Node} */ node, /** @type {string} */ move) =>
    node.children.find((child) => child.move === move) ?? addNode(node, move);
  return moves.reduce(step, start);
}

/** The nodes from the root to this one. @param {Node} end */
export function pathTo(end) {
  const path = [end];
  for (let node = end.parent; node; node = node.parent) path.push(node);
  return path.reverse();
}

/** The moves that `follow` takes from the root to this node. @param {Node} node */
export function movesTo(node) {
  const [, ...path] = pathTo(node);
  return path.map(({ move }) => move);
}

/** The end of the main continuation. @param {Node} start */
export function endOf(start) {
  let node = start;
  while (node.children[0]) node = node.children[0];
  return node;
}

/** Makes the way to this node the main line. @param {Node} end */
export function promote(end) {
  for (const node of pathTo(end)) {
    const siblings = node.parent?.children;
    siblings?.unshift(...siblings.splice(siblings.indexOf(node), 1));
  }
}

/** Cuts off a node, with all that follows it. @param {Node} node */
export function cut(node) {
  if (node.parent) node.parent.children = node.parent.children.filter((child) => child !== node);
}

/** @param {Node} node */
export const hasSetup = (node) => Boolean(node.notes?.setup?.length);

/** @param {Node} end */
export function stonesAt(end) {
  /** @type {Stones} */
  const stones = new Map();
  let number = 0;
  for (const { move, notes } of pathTo(end)) {
    for (const [point, colour] of notes?.setup ?? []) {
      if (colour) stones.set(point, { colour });
      else stones.delete(point);
    }
    const colour = colourOf(move);
    if (colour) number += 1;
    if (colour && pointOf(move)) stones.set(pointOf(move), { colour, number });
  }
  return stones;
}

/**
 * A node as the engine takes it: the last diagram on the way there, and the moves since.
 * @param {Header} header
 * @param {Node} end
 * @returns {Required<Omit<Position, "rows">>}
 */
export function positionAt({ rule, size }, end) {
  let start = end;
  while (start.parent && !hasSetup(start)) start = start.parent;
  const path = pathTo(end).slice(pathTo(start).length - 1);
  const diagram = [...stonesAt({ ...start, move: "-" })];
  const named = (/** @type {Colour} */ wanted) =>
    diagram.flatMap(([point, { colour }]) => (colour === wanted ? point : [])).join(" ");

  const turns = [...path, ...end.children.slice(0, 1)].map(
    ({ move, notes }) => colourOf(move) ?? notes?.mover,
  );
  const first = turns.find(Boolean) ?? (diagram.length ? null : "black");
  const moves = [];
  let mover = first;
  for (const { move, notes } of path) {
    const colour = colourOf(move);
    if (colour && colour !== mover) moves.push("pass");
    if (colour) moves.push(pointOf(move) || "pass");
    if (colour) mover = other(colour);
    if (notes?.mover && notes.mover !== mover) moves.push("pass");
    mover = notes?.mover ?? mover;
  }
  return {
    rule,
    size,
    black: named("black"),
    white: named("white"),
    first,
    moves: moves.join(" "),
  };
}

/** The root of a message's tree. @param {Tree} tree */
export function unpack({ parents, moves, notes }) {
  const root = addNode(null, "-");
  const [nodes, names] = [[root], moves.split(" ")];
  parents.forEach((parent, index) => {
    nodes.push(addNode(nodes[parent] ?? root, names[index] ?? "-"));
  });
  for (const { node, ...own } of notes) (nodes[node] ?? root).notes = own;
  return root;
}

/**
 * @param {Header} header
 * @param {Node} root
 * @returns {Tree}
 */
export function pack(header, root) {
  const nodes = [root];
  const parents = [];
  const moves = [];
  const notes = [];
  for (const [number, node] of nodes.entries()) {
    if (node.notes) notes.push({ ...node.notes, node: number });
    for (const child of node.children) {
      nodes.push(child);
      parents.push(number);
      moves.push(child.move);
    }
  }
  return { header, parents, moves: moves.join(" "), notes };
}
