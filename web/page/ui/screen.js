// What lies over the page, whatever the mode: a notice, a dialog, and a line that is previewed.

import { EngineDied } from "../engine/engine.js";
import { explain, t } from "../text/text.js";
import { iconButton } from "./controls.js";
import { h } from "./view.js";

/** @import { Stones } from "../study/tree.js" */

/** @typedef {{ name: keyof typeof t.dialogs, body: () => import("./view.js").Child }} Dialog */

const SHOWN_MS = { note: 6000, error: 12_000 };

export class Screen {
  /** @type {Dialog | undefined} */
  dialog;
  /** @type {Stones | undefined} */
  previewed;
  /** @type {{ text: string, kind: keyof typeof SHOWN_MS } | undefined} */
  #notice;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** The dialog that the element was last opened for. @type {Dialog | undefined} */
  #opened;
  #isDue = false;
  #draw;

  /** @param {() => void} draw */
  constructor(draw) {
    this.#draw = draw;
  }

  /** Draws the page before the next frame. */
  redraw() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => this.drawNow());
  }

  drawNow() {
    this.#isDue = false;
    const region = document.activeElement?.closest("#side, dialog");
    this.#draw();
    const element = document.querySelector("dialog");
    if (this.dialog !== this.#opened) {
      this.#opened = this.dialog;
      element?.close();
      if (this.dialog) element?.showModal();
    } else if (region instanceof HTMLElement && document.activeElement === document.body) {
      // The control that had the focus has gone, and Tab should go on from near it.
      region.focus({ preventScroll: true });
    }
  }

  /** Without a dialog, it closes the one that is open. @param {Dialog} [dialog] */
  show(dialog) {
    this.dialog = dialog;
    this.redraw();
  }

  /**
   * @param {string} text
   * @param {keyof typeof SHOWN_MS} kind
   */
  notify(text, kind = "note") {
    this.#notice = { text, kind };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.dismiss(), SHOWN_MS[kind]);
    this.redraw();
  }

  dismiss() {
    this.#notice = undefined;
    this.redraw();
  }

  /**
   * An engine that has gone is reported elsewhere.
   * @param {unknown} error
   * @param {(cause: string) => string} phrase
   */
  report(error, phrase = (cause) => cause) {
    if (!(error instanceof EngineDied)) this.notify(phrase(explain(error)), "error");
  }

  /**
   * @param {() => unknown} work
   * @param {(cause: string) => string} [phrase]
   */
  async attempt(work, phrase) {
    try {
      await work();
    } catch (error) {
      this.report(error, phrase);
    }
    this.redraw();
  }

  /** The handlers of a button that shows a line on the board while it is pointed at. @param {Stones} line */
  previewing(line) {
    const preview = (/** @type {Stones | undefined} */ line) => () => {
      this.previewed = line;
      this.redraw();
    };
    const [show, hide] = [preview(line), preview(undefined)];
    return { onpointermove: show, onfocus: show, onpointerleave: hide, onblur: hide };
  }

  view() {
    const { dialog } = this;
    const onclose = (/** @type {{ target: HTMLDialogElement }} */ { target }) =>
      target.open || this.dialog !== this.#opened || this.show();
    // Only the backdrop belongs to the dialog's own element.
    const onmousedown = (/** @type {Event} */ event) => {
      if (event.target === event.currentTarget) this.show();
    };
    const content =
      dialog &&
      h(
        "div",
        { key: dialog, class: dialog.name },
        h(
          "div",
          { class: "title" },
          h("h2", { id: "title" }, t.dialogs[dialog.name]),
          iconButton("close", t.close, () => this.show()),
        ),
        dialog.body(),
        this.#noticeView(),
      );
    const props = { "aria-labelledby": dialog && "title", tabindex: -1, onclose, onmousedown };
    // A dialog covers the page, so it shows the notice itself.
    return [h("dialog", props, content), dialog ? "" : this.#noticeView()];
  }

  #noticeView() {
    const notice = this.#notice;
    const close = iconButton("close", t.dismiss, () => this.dismiss());
    return h(
      "div",
      { role: "alert" },
      notice && h("div", { class: `notice ${notice.kind}` }, h("span", {}, notice.text), close),
    );
  }
}
