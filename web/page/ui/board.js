// The board on the page. A picture to save is drawn by the library, in `src/study/diagram`.

import { column, coordinates, named, pointAt } from "../study/points.js";
import { branch, caption, foul, INKS, label, RED, ring, shape, tile, WOOD } from "./signs.js";
import { h } from "./view.js";

/** @import { Colour, Header, Point } from "../engine/messages.js" */
/** @import { Stones } from "../study/tree.js" */

/**
 * @typedef {{ point: Point, kind: keyof typeof INKS, text?: string[] }} Mark
 *
 * @typedef {object} Scene
 * @property {Header} header
 * @property {Stones} stones
 * @property {boolean} hasNumbers
 * @property {Point | undefined} [last]
 * @property {Stones} [ghosts] Stones that have not been played.
 * @property {Mark[]} [marks] Wuzi's tiles.
 * @property {[Point, string][]} [labels]
 * @property {[Point, import("../study/messages.js").Shape][]} [shapes]
 * @property {[Point, Colour][]} [branches] The moves that the record has next.
 * @property {Point[]} [rings] The moves that the author has marked.
 * @property {Point[]} [fouls]
 * @property {Point[]} [five]
 * @property {Point[]} [allowed]
 * @property {Point | undefined} [cursor]
 */

const CELL = 40;
const MARGIN = 42;
const RADIUS = 18.6;
const LINE = "#5b4321";

/** @type {(index: number) => number} */
const at = (index) => MARGIN + CELL * index;

/** The picture's width and height. @type {(header: Header) => [number, number]} */
const extent = ({ size }) => [at(size[0] - 1) + MARGIN, at(size[1] - 1) + MARGIN];

/**
 * The point at these shares of the picture's width and height, if there is one.
 * @param {Header} header
 * @param {number} across
 * @param {number} down
 */
export function pointUnder(header, across, down) {
  const [[width, height], [columns, rows]] = [extent(header), header.size];
  const index = (/** @type {number} */ place) => Math.round((place - MARGIN) / CELL);
  const [x, y] = [index(across * width), index(down * height)];
  return x >= 0 && y >= 0 && x < columns && y < rows ? pointAt(x, y) : undefined;
}

/**
 * @param {Point} point
 * @param {Record<string, unknown>} props
 * @param {import("./view.js").Child[]} children
 */
function placed(point, props, ...children) {
  const transform = `translate(${coordinates(point).map(at).join(" ")})`;
  return h("g", { transform, "data-point": point, ...props }, ...children);
}

function paints() {
  /** @type {(colours: string[]) => import("./view.js").View[]} */
  const stops = (colours) =>
    colours.map((colour, index) => h("stop", { offset: index / 2, "stop-color": colour }));
  const light = { cx: 0.36, cy: 0.3, r: 0.8 };
  return h(
    "defs",
    {},
    h("linearGradient", { id: "wood", x2: 1, y2: 1 }, stops(["#ebca90", WOOD, "#dcb26e"])),
    h("radialGradient", { id: "black", ...light }, stops(["#62666d", "#212327", "#0b0c0e"])),
    h("radialGradient", { id: "white", ...light }, stops(["#ffffff", "#f3f2ee", "#c9c7c0"])),
  );
}

/** @param {Header} header */
function grid(header) {
  const [columns, rows] = header.size;
  const [left, right, bottom] = [at(0), at(columns - 1), at(rows - 1)];
  const [xs, ys] = [[...Array(columns).keys()], [...Array(rows).keys()]];
  const lines = [
    ...xs.map((x) => `M${at(x)} ${left}V${bottom}`),
    ...ys.map((y) => `M${left} ${at(y)}H${right}`),
  ];
  const corners = (/** @type {number} */ side) => (side >= 11 ? [3, side - 4] : []);
  const stars = corners(columns).flatMap((x) => corners(rows).map((y) => pointAt(x, y)));
  if (columns % 2 && rows % 2) stars.push(pointAt(columns >> 1, rows >> 1));
  return h(
    "g",
    { fill: LINE },
    h("path", { d: lines.join(""), stroke: LINE, "stroke-opacity": 0.72 }),
    h("path", {
      d: `M${left} ${left}H${right}V${bottom}H${left}z`,
      fill: "none",
      stroke: LINE,
      "stroke-width": 2,
    }),
    stars.map((point) => placed(point, {}, h("circle", { r: 4 }))),
    h(
      "g",
      { class: "coordinates", "font-size": 14, "font-weight": 500 },
      xs.map((x) => h("text", { x: at(x), y: bottom + 35 }, column(x))),
      ys.map((y) => h("text", { x: 13, y: at(y), dy: "0.36em" }, named(`${y + 1}`, header))),
    ),
  );
}

