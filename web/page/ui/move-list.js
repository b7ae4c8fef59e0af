// The list of moves. The main line is its trunk, and each variation is indented under its move.

import { settings } from "../settings.js";
import { colourOf } from "../study/tree.js";
import { language, t } from "../text/text.js";
import { button } from "./controls.js";
import { h } from "./view.js";
import { isFault, kindOf, signOf, wordFor } from "./worth.js";

/** @import { Study } from "../study/study.js" */
/** @import { Node } from "../study/tree.js" */
/** @import { Item, View } from "./view.js" */

/** Deeper variations are indented no further. */
const MAX_INDENT = 5;
/** The lines of a review are long, so beside a judged move a variation is folded after so many. */
const REVIEW_LINE = 4;
/** A fork of a library can have 200 branches. With more than this, single moves share one row. */
const MAX_ROWS = 8;

/** @type {(depth: number) => string} */
const rowKind = (depth) => (depth ? `variation depth-${Math.min(depth, MAX_INDENT)}` : "trunk");

/** @type {(node: Node) => boolean} */
const isStub = ({ children, comment, name }) => !children.length && !comment && !name;

export class MoveList {
  #study;
  /** The list is long, and changes less often than the rest of the page. @type {{ root: Node, words: string, view: View } | undefined} */
  #drawn;
  /** @type {string | undefined} */
  #revealed;

  /** @param {Study} study */
  constructor(study) {
    this.#study = study;
  }

  view() {
    const [{ root }, words] = [this.#study, language() + settings.rows];
    if (this.#drawn?.root !== root || this.#drawn.words !== words) {
      /** @type {View[]} */
      const rows = [];
      this.#addLine(rows, root, 0);
      const empty = h("p", { class: "quiet" }, t.noMoves);
      this.#drawn = { root, words, view: h("div", { id: "moves" }, rows.length ? rows : empty) };
    }
    return this.#drawn.view;
  }

  /** Scrolls the list, but not the page, to the move on the board. */
  reveal() {
    const list = document.getElementById("moves");
    const here = `${this.#study.serial} ${this.#study.node.path}`;
    if (!list || this.#revealed === here) return;
    this.#revealed = here;
    const move = list.querySelector('[aria-current="true"]');
    list.scrollTop = move instanceof HTMLElement ? move.offsetTop - list.clientHeight / 2 : 0;
    if (move instanceof HTMLElement && list.contains(document.activeElement)) {
      move.focus({ preventScroll: true });
    }
  }

  /**
   * @param {View[]} rows
   * @param {Node} first
   * @param {number} depth
   * @param {number} most
   */
  #addLine(rows, first, depth, most = Infinity) {
    /** @type {Item[]} */
    const items = [];
    let isStart = depth > 0;
    const endRow = () => {
      const kind = rowKind(depth);
      if (items.length)
        rows.push(h("div", { class: isStart ? `${kind} start` : kind }, items.splice(0)));
      isStart = false;
    };
    for (let /** @type {Node | undefined} */ node = first; node; node = node.children[0]) {
      if (node.parent) items.push(this.#move(node));
      if (node.name) items.push(h("b", { class: "name" }, node.name));
      if (node.comment) items.push(h("span", { class: "comment" }, node.comment));
      if (node.judgement && isFault(node.judgement)) items.push(this.#verdict(node.judgement));
      const fork = node === first ? undefined : node.parent;
      if (fork?.folded) items.push(this.#fold(fork, t.foldedVariations(fork.folded)));
      const siblings = fork?.children.slice(1) ?? [];
      const stubs = siblings.length > MAX_ROWS ? siblings.filter(isStub) : [];
      if (stubs.length) {
        endRow();
        const moves = stubs.map((stub) => this.#move(stub, stub.folded ? "…" : ""));
        rows.push(h("div", { class: `${rowKind(depth + 1)} start` }, moves));
      }
      for (const sibling of siblings.filter((sibling) => !stubs.includes(sibling))) {
        endRow();
        const isEntered = `${this.#study.node.path} `.startsWith(`${sibling.path} `);
        this.#addLine(
          rows,
          sibling,
          depth + 1,
          node.judgement && !isEntered ? REVIEW_LINE : Infinity,
        );
      }
      const isCut = node.children.length ? node.number - first.number + 1 >= most : node.folded;
      if (isCut) {
        items.push(this.#fold(node, t.foldedLine));
        break;
      }
    }
    endRow();
  }

  /**
   * @param {Node} node
   * @param {string} suffix
   */
  #move(node, suffix = "") {
    const { judgement } = node;
    const [colour, isCurrent] = [colourOf(node.step), node === this.#study.node];
    const label = [
      colour && h("span", { class: `number ${colour}` }, node.number),
      ` ${this.#study.nameOf(node)}${suffix}`,
      judgement && h("b", { class: kindOf(judgement) }, signOf(judgement)),
    ];
    return button(label, () => this.#study.goTo(node.path), {
      class: node.marked ? "move marked" : "move",
      tabindex: isCurrent ? 0 : -1,
      "aria-current": isCurrent,
      "data-path": node.path,
    });
  }

  /** @param {import("../engine/messages.js").Judgement} judgement */
  #verdict(judgement) {
    const text = t.verdict(wordFor(judgement), this.#study.names(judgement.best.moves[0]));
    return h("span", { class: `verdict ${kindOf(judgement)}` }, text);
  }

  /**
   * What follows the node on the board is always listed, so going there unfolds it.
   * @param {Node} node
   * @param {string} label
   */
  #fold(node, label) {
    return button(label, () => this.#study.goTo(node.path), { class: "fold", tabindex: -1 });
  }
}
