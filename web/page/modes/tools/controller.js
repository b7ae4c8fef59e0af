// The tools for a diagram: labels, marks, and turning the board. All of it goes into the record.

import { LabelDialog } from "../../dialogs/label.js";

/** @import { Point } from "../../engine/messages.js" */
/** @import { Shape, Transform } from "../../study/messages.js" */
/** @import { Context } from "../mode.js" */

/** @typedef {Shape | "letter" | "number" | "text"} Tool */

/** The labels that each tool gives, from 0. @type {Record<"letter" | "number", (index: number) => string>} */
const SERIES = {
  letter: (index) => String.fromCharCode(65 + (index % 26)).repeat(1 + index / 26),
  number: (index) => `${index + 1}`,
};

export class Tools {
  /** @type {Tool} */
  tool = "letter";

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
  }

  update() {}

  leave() {}

  /** A second choice takes the sign away again. @param {Point} point */
  choose(point) {
    const [{ study, screen }, { tool }] = [this.context, this];
    const [labels, shapes] = [new Map(study.view.labels), new Map(study.view.shapes)];
    const at = study.node.path;
    /** @type {(label: string, shape?: Shape) => unknown} */
    const set = (label, shape) =>
      study.change({ op: "sign", at, point, label, shape: shape ?? null });
    if (tool === "text") {
      const save = (/** @type {string} */ text) => set(text.trim());
      return screen.show(
        new LabelDialog(screen, study.names(point), labels.get(point) ?? "", save),
      );
    }
    if (tool !== "letter" && tool !== "number")
      return set("", shapes.get(point) === tool ? undefined : tool);
    const used = new Set(labels.values());
    let index = 0;
    while (used.has(SERIES[tool](index))) index += 1;
    return set(labels.has(point) ? "" : SERIES[tool](index));
  }

  clear() {
    const { study } = this.context;
    study.queue.whenIdle(() => study.change({ op: "unmark", at: study.node.path }));
  }

  /** @param {Transform} by */
  transform(by) {
    const { study } = this.context;
    study.queue.whenIdle(() => study.change({ op: "transform", at: study.node.path, by }));
  }
}
