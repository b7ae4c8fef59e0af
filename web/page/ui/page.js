// The layout of the page.

import { causeOf } from "../engines.js";
import { emptyWork, study } from "../game/study.js";
import { colourOf } from "../game/tree.js";
import { mode, modeName, setMode, TABS } from "../modes/modes.js";
import { choose, settings } from "../settings.js";
import { language, t } from "../text/text.js";
import { button, icon, optionsOf, select } from "./controls.js";
import { dialogName, dialogView, showDialog, syncDialog } from "./dialogs.js";
import { walkView } from "./keys.js";
import { movesView, nameOf, revealMove } from "./moves.js";
import { noticeView, notify } from "./notice.js";
import { awaitsTap, tableView } from "./table.js";
import { h, patch } from "./view.js";

const [MIN_SIDE, MAX_SIDE] = [5, 22];

/** @param {[number, number]} size */
function clear(size = study.header.size) {
  study.open(emptyWork({ ...study.header, size }));
  if (modeName !== "play") setMode("analyse");
}

function menu() {
  /** @type {(name: "new" | "open" | "save" | "settings", act: () => void) => import("./view.js").View} */
  const item = (name, act) =>
    button([icon(name), h("span", {}, t.menu[name])], act, {
      class: "plain",
      "aria-label": t.menu[name],
    });
  return h(
    "header",
    {},
    h("h1", {}, h("img", { src: "icon.svg", alt: "" }), "Wuzi"),
    h(
      "nav",
      {},
      item("new", clear),
      item("open", () => showDialog("open")),
      item("save", () => showDialog("save")),
      item("settings", () => showDialog("settings")),
    ),
  );
}

/** @param {import("../engine/messages.js").Rule} rule */
function changeRule(rule) {
  choose("rule", rule);
  study.changeRule(rule).catch((error) => notify(t.badRule(causeOf(error)), "error"));
}

function boardChoices() {
  const { rule, size } = study.header;
  const sides = Array.from({ length: MAX_SIDE - MIN_SIDE + 1 }, (_, index) => index + MIN_SIDE);
  const sizes = new Set([...sides.map((side) => `${side}×${side}`), size.join("×")]);
  const resize = (/** @type {string} */ name) =>
    clear(/** @type {[number, number]} */ (name.split("×").map(Number)));
  return [
    select(t.rule, rule, optionsOf(t.rules), changeRule),
    select(
      t.size,
      size.join("×"),
      [...sizes].map((name) => [name, name]),
      resize,
    ),
  ];
}

function situation() {
  const { status, fault, node } = study;
  if (modeName === "setup") return t.setUp;
  if (awaitsTap()) return t.tapAgain;
  if (!status) return fault.replace(/\b[a-v]\d+\b/g, (point) => study.names(point));
  const { ending, winner, mover, opening } = status;
  const colour = colourOf(node.move);
  return [
    h("span", { class: "spoken" }, colour && `${t.colours[colour]} ${nameOf(node)}. `),
    ending !== "draw" && h("span", { class: `dot ${winner ?? mover}` }),
    ending ? t.endings[ending](t.colours[winner ?? mover]) : t.toMove(t.colours[mover]),
    opening && h("span", { class: "opening" }, t.openingName(opening)),
  ];
}

function tabs() {
  const current = modeName === "setup" ? "analyse" : modeName;
  const tab = (/** @type {(typeof TABS)[number]} */ name) =>
    button(t.modes[name], () => setMode(name), { "aria-pressed": name === current });
  return h("div", { id: "tabs", role: "group", "aria-label": t.mode }, TABS.map(tab));
}

export function drawPage() {
  const root = document.documentElement;
  root.lang = language();
  root.dataset.theme = settings.theme;
  patch(document.body, [
    menu(),
    h(
      "main",
      {},
      h(
        "div",
        { id: "table" },
        h(
          "div",
          { id: "bar" },
          h("p", { id: "situation", role: "status" }, situation()),
          boardChoices(),
        ),
        tableView(),
      ),
      h(
        "div",
        { id: "side" },
        tabs(),
        h("section", { id: "panel", key: modeName, "aria-label": t.modes[modeName] }, mode.panel()),
        modeName !== "setup" && movesView(),
        walkView(),
      ),
    ),
    dialogView(),
    // A dialog covers the page, so it shows the notice itself.
    dialogName ? "" : noticeView(),
  ]);
  const [columns, rows] = study.header.size;
  root.style.setProperty("--shape", `${(columns + 1.1) / (rows + 1.1)}`);
  syncDialog();
  revealMove();
}
