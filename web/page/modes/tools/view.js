import { PictureDialog } from "../../dialogs/picture.js";
import { t } from "../../text/text.js";
import { aside, button, icon, iconButton, optionsOf, row } from "../../ui/controls.js";
import { h } from "../../ui/view.js";

/** @import { Views } from "../mode.js" */
/** @import { Tool, Tools } from "./controller.js" */

/** @type {Views<Tools>["overlay"]} */
export const overlay = () => ({ branches: [] });

/** @param {Tool} tool */
function face(tool) {
  if (tool === "letter") return "A";
  return tool === "number" ? "1" : icon(tool === "text" ? "rename" : tool);
}

/** @type {Views<Tools>["panel"]} */
export function panel(tools) {
  const { context } = tools;
  const { labels, shapes } = context.study.view;
  const pens = optionsOf(t.tools).map(([tool, name]) =>
    button(face(tool), () => Object.assign(tools, { tool }), {
      "aria-pressed": tool === tools.tool,
      "aria-label": name,
      title: name,
    }),
  );
  const turns = optionsOf(t.transforms).map(([by, name]) =>
    iconButton(by, name, () => tools.transform(by)),
  );
  return [
    h("div", { class: "segments", role: "group", "aria-label": t.signToPlace }, pens),
    h("div", { class: "segments turns" }, turns),
    row(
      button(t.done, () => context.study.setMode("analyse"), { class: "primary" }),
      button(t.clearSigns, () => tools.clear(), {
        "aria-disabled": !labels.length && !shapes.length,
      }),
      button(t.picture, () => context.screen.show(new PictureDialog(context))),
    ),
    aside(t.toolsHint),
  ];
}
