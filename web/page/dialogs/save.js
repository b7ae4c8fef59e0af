// Sharing the study, and downloading it for other programs.

import { linkTo } from "../study/link.js";
import { lineFrom } from "../study/tree.js";
import { t } from "../text/text.js";
import { aside, button, field, optionsOf, row, segments } from "../ui/controls.js";
import { download, downloadStudy } from "../ui/download.js";
import { h } from "../ui/view.js";
import { PictureDialog } from "./picture.js";

/** @import { Format } from "../engine/messages.js" */
/** @import { Context } from "../modes/mode.js" */

export class SaveDialog {
  name = /** @type {const} */ ("save");
  #context;
  /** @type {"one" | "all"} */
  #scope = "all";
  /** A library is written in the set that it was read in. @type {keyof typeof t.encodings} */
  #encoding;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    const source = context.study.source.encoding?.toLowerCase().replace("gbk", "gb18030");
    const known = optionsOf(t.encodings).find(([name]) => name === source);
    this.#encoding = known?.[0] ?? "utf-8";
  }

  body() {
    const { study, screen } = this.#context;
    const { isDown, view } = study;
    /** @type {(label: string, save: () => Promise<string | undefined>, props?: object) => import("../ui/view.js").View} */
    const action = (label, save, props) => button(label, () => this.#attempt(save), { ...props });
    const format = (/** @type {keyof typeof t.formats} */ name) =>
      action(t.formats[name], () => this.#export(name), { "aria-disabled": isDown });
    return [
      aside(study.journal?.failure ? t.saveByHand : t.savedAlready),
      h("h3", {}, t.share),
      row(
        action(t.copyLink, () => this.#copyLink(), { class: "primary", autofocus: "" }),
        action(t.copyMoves, () => this.#copyMoves()),
      ),
      h("h3", {}, t.download),
      view.entries > 1 &&
        segments(t.scope, this.#scope, optionsOf(t.scopes), (scope) => {
          this.#scope = scope;
        }),
      row(
        format("sgf"),
        format("psq"),
        format("lib"),
        button(t.picture, () => screen.show(new PictureDialog(this.#context)), {
          "aria-disabled": isDown,
        }),
        action(t.studyFile, async () => downloadStudy(study)),
      ),
      field(t.libraryEncoding, this.#encoding, optionsOf(t.encodings), (encoding) => {
        this.#encoding = encoding;
      }),
      aside(isDown ? t.onlyStudyFile : t.formatsHint),
    ];
  }

  /** @param {() => Promise<string | undefined>} save It gives what to tell the person, if anything. */
  #attempt(save) {
    const { study, screen } = this.#context;
    screen.attempt(async () => {
      const remark = await study.queue.whenIdle(save);
      screen.show();
      if (remark) screen.notify(remark);
    }, t.cannotSave);
  }

  /** @param {Format} format */
  async #export(format) {
    const { study } = this.#context;
    const { base64, dropped } = await study.client.ask("export", {
      entry: study.view.entry,
      path: study.node.path,
      all: this.#scope === "all",
      format,
      encoding: format === "lib" ? this.#encoding : "utf-8",
    });
    const text = atob(base64);
    const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
    download(study, new Blob([bytes]), format);
    return dropped.length ? t.dropped(dropped.map(t.causes)) : undefined;
  }

  #copyLink() {
    const { view, root } = this.#context.study;
    const isOneLine = lineFrom(root).length === view.nodes.length;
    const hasNotes = view.nodes.some((node) => node.comment || node.judgement || node.folded);
    const isWhole = isOneLine && !hasNotes && !view.labels.length && !view.shapes.length;
    if (!view.position) throw new Error(t.causes(view.fault));
    return copy(new URL(linkTo(view), location.href).href, isWhole ? t.copied : t.copiedLineOnly);
  }

  #copyMoves() {
    const { study } = this.#context;
    const { position, fault } = study.view;
    if (!position) throw new Error(t.causes(fault));
    // Without their diagram, the moves would be another game.
    if (position.black || position.white || position.first === "white") {
      return copy(new URL(linkTo(study.view), location.href).href, t.copiedLinkInstead);
    }
    if (!position.moves) throw new Error(t.nothingToCopy);
    const moves = study.names(position.moves);
    const isUsualBoard = study.header.size.every((side) => side === 15);
    const text = moves.includes("pass") ? moves : moves.replaceAll(" ", "");
    return copy(text, isUsualBoard ? t.copied : t.copiedWithoutSize);
  }
}

/**
 * A page that came over plain HTTP has no clipboard, so there the text itself is shown.
 * @param {string} text
 * @param {string} remark
 */
async function copy(text, remark) {
  if (!navigator.clipboard) return text;
  await navigator.clipboard.writeText(text);
  return remark;
}
