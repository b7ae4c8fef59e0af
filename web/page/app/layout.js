// The layout of the page.

import { OpenDialog } from "../dialogs/open.js";
import { SaveDialog } from "../dialogs/save.js";
import { settingsDialog } from "../dialogs/settings.js";
import { settings } from "../settings.js";
import { colourOf } from "../study/tree.js";
import { explain, language, t } from "../text/text.js";
import { button, icon, iconButton, optionsOf, select } from "../ui/controls.js";
import { downloadStudy } from "../ui/download.js";
import { h, patch } from "../ui/view.js";
import { recordView } from "./record.js";

/** @import { App } from "./app.js" */

const [MIN_SIDE, MAX_SIDE] = [5, 22];
const TABS = /** @type {const} */ (["analyse", "book", "play", "review", "solve", "puzzles"]);

/** @param {App} app */
function boardChoices({ context: { study }, mode, modes, commands }) {
  const own = mode.scene();
  const { rule, size } = own?.header ?? study.header;
  const sides = Array.from({ length: MAX_SIDE - MIN_SIDE + 1 }, (_, index) => index + MIN_SIDE);
  const names = new Set([...sides.map((side) => `${side}×${side}`), size.join("×")]);
  const sizes = [...names].map((name) => /** @type {const} */ ([name, name]));
  const resize = (/** @type {string} */ name) =>
    commands.resize(/** @type {[number, number]} */ (name.split("×").map(Number)));
  const isFixed = study.mode === "play" && modes.play.controller.isUnderWay;
  const props = { disabled: Boolean(isFixed || own) && "", title: isFixed && t.fixedInGame };
  return [
    select(t.rule, rule, optionsOf(t.rules), commands.changeRule, props),
    select(t.size, size.join("×"), sizes, resize, props),
  ];
}

/** @param {App} app */
function header(app) {
  const { context, commands, opener } = app;
  /** @type {(name: keyof typeof t.menu, act: () => void) => import("../ui/view.js").View} */
  const item = (name, act) =>
    button([icon(name), h("span", {}, t.menu[name])], act, {
      class: "plain square",
      "aria-label": t.menu[name],
    });
  return h(
    "header",
    {},
    h("h1", {}, h("img", { src: "icon.svg", alt: "" }), "Wuzi"),
    boardChoices(app),
    h(
      "nav",
      {},
      item("new", commands.newBoard),
      item("open", () => context.screen.show(new OpenDialog(context, opener))),
      item("save", () => context.screen.show(new SaveDialog(context))),
      item("settings", () => context.screen.show(settingsDialog(context))),
    ),
  );
}

/** It stays for as long as the work is not being saved, or the engine is away. @param {App} app */
function warning({ context: { study }, isStatic }) {
  const { isDown, journal } = study;
  if (!isDown && !journal?.failure) return undefined;
  const cause = journal?.failure ? explain(journal.failure) : "";
  const away = isStatic ? t.engineAway : t.serverStopped;
  const state = journal && (cause ? t.notSaved(isDown ? "" : cause) : t.savedSoFar);
  return h(
    "div",
    { id: "warning", role: "alert", title: cause },
    h("p", {}, t.sentences([isDown ? away : "", state ?? ""].filter(Boolean))),
    journal && button(t.downloadStudy, () => downloadStudy(study)),
  );
}

/** @param {App} app */
function situation({ context: { study }, board, mode }) {
  const [{ status, fault }, { node }] = [study.view, study];
  if (study.isLoading && study.serial) return t.loading;
  if (study.mode === "setup") return t.setUp;
  if (board.tapped) return t.tapAgain;
  const own = mode.situation();
  if (own) return own;
  if (!status) return t.causes(fault);
  const { ending, winner, mover, opening } = status;
  const colour = colourOf(node.step);
  return [
    h("span", { class: "spoken" }, colour && `${t.colours[colour]} ${study.nameOf(node)}. `),
    ending !== "draw" && h("span", { class: `dot ${winner ?? mover}` }),
    ending ? t.endings[ending](t.colours[winner ?? mover]) : t.toMove(t.colours[mover]),
    opening && h("span", { class: "opening" }, t.openingName(opening)),
  ];
}

/** @param {App} app */
function tabs({ context: { study } }) {
  const current = ["setup", "tools"].includes(study.mode) ? "analyse" : study.mode;
  const tab = (/** @type {(typeof TABS)[number]} */ name) =>
    button(t.modes[name], () => study.queue.whenIdle(() => study.setMode(name)), {
      "aria-pressed": name === current,
    });
  return h("div", { id: "tabs", role: "group", "aria-label": t.mode }, TABS.map(tab));
}

/** @param {App} app */
function walk({ context: { study, boards }, commands }) {
  const [atStart, atEnd] = [!study.node.parent, !study.node.children[0]];
  return h(
    "div",
    { id: "walk" },
    iconButton("undo", t.undo, commands.undo, !boards.canUndo),
    iconButton("first", t.first, commands.first, atStart),
    iconButton("back", t.back, commands.back, atStart),
    iconButton("forward", t.forward, commands.forward, atEnd),
    iconButton("last", t.last, commands.last, atEnd),
    iconButton("redo", t.redo, commands.redo, !boards.canRedo),
  );
}

/** @param {App} app */
export function drawPage(app) {
  const [{ study, screen }, { mode }] = [app.context, app];
  const [root, own] = [document.documentElement, mode.scene()];
  root.lang = language();
  root.dataset.theme = settings.theme;
  const panel = {
    id: "panel",
    key: study.mode,
    class: study.mode,
    "aria-label": t.modes[study.mode],
  };
  patch(document.body, [
    header(app),
    h(
      "main",
      { "aria-busy": study.queue.isBusy || !study.journal },
      h(
        "div",
        { id: "table" },
        h("p", { id: "situation", role: "status" }, situation(app)),
        app.board.view(mode.overlay, own),
      ),
      h(
        "div",
        { id: "side", tabindex: -1 },
        warning(app),
        tabs(app),
        h("section", panel, mode.panel()),
        !own && study.mode !== "setup" && recordView(app),
        !own && walk(app),
      ),
    ),
    ...screen.view(),
  ]);
  const [columns, rows] = (own ?? study).header.size;
  root.style.setProperty("--shape", `${(columns + 1.1) / (rows + 1.1)}`);
  app.moveList.reveal();
}
