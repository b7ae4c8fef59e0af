// What the signs on the board and in the list mean.

import { t } from "../text/text.js";
import { branch, foul, label, ring, shape, tile, WOOD } from "../ui/signs.js";
import { h } from "../ui/view.js";

/** @import { View } from "../ui/view.js" */

/** @type {(sign: View, meaning: string) => View[]} */
const entry = (sign, meaning) => [
  h(
    "dt",
    {},
    h(
      "svg",
      {
        viewBox: "-22 -22 44 44",
        "font-weight": 600,
        "text-anchor": "middle",
        "aria-hidden": true,
      },
      h("rect", { x: -22, y: -22, width: 44, height: 44, rx: 6, fill: WOOD }),
      sign,
    ),
  ),
  h("dd", {}, meaning),
];

/** @type {import("../ui/screen.js").Dialog} */
export const signsDialog = {
  name: "signs",
  body: () =>
    h(
      "dl",
      {},
      entry(tile("best", ["62%"]), t.signs.rate),
      entry(tile("best", [t.win, "3"]), t.signs.win),
      entry(tile("good", [t.loss, "3"]), t.signs.loss),
      entry(foul(), t.signs.foul),
      entry(branch("black"), t.signs.branch),
      entry(label("A"), t.signs.label),
      entry(shape("triangle"), t.signs.shape),
      entry(ring(), t.signs.ring),
      entry(tile("blunder", ["??"]), t.signs.judgement),
    ),
};
