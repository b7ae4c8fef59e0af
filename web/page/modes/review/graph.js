// Black's chances through a reviewed game.

import { colourOf } from "../../study/tree.js";
import { t } from "../../text/text.js";
import { h } from "../../ui/view.js";
import { blackShare, isFault, kindOf } from "../../ui/worth.js";

const [WIDTH, HEIGHT, INSET] = [360, 84, 6];

/** @param {import("./controller.js").Review} review */
export function graphView({ line, context: { study } }) {
  const step = (WIDTH - 2 * INSET) / Math.max(line.length, 1);
  const x = (/** @type {number} */ moves) => INSET + step * moves;
  const y = (/** @type {number} */ share) => HEIGHT - INSET - share * (HEIGHT - 2 * INSET);
  const spots = line.flatMap(({ judgement, step }, index) => {
    const colour = colourOf(step);
    if (!judgement || !colour) return [];
    const [before, after] = [judgement.best, judgement.after].map((worth) =>
      y(blackShare(worth, colour)),
    );
    return [{ index, judgement, before, after }];
  });
  const [first, last] = [spots[0], spots.at(-1)];
  // Only the moves that were judged are filled in.
  const left = first?.index ? x(first.index) : 0;
  const right = last && last.index < line.length - 1 ? x(last.index + 1) : WIDTH;
  const curve = spots.map(({ index, after }) => `L${x(index + 1)} ${after}`).join("");
  const here = line.indexOf(study.node) + 1;

  const onclick = (/** @type {MouseEvent} */ { currentTarget, clientX }) => {
    const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    const moves = Math.round((((clientX - box.left) / box.width) * WIDTH - INSET) / step);
    study.goTo(line[Math.min(moves, line.length) - 1]?.path ?? "");
  };
  return h(
    "svg",
    { id: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t.graph, onclick },
    first && h("rect", { class: "white", x: left, width: right - left, height: HEIGHT }),
    first &&
      h("path", {
        class: "black",
        d: `M${left} ${HEIGHT}V${first.before}${curve}H${right}V${HEIGHT}z`,
      }),
    h("path", { class: "even", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    (here > 0 || !study.node.parent) && h("path", { class: "here", d: `M${x(here)} 0V${HEIGHT}` }),
    spots
      .filter(({ judgement }) => isFault(judgement))
      .map(({ index, after, judgement }) =>
        h("circle", { class: kindOf(judgement), cx: x(index + 1), cy: after, r: 4 }),
      ),
  );
}
