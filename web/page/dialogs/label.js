// The label of one point, in the book or in a record.

import { t } from "../text/text.js";
import { row } from "../ui/controls.js";
import { h } from "../ui/view.js";

export class LabelDialog {
  name = /** @type {const} */ ("label");

  /**
   * @param {import("../ui/screen.js").Screen} screen
   * @param {string} point As the person reads it.
   * @param {string} text
   * @param {(text: string) => unknown} save An empty text clears the label.
   */
  constructor(screen, point, text, save) {
    const onsubmit = (/** @type {SubmitEvent & { target: HTMLFormElement }} */ event) => {
      event.preventDefault();
      save(String(new FormData(event.target).get("label")));
      screen.show();
    };
    const field = { name: "label", defaultValue: text, autofocus: "", autocomplete: "off" };
    this.body = () =>
      h(
        "form",
        { class: "stack", onsubmit },
        h("input", { ...field, "aria-label": t.labelOf(point), placeholder: t.labelOf(point) }),
        row(h("button", { class: "primary" }, t.done)),
      );
  }
}
