// Black's chances through a reviewed game.

import { study } from "../game/study.js";
import { colourOf } from "../game/tree.js";
import { t } from "../text/text.js";
import { h } from "../ui/view.js";
import { isFault, reviewedLine, verdicts } from "./judged.js";
import { blackShare } from "./worth.js";

const [WIDTH, HEIGHT, INSET] = [360, 96, 6];

export function graphView() {
  const [line, judged] = [reviewedLine(), verdicts()];
  const step = (WIDTH - 2 * INSET) / Math.max(line.length, 1);
  const x = (/** @type {number} */ moves) => INSET + step * moves;
  const y = (/** @type {number} */ share) => HEIGHT - INSET - share * (HEIGHT - 2 * INSET);
  const spots = line.flatMap((node, index) => {
    const [judgement, colour] = [judged.get(node), colourOf(node.move)];
    if (!judgement || !colour) return [];
    const [before, after] = [judgement.best, judgement.after].map((worth) =>
      y(blackShare(worth, colour)),
    );
    return [{ index, judgement, before, after }];
  });
  const [first, last] = [spots[0], spots.at(-1)];
  const left = first?.index ? x(first.index) : 0;
  const curve = spots.map(({ index, after }) => `L${x(index + 1)} ${after}`).join("");
  const here = line.indexOf(study.node) + 1;

  const onclick = (/** @type {MouseEvent} */ { currentTarget, clientX }) => {
    const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    const moves = Math.round((((clientX - box.left) / box.width) * WIDTH - INSET) / step);
    study.goTo(line[Math.min(moves, line.length) - 1] ?? study.work.root);
  };
  return h(
    "svg",
    { id: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t.graph, onclick },
    first && h("rect", { class: "white", x: left, width: WIDTH - left, height: HEIGHT }),
    first &&
      last &&
      h("path", {
        class: "black",
        d: `M${left} ${HEIGHT}V${first.before}${curve}H${WIDTH}V${HEIGHT}z`,
      }),
    h("path", { class: "even", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    (here > 0 || !study.node.parent) && h("path", { class: "here", d: `M${x(here)} 0V${HEIGHT}` }),
    spots
      .filter(({ judgement }) => isFault(judgement))
      .map(({ index, after, judgement }) =>
        h("circle", { class: judgement.label ?? "blunder", cx: x(index + 1), cy: after, r: 4 }),
      ),
  );
}
