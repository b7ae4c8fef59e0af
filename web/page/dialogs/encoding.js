// Asks for the character set of a file that does not say, and shows its text in each.

import { withEncoding } from "../study/file.js";
import { t } from "../text/text.js";
import { aside, button, field, optionsOf, row } from "../ui/controls.js";
import { Task } from "../ui/task.js";
import { h } from "../ui/view.js";

/** @import { Context } from "../modes/mode.js" */
/** @import { Bytes } from "../study/file.js" */

export class EncodingDialog {
  name = /** @type {const} */ ("encoding");
  #context;
  #file;
  #open;
  #task;
  /** Most such files are Chinese libraries. @type {keyof typeof t.encodings} */
  #encoding = "gb18030";
  /** @type {{ garbled: boolean, texts: string[] } | undefined} */
  #preview;

  /**
   * @param {Context} context
   * @param {Bytes} file A study file.
   * @param {(file: Bytes) => unknown} open
   */
  constructor(context, file, open) {
    this.#context = context;
    this.#file = file;
    this.#open = open;
    this.#task = new Task(context.screen);
    this.#choose(this.#encoding);
  }

  body() {
    const open = () => this.#open(withEncoding(this.#file, this.#encoding));
    const texts = this.#preview?.texts ?? ["…"];
    return [
      aside(t.encodingHint),
      field(t.encoding, this.#encoding, optionsOf(t.encodings), (name) => this.#choose(name)),
      h(
        "div",
        { id: "sample", "aria-live": "polite" },
        texts.map((text) => h("p", {}, text)),
      ),
      h("p", { class: "warning" }, this.#preview?.garbled && t.stillGarbled),
      row(button(t.openAsShown, open, { class: "primary" })),
    ];
  }

  /** @param {keyof typeof t.encodings} encoding */
  #choose(encoding) {
    this.#encoding = encoding;
    this.#preview = undefined;
    const file = withEncoding(this.#file, encoding);
    this.#task.start(async (signal) => {
      // Without the signal, as a stop may cost a worker the study that it holds.
      const preview = await this.#context.study.client.ask("preview", {}, { file });
      if (!signal.aborted) this.#preview = preview;
    });
  }
}
