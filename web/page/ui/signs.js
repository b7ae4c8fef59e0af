// The signs that stand on a point of the board, each drawn round the origin.

import { h } from "./view.js";

/** @import { Colour } from "../engine/messages.js" */
/** @import { Shape } from "../study/messages.js" */

export const WOOD = "#e4bf80";
export const RED = "#d1332e";
export const INKS = {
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

const SHAPES = {
  triangle: "M0-11l10 17h-20z",
  square: "M-9-9h18v18h-18z",
  circle: "M-10 0a10 10 0 1020 0 10 10 0 10-20 0",
  cross: "M-8-8l16 16M8-8l-16 16",
};

/**
 * @param {string | number} text
 * @param {number} size
 * @param {Record<string, unknown>} props
 */
export function caption(text, size, props) {
  const fitted = Math.min(size, (size * 3.1) / `${text}`.length);
  return h("text", { dy: "0.36em", "font-size": Math.max(fitted, 9), ...props }, text);
}

/**
 * Wuzi's word on a point. A badge stands in the corner, and leaves the point itself in view.
 * @param {keyof typeof INKS} kind
 * @param {string[]} lines
 * @param {boolean} isBadge
 */
export function tile(kind, [first = "", second], isBadge = false) {
  // A round mark with a number would pass for a stone.
  const side = first ? 35 : 22;
  const square = { x: -side / 2, y: -side / 2, width: side, height: side };
  const fill = "#fff";
  return h(
    "g",
    { transform: isBadge && "translate(17 -17) scale(0.66)" },
    h("rect", { ...square, rx: 6, fill: INKS[kind], stroke: fill, "stroke-width": 1.2 }),
    second
      ? [
          caption(first, 15, { y: -8, fill, "font-size": 12.5 }),
          caption(second, 15, { y: 7, fill }),
        ]
      : caption(first, isBadge && first.length < 3 ? 22 : 13, { fill }),
  );
}

/** The author's text. @type {(text: string) => import("./view.js").View} */
export const label = (text) =>
  caption(text, 17, {
    fill: "#1d1407",
    stroke: WOOD,
    "stroke-width": 8,
    "paint-order": "stroke",
    "stroke-linejoin": "round",
  });

/**
 * The author's mark.
 * @param {Shape} kind
 * @param {Colour} [stone] The one that it is drawn on.
 */
export function shape(kind, stone) {
  const stroke = stone === "black" ? "#f4f2ec" : "#1d1407";
  const fill = stone || kind === "cross" ? "none" : WOOD;
  return h("path", { d: SHAPES[kind], fill, stroke, "stroke-width": 2.5 });
}

export const foul = () =>
  h("path", { d: SHAPES.cross, stroke: RED, "stroke-width": 4, "stroke-linecap": "round" });

/** A move that the record has next. @param {Colour} colour */
export const branch = (colour) =>
  h("circle", { r: 6.5, fill: colour === "black" ? "#212327" : "#fff", stroke: "#5b4321" });

/** A move that the author has marked. */
export const ring = () =>
  h("circle", { r: 19.5, fill: "none", stroke: "#9446b8", "stroke-width": 2.5 });
