// The picture of a board. It needs no style sheet, so it can also be saved as an image.

import { column, coordinates, named, pointAt } from "../game/points.js";
import { h } from "./view.js";

/** @import { Colour, Header, Point } from "../engine/messages.js" */
/** @import { Stones } from "../game/tree.js" */

/**
 * @typedef {{ point: Point, kind: keyof typeof INKS, text?: string }} Mark
 *
 * @typedef {object} Scene
 * @property {Header} header
 * @property {Stones} stones
 * @property {boolean} hasNumbers
 * @property {Point | undefined} [last]
 * @property {Stones} [ghosts] Stones that have not been played.
 * @property {Mark[]} [marks] A tile on an empty point, or a badge on a stone.
 * @property {[Point, string][]} [labels]
 * @property {Point[]} [fouls]
 * @property {Point[]} [five]
 * @property {Point[]} [allowed]
 * @property {Point | undefined} [cursor]
 */

const CELL = 40;
const MARGIN = 42;
const RADIUS = 18.6;
const WOOD = "#e4bf80";
const LINE = "#5b4321";
const RED = "#d1332e";
const INKS = {
  best: "#1565c0",
  good: "#587590",
  threat: RED,
  hint: "#17804a",
  defence: "#587590",
  inaccuracy: "#2b7bb9",
  mistake: "#b86a00",
  blunder: RED,
  "missed win": "#9446b8",
  "only move": "#17804a",
};

/** @type {(index: number) => number} */
const at = (index) => MARGIN + CELL * index;

/** The picture's width and height. @type {(header: Header) => [number, number]} */
export const extent = ({ size }) => [at(size[0] - 1) + MARGIN, at(size[1] - 1) + MARGIN];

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

/**
 * @param {string | number} text
 * @param {number} size
 * @param {Record<string, unknown>} props
 */
function caption(text, size, props) {
  const fitted = Math.min(size, (size * 3.1) / `${text}`.length);
  return h("text", { dy: "0.36em", "font-size": Math.max(fitted, 9), ...props }, text);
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

/**
 * @param {Mark} mark
 * @param {boolean} isBadge
 */
function mark({ point, kind, text = "" }, isBadge) {
  // A round mark with a number would pass for a stone.
  const side = text ? 31 : 22;
  const square = { x: -side / 2, y: -side / 2, width: side, height: side };
  return placed(
    point,
    { class: `mark ${kind}` },
    h(
      "g",
      { transform: isBadge && "translate(15 -15) scale(0.62)" },
      h("rect", { ...square, rx: 7, fill: INKS[kind], stroke: "#fff", "stroke-width": 1.2 }),
      caption(text, isBadge ? 20 : 14.5, { fill: "#fff" }),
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

/** @param {Scene} scene */
export function boardView(scene) {
  const { header, stones, last, ghosts = new Map(), cursor } = scene;
  const [width, height] = extent(header);
  const isFree = (/** @type {Point} */ point) => !stones.has(point) && !ghosts.has(point);
  const layer = (/** @type {import("./view.js").Child} */ items) => h("g", {}, items);
  const cross = h("path", {
    d: "M-8-8l16 16M8-8l-16 16",
    stroke: RED,
    "stroke-width": 4,
    "stroke-linecap": "round",
  });
  const square = h("rect", {
    x: -20,
    y: -20,
    width: CELL,
    height: CELL,
    fill: INKS.hint,
    opacity: 0.22,
  });
  const halo = {
    fill: "#1d1407",
    stroke: WOOD,
    "stroke-width": 8,
    "paint-order": "stroke",
    "stroke-linejoin": "round",
  };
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
    layer(scene.allowed?.map((point) => placed(point, { class: "allowed" }, square))),
    grid(header),
    winningLine(scene.five ?? []),
    layer(
      [...stones].map(([point, { colour, number }]) =>
        stone(point, colour, scene.hasNumbers ? number : undefined, point === last),
      ),
    ),
    layer(scene.fouls?.filter(isFree).map((point) => placed(point, { class: "foul" }, cross))),
    layer(
      scene.labels?.map(([point, text]) =>
        placed(point, { class: "label" }, caption(text, 17, halo)),
      ),
    ),
    layer(scene.marks?.map((each) => mark(each, stones.has(each.point)))),
    layer(ghostStones(ghosts)),
    cursor &&
      placed(
        cursor,
        { class: "cursor" },
        h("circle", { r: 21.5, fill: "none", stroke: INKS.best, "stroke-width": 3.5 }),
      ),
  );
}
