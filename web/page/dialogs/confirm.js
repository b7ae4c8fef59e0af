import { t } from "../text/text.js";
import { button, row } from "../ui/controls.js";
import { h } from "../ui/view.js";

/** @import { Dialog, Screen } from "../ui/screen.js" */

/**
 * Asks before an act, and then returns to the dialog that was open, if one was.
 * @param {Screen} screen
 * @param {Dialog["name"]} name
 * @param {string} warning
 * @param {string} label
 * @param {() => unknown} act
 * @returns {Dialog}
 */
export function confirmDialog(screen, name, warning, label, act) {
  const { dialog: before } = screen;
  const agree = () => {
    screen.show(before);
    screen.attempt(act);
  };
  const body = () => [
    h("p", {}, warning),
    row(
      button(t.cancel, () => screen.show(before), { autofocus: "" }),
      button(label, agree, { class: "danger" }),
    ),
  ];
  return { name, body };
}
