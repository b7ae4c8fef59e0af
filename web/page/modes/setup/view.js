import { t } from "../../text/text.js";
import { aside, button, optionsOf, row, segments } from "../../ui/controls.js";

/** @import { Views } from "../mode.js" */
/** @import { Setup } from "./controller.js" */

/** @type {Views<Setup>["overlay"]} */
export const overlay = ({ brush }) => ({ fouls: [], five: [], placing: brush });

/** @type {Views<Setup>["panel"]} */
export function panel(setup) {
  const { study, boards, screen } = setup.context;
  const colours = optionsOf(t.colours);
  const cancel = () => study.queue.whenIdle(() => screen.attempt(() => boards.leaveSetup()));
  return [
    segments(t.stoneToPlace, setup.brush, colours, (colour) => {
      setup.brush = colour;
    }),
    segments(t.sideToMove, setup.first, colours, (colour) => setup.setFirst(colour)),
    row(
      button(t.done, () => study.setMode("analyse"), { class: "primary" }),
      button(t.clear, () => setup.clear()),
      button(t.cancel, cancel),
    ),
    aside(t.setUpHint),
  ];
}
