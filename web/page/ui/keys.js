// Walking through the moves, by buttons and by keys.

import { study } from "../game/study.js";
import { endOf } from "../game/tree.js";
import * as analyse from "../modes/analyse.js";
import { modeName } from "../modes/modes.js";
import { t } from "../text/text.js";
import { iconButton } from "./controls.js";
import { dialogName } from "./dialogs.js";
import { h, redraw } from "./view.js";

const first = () => study.goTo(study.work.root);
const back = () => study.goTo(study.node.parent);
const forward = () => study.goTo(study.node.children[0]);
const last = () => study.goTo(endOf(study.node));

/** @param {number} step */
function sideways(step) {
  const siblings = study.node.parent?.children ?? [];
  study.goTo(siblings.at((siblings.indexOf(study.node) + step) % siblings.length));
}

/** @type {Record<string, () => unknown>} */
const KEYS = {
  Home: first,
  ArrowLeft: back,
  ArrowRight: forward,
  End: last,
  ArrowUp: () => sideways(-1),
  ArrowDown: () => sideways(1),
  Delete: () => modeName === "analyse" && study.remove(),
  b: () => modeName === "analyse" && analyse.playBest(),
  x: () => modeName === "analyse" && analyse.toggleThreat(),
};

/** @param {Event} event */
export const isTyping = ({ target }) =>
  target instanceof Element && target.matches("textarea, select, input:not([type=checkbox])");

/** @param {KeyboardEvent} event */
export function pressKey(event) {
  const act = KEYS[event.key];
  const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
  if (!act || isTaken || isTyping(event) || dialogName || modeName === "setup") return;
  event.preventDefault();
  act();
  redraw();
}

export function walkView() {
  const isFixed = modeName === "setup";
  const [atStart, atEnd] = [isFixed || !study.node.parent, isFixed || !study.node.children[0]];
  return h(
    "div",
    { id: "walk" },
    iconButton("first", t.first, first, atStart),
    iconButton("back", t.back, back, atStart),
    iconButton("forward", t.forward, forward, atEnd),
    iconButton("last", t.last, last, atEnd),
  );
}
