// The dialogs: opening, choosing a game, saving, and the settings.

import { collection, filterGames, openFile, openGame, openText, reopen } from "../files/opening.js";
import { copyLink, copyMoves, savePicture, saveRecord } from "../files/saving.js";
import { study } from "../game/study.js";
import { CHOICES, choose, settings } from "../settings.js";
import { t } from "../text/text.js";
import { aside, button, field, iconButton, optionsOf, row } from "./controls.js";
import { noticeView } from "./notice.js";
import { h, redraw } from "./view.js";

const BODIES = { open: openBody, games: gamesBody, save: saveBody, settings: settingsBody };

/** @type {keyof typeof BODIES | undefined} */
export let dialogName;

/** @param {keyof typeof BODIES} [name] */
export function showDialog(name) {
  dialogName = name;
  redraw();
}

function openBody() {
  const picker = () => /** @type {HTMLInputElement} */ (document.getElementById("picker"));
  const pasted = () => /** @type {HTMLTextAreaElement} */ (document.getElementById("pasted"));
  const onchange = () => {
    const file = picker().files?.[0];
    if (file) openFile(file);
    picker().value = "";
  };
  return [
    h(
      "div",
      { class: "drop" },
      button(t.pickFile, () => picker().click(), { class: "primary", autofocus: "" }),
      h("input", { id: "picker", type: "file", hidden: "", onchange }),
      aside(t.dropHint),
    ),
    h("textarea", { id: "pasted", rows: 4, placeholder: t.pasteHint, "aria-label": t.pasteHint }),
    row(
      button(t.openText, () => openText(pasted().value)),
      collection &&
        (collection.count > 1 || collection.garbled) &&
        button(collection.name, () => showDialog("games")),
    ),
  ];
}

function gamesBody() {
  if (!collection) return [];
  const { count, games, garbled, encoding } = collection;
  const oninput = (/** @type {{ target: HTMLInputElement }} */ event) =>
    filterGames(event.target.value);
  const entry = (/** @type {(typeof games)[number]} */ { index, header, moves }) => {
    const names = header.players?.some(Boolean) ? header.players.join(" – ") : "";
    const facts = [header.event, header.date, t.moveCount(moves)].filter(Boolean).join(" · ");
    const label = [h("b", {}, `#${index + 1} ${names}`), h("span", { class: "quiet" }, facts)];
    return button(label, () => openGame(index), { class: "plain" });
  };
  return [
    garbled && field(t.encoding, encoding, optionsOf(t.encodings), reopen),
    h("input", { type: "search", placeholder: t.filter, "aria-label": t.filter, oninput }),
    h("div", { id: "games" }, games.map(entry)),
    aside(t.listed(games.length, count)),
  ];
}

function saveBody() {
  const formats = /** @type {const} */ (["sgf", "psq", "lib"]);
  return [
    h("h3", {}, t.share),
    row(
      button(t.copyLink, copyLink, { class: "primary", autofocus: "" }),
      button(t.copyMoves, copyMoves),
    ),
    h("h3", {}, t.download),
    row(
      formats.map((format) => button(t.formats[format], () => saveRecord(format))),
      button(t.picture, savePicture),
    ),
  ];
}

function settingsBody() {
  /** @type {<Name extends keyof typeof t.settings>(name: Name, names: Record<(typeof settings)[Name], string>) => import("./view.js").View} */
  const setting = (name, names) =>
    field(t.settings[name], settings[name], optionsOf(names), (value) => {
      choose(name, value);
      study.judge();
    });
  const counts = Object.fromEntries(CHOICES.lines.map((count) => [count, count]));
  return [
    setting("language", { auto: t.automatic, en: "English", zh: "中文" }),
    setting("theme", { auto: t.automatic, ...t.themes }),
    setting("rows", t.rows),
    setting("numbers", t.switches),
    setting("lines", /** @type {Record<typeof settings.lines, string>} */ (counts)),
    setting("confirm", t.switches),
    h("h3", {}, t.keysTitle),
    h(
      "dl",
      {},
      Object.entries(t.keys).map(([keys, use]) => [h("dt", {}, keys), h("dd", {}, use)]),
    ),
  ];
}

export function dialogView() {
  const onclose = (/** @type {{ target: HTMLDialogElement }} */ { target }) =>
    target.open || showDialog();
  // Only the backdrop belongs to the dialog's own element.
  const onmousedown = (/** @type {Event} */ event) => {
    if (event.target === event.currentTarget) showDialog();
  };
  return h(
    "dialog",
    { "aria-labelledby": dialogName && "title", onclose, onmousedown },
    dialogName &&
      h(
        "div",
        { key: dialogName },
        h(
          "div",
          { class: "title" },
          h("h2", { id: "title" }, t.dialogs[dialogName]),
          iconButton("close", t.close, () => showDialog()),
        ),
        BODIES[dialogName](),
        noticeView(),
      ),
  );
}

/** @type {typeof dialogName} */
let lastShown;

/** Opens or closes the element, once it has been drawn. */
export function syncDialog() {
  const dialog = document.querySelector("dialog");
  if (dialogName === lastShown) return;
  lastShown = dialogName;
  dialog?.close();
  if (dialogName) dialog?.showModal();
}
