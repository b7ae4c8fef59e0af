// Buttons and fields.

import { h } from "./view.js";

/** @import { Child } from "./view.js" */

/** Strokes on a square of 24. */
const ICONS = {
  first: "M6 6v12M18 6l-7 6 7 6",
  back: "M15 6l-7 6 7 6",
  forward: "M9 6l7 6-7 6",
  last: "M18 6v12M6 6l7 6-7 6",
  new: "M12 5v14M5 12h14",
  open: "M3 18V6h6l2 2h8v3M3 18l3-7h16l-3 7z",
  save: "M12 4v11M7 10l5 5 5-5M5 20h14",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6",
  close: "M6 6l12 12M18 6L6 18",
  remove: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  promote: "M12 20V9M7 14l5-5 5 5M5 4h14",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 010 10h-4",
  redo: "M16 5l4 4-4 4M20 9H10a5 5 0 000 10h4",
  rename: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  triangle: "M12 5l8 14H4z",
  square: "M5 5h14v14H5z",
  circle: "M12 4a8 8 0 100 16 8 8 0 000-16",
  cross: "M5 5l14 14M19 5L5 19",
  anticlockwise: "M4 4v5h5M4.5 9A8 8 0 114 13",
  clockwise: "M20 4v5h-5M19.5 9a8 8 0 10.5 4",
  "half-turn": "M20 4v5h-5M19.5 9a8 8 0 00-15 0M4 20v-5h5M4.5 15a8 8 0 0015 0",
  "left-right": "M12 3v18M8 8v8l-5-4zM16 8v8l5-4z",
  "top-bottom": "M3 12h18M8 8h8l-4-5zM8 16h8l-4 5z",
  help: "M9.5 9.5a2.5 2.5 0 114 2c-1 .7-1.5 1.2-1.5 2.3M12 17v.1M12 3a9 9 0 100 18 9 9 0 000-18",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const props = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return h("svg", props, h("path", { d: ICONS[name] }));
}

/**
 * @param {Child} label
 * @param {() => unknown} act
 * @param {Record<string, unknown>} props With `aria-disabled` it stays in focus, but does nothing.
 */
export function button(label, act, props = {}) {
  const onclick = () => props["aria-disabled"] || act();
  return h("button", { type: "button", onclick, ...props }, label);
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => unknown} act
 * @param {boolean} isIdle
 */
export function iconButton(name, label, act, isIdle = false) {
  const props = {
    class: "plain square",
    title: label,
    "aria-label": label,
    "aria-disabled": isIdle,
  };
  return button(icon(name), act, props);
}

/**
 * @template {string} Value
 * @param {string} label
 * @param {Value} value
 * @param {readonly (readonly [Value, string])[]} options
 * @param {(value: Value) => unknown} pick
 * @param {Record<string, unknown>} [props]
 */
export function select(label, value, options, pick, props) {
  const onchange = (/** @type {{ target: { value: Value } }} */ event) => pick(event.target.value);
  const items = options.map(([value, text]) => h("option", { value }, text));
  return h("select", { "aria-label": label, value, onchange, ...props }, items);
}

/**
 * A `select` with its label beside it.
 * @type {typeof select}
 */
export function field(label, value, options, pick) {
  return h("label", { class: "field" }, h("span", {}, label), select(label, value, options, pick));
}

/**
 * A few choices side by side, with their label.
 * @type {typeof select}
 */
export function segments(label, value, options, pick) {
  const items = options.map(([own, text]) =>
    button(text, () => pick(own), { "aria-pressed": own === value }),
  );
  const group = h("div", { class: "segments", role: "group", "aria-label": label }, items);
  return h("div", { class: "field" }, h("span", {}, label), group);
}

/**
 * The options of a `select`, from a table of their names.
 * @template {string} Value
 * @param {Record<Value, string>} names
 */
export const optionsOf = (names) => /** @type {[Value, string][]} */ (Object.entries(names));

/** @param {Child[]} children */
export const row = (...children) => h("div", { class: "row" }, ...children);

/** @param {string} text */
export const aside = (text) => h("p", { class: "quiet" }, text);
