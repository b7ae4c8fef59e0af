// The board as a picture. The library draws it, as it does for `wuzi convert`.

import { settings } from "../settings.js";
import { t } from "../text/text.js";
import { button, field, optionsOf, row, segments } from "../ui/controls.js";
import { download } from "../ui/download.js";
import { Task } from "../ui/task.js";
import { h } from "../ui/view.js";

/** @import { Context } from "../modes/mode.js" */

const PNG_SCALE = 2;

/** @type {(svg: string) => string} */
const addressOf = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

/** @param {string} svg */
async function png(svg) {
  const image = new Image();
  image.src = addressOf(svg);
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return await canvas.convertToBlob();
}

export class PictureDialog {
  name = /** @type {const} */ ("picture");
  #context;
  #task;
  #svg = "";
  #choices = {
    style: /** @type {keyof typeof t.styles} */ ("colour"),
    part: /** @type {keyof typeof t.parts} */ ("whole"),
    caption: /** @type {keyof typeof t.switches} */ ("on"),
    /** The first move with a number, or 0 for none. */
    from: settings.numbers === "on" ? "1" : "0",
    first: /** @type {"own" | "one"} */ ("own"),
  };

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    this.#task = new Task(context.screen);
    this.#preview();
  }

  body() {
    const { study, screen } = this.#context;
    const { style, part, caption, from, first } = this.#choices;
    const set = (/** @type {string} */ name) => (/** @type {string} */ value) => {
      Object.assign(this.#choices, { [name]: value });
      this.#preview();
    };
    const starts = Array.from(
      { length: Math.max(study.node.number, 1) + 1 },
      (_, number) =>
        /** @type {const} */ ([`${number}`, number ? t.fromMove(number) : t.switches.off]),
    );
    /** @type {(extension: string, convert: (svg: string) => Blob | Promise<Blob>) => () => unknown} */
    const save = (extension, convert) => () =>
      screen.attempt(async () => {
        download(study, await convert(await this.#draw()), extension);
        screen.show();
      }, t.cannotSave);
    return [
      h(
        "div",
        { id: "preview" },
        this.#svg && h("img", { src: addressOf(this.#svg), alt: t.picture }),
      ),
      segments(t.style, style, optionsOf(t.styles), set("style")),
      segments(t.part, part, optionsOf(t.parts), set("part")),
      segments(t.caption, caption, optionsOf(t.switches), set("caption")),
      field(t.settings.numbers, from, starts, set("from")),
      Number(from) > 1 &&
        segments(t.firstNumber, first, optionsOf({ own: from, one: "1" }), set("first")),
      row(
        button("PNG", save("png", png), { class: "primary", autofocus: "" }),
        button(
          "SVG",
          save("svg", (svg) => new Blob([svg], { type: "image/svg+xml" })),
        ),
      ),
    ];
  }

  #preview() {
    this.#task.start(async (signal) => {
      const svg = await this.#draw();
      if (!signal.aborted) this.#svg = svg;
    });
  }

  #draw() {
    const { study } = this.#context;
    const { style, part, caption, first } = this.#choices;
    const from = Number(this.#choices.from);
    return study.client.ask("picture", {
      entry: study.view.entry,
      path: study.node.path,
      rows: settings.rows,
      style,
      is_cropped: part === "stones",
      has_caption: caption === "on",
      numbers: from ? [from, first === "one" ? 1 : from] : null,
    });
  }
}
