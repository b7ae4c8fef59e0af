// Inside the page, rows count from the top. Only what a person reads may count otherwise.

import { settings } from "../settings.js";

/** @import { Header, Point, Rows } from "../engine/messages.js" */

/** @type {(x: number) => string} */
export const column = (x) => String.fromCharCode(97 + x);

/** @type {(x: number, y: number) => Point} */
export const pointAt = (x, y) => column(x) + (y + 1);

/** @type {(point: Point) => [number, number]} */
export const coordinates = (point) => [point.charCodeAt(0) - 97, Number(point.slice(1)) - 1];

/**
 * Names the points in a text as a person reads them.
 * @param {string} points
 * @param {Pick<Header, "size">} header
 * @param {Rows} rows
 */
export function named(points, { size: [, height] }, rows = settings.rows) {
  return rows === "top" ? points : points.replace(/\d+/g, (row) => `${height + 1 - Number(row)}`);
}

/** @type {(list: string) => string[]} */
export const words = (list) => list.match(/\S+/g) ?? [];
