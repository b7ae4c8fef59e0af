// The list of moves. It shows the line on the board and what branches off it, since a whole library
// would never fit.

import { study } from "../game/study.js";
import { colourOf, endOf, pathTo, pointOf } from "../game/tree.js";
import { signOf, verdicts } from "../modes/judged.js";
import { t } from "../text/text.js";
import { button, iconButton } from "./controls.js";
import { h } from "./view.js";

/** @import { Node } from "../game/tree.js" */

/** The moves that the other branches of a fork share between them. */
const FORK_MOVES = 6;
/** More than a board has points. The keys still reach the others. */
const MAX_BRANCHES = 500;

/** @param {Node} node */
export function nameOf({ move }) {
  return colourOf(move) ? study.names(pointOf(move)) || t.pass : "…";
}

/**
 * @param {Node} node
 * @param {number} number
 * @param {import("../engine/messages.js").Judgement} [judgement]
 */
function chip(node, number, judgement) {
  const [colour, isCurrent] = [colourOf(node.move), node === study.node];
  const label = [
    colour && h("span", { class: `number ${colour}` }, number),
    ` ${nameOf(node)}`,
    judgement && h("b", { class: judgement.label ?? "blunder" }, signOf(judgement)),
    node.notes?.comment && h("i", { title: t.comment }, "•"),
  ];
  const props = { class: "move", tabindex: isCurrent ? 0 : -1, "aria-current": isCurrent };
  return button(label, () => study.goTo(node), props);
}

/**
 * @param {Node[]} branches
 * @param {number} number
 */
function fork(branches, number) {
  const length = Math.max(1, Math.floor(FORK_MOVES / branches.length));
  const branch = (/** @type {Node} */ first) => {
    const nodes = [first];
    for (let next = first.children[0]; next && nodes.length < length; next = next.children[0]) {
      nodes.push(next);
    }
    return h(
      "span",
      { class: "branch" },
      nodes.map((node, index) => chip(node, number + index)),
    );
  };
  return h(
    "div",
    { class: "fork", role: "group", "aria-label": t.variations },
    branches.slice(0, MAX_BRANCHES).map(branch),
  );
}

function heading() {
  const { players: [black, white] = ["", ""], event, date, result, summary } = study.header;
  const score = result && (result.winner ? { black: "1–0", white: "0–1" }[result.winner] : "½–½");
  const names = (black || white) && `${black || "?"} ${score || "–"} ${white || "?"}`;
  const facts = [names || score, event, date, summary].filter(Boolean).join(" · ");
  return facts && h("p", { class: "heading", title: facts }, facts);
}

export function movesView() {
  const [, ...line] = pathTo(endOf(study.node));
  const judged = verdicts();
  let number = 0;
  const items = line.flatMap((node) => {
    if (colourOf(node.move)) number += 1;
    const others = node.parent?.children.filter((sibling) => sibling !== node) ?? [];
    const own = chip(node, number, judged.get(node));
    return others.length ? [own, fork(others, number)] : own;
  });
  const isMain = pathTo(study.node).every(
    (node) => !node.parent || node.parent.children[0] === node,
  );
  const oninput = (/** @type {{ target: HTMLTextAreaElement }} */ event) =>
    study.comment(event.target.value);
  const value = study.node.notes?.comment ?? "";
  return h(
    "section",
    { id: "record", "aria-label": t.moves },
    heading(),
    h("div", { id: "moves" }, items.length ? items : h("p", { class: "quiet" }, t.noMoves)),
    h(
      "div",
      { class: "notes" },
      h("textarea", { rows: 1, placeholder: t.comment, "aria-label": t.comment, value, oninput }),
      iconButton("promote", t.promote, () => study.promote(), isMain),
      iconButton("remove", t.remove, () => study.remove(), !study.node.parent),
    ),
  );
}

/** @type {Node | undefined} */
let revealed;

/** Scrolls the list, but not the page, to the move on the board. */
export function revealMove() {
  const list = document.getElementById("moves");
  const move = list?.querySelector('[aria-current="true"]');
  if (!list || revealed === study.node) return;
  revealed = study.node;
  list.scrollTop = move instanceof HTMLElement ? move.offsetTop - list.clientHeight / 2 : 0;
}