/**
 * @param {Point} point
 * @param {Colour} colour
 * @param {number | undefined} number
 * @param {boolean} isLast
 */
function stone(point, colour, number, isLast) {
  const inks = colour === "black" ? ["#f4f2ec", "#ff8d7e"] : ["#26282c", RED];
  return placed(
    point,
    { class: `stone ${colour}`, fill: inks[Number(isLast)] },
    h("circle", { r: RADIUS, cx: 1, cy: 2, fill: "#3a2606", opacity: 0.3 }),
    h("circle", { r: RADIUS, fill: `url(#${colour})` }),
    number ? caption(number, 17, {}) : isLast && h("circle", { r: 5 }),
  );
}

/** @param {Stones} ghosts */
function ghostStones(ghosts) {
  return [...ghosts].map(([point, { colour, number }]) =>
    placed(
      point,
      { class: "ghost" },
      h("circle", {
        r: RADIUS - 1,
        fill: `url(#${colour})`,
        opacity: 0.66,
        stroke: INKS.best,
        "stroke-width": 1.5,
      }),
      number && caption(number, 17, { fill: colour === "black" ? "#fff" : "#0d4a94" }),
    ),
  );
}

/** @param {Point[]} five */
function winningLine(five) {
  const points = five.map((point) => coordinates(point).map(at)).join(" ");
  const pen = { stroke: RED, "stroke-width": 2 * RADIUS + 7, "stroke-linecap": "round" };
  return (
    five.length > 0 && h("polyline", { class: "five", points, fill: "none", opacity: 0.7, ...pen })
  );
}

/** The signs over the stones. A tile gives way to any other. @param {Scene} scene */
function signs({ stones, ghosts, labels = [], shapes = [], branches = [], fouls = [], ...scene }) {
  const isFree = (/** @type {Point} */ point) => !stones.has(point) && !ghosts?.has(point);
  const written = new Set([...[...labels, ...shapes].map(([point]) => point), ...fouls]);
  const isTaken = (/** @type {Point} */ point) => stones.has(point) || written.has(point);
  const tiled = new Set(scene.marks?.map(({ point }) => point));
  return [
    scene.rings?.map((point) => placed(point, { class: "ring" }, ring())),
    scene.marks?.map(({ point, kind, text = [] }) =>
      placed(point, { class: `mark ${kind}` }, tile(kind, text, isTaken(point))),
    ),
    branches
      .filter(([point]) => isFree(point) && !written.has(point))
      .map(([point, colour]) => {
        const corner = { transform: tiled.has(point) && "translate(-16 16) scale(0.85)" };
        return placed(point, { class: "branch" }, h("g", corner, branch(colour)));
      }),
    fouls.filter(isFree).map((point) => placed(point, { class: "foul" }, foul())),
    shapes.map(([point, kind]) =>
      placed(point, { class: `shape ${kind}` }, shape(kind, stones.get(point)?.colour)),
    ),
    labels.map(([point, text]) => placed(point, { class: "label" }, label(text))),
  ];
}

/** @param {Scene} scene */
export function boardView(scene) {
  const { header, stones, last, ghosts = new Map(), cursor } = scene;
  const [width, height] = extent(header);
  const layer = (/** @type {import("./view.js").Child} */ items) => h("g", {}, items);
  const square = { x: -CELL / 2, y: -CELL / 2, width: CELL, height: CELL };
  const shade = h("rect", { ...square, fill: INKS.hint, opacity: 0.22 });
  const shaped = new Set(scene.shapes?.map(([point]) => point));
  const font = {
    "font-family": "Inter, system-ui, sans-serif",
    "font-weight": 600,
    "text-anchor": "middle",
  };
  return h(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true, ...font },
    paints(),
    h("rect", { class: "wood", width, height, rx: 10, fill: "url(#wood)" }),
    layer(scene.allowed?.map((point) => placed(point, { class: "allowed" }, shade))),
    grid(header),
    winningLine(scene.five ?? []),
    layer(
      [...stones].map(([point, { colour, number }]) =>
        shaped.has(point)
          ? stone(point, colour, undefined, false)
          : stone(point, colour, scene.hasNumbers ? number : undefined, point === last),
      ),
    ),
    signs(scene).map(layer),
    layer(ghostStones(ghosts)),
    cursor &&
      placed(
        cursor,
        { class: "cursor" },
        h("circle", { r: 21.5, fill: "none", stroke: INKS.best, "stroke-width": 3.5 }),
      ),
  );
}
