// The games of a collection, a page at a time.

import { t } from "../text/text.js";
import { aside, button, iconButton } from "../ui/controls.js";
import { Task } from "../ui/task.js";
import { h } from "../ui/view.js";

/** @import { ListedGame } from "../engine/messages.js" */
/** @import { Context } from "../modes/mode.js" */

const PAGE = 50;

export class GamesDialog {
  name = /** @type {const} */ ("games");
  #context;
  #task;
  #filter = "";
  /** @type {{ skip: number, total: number, games: ListedGame[] }} */
  #page = { skip: 0, total: 0, games: [] };

  /** It starts at the page of the game that is open. @param {Context} context */
  constructor(context) {
    this.#context = context;
    this.#task = new Task(context.screen);
    this.#turnTo(PAGE * Math.floor(context.study.view.entry / PAGE));
  }

  body() {
    const { skip, total, games } = this.#page;
    const oninput = (/** @type {{ target: HTMLInputElement }} */ event) => {
      this.#filter = event.target.value;
      this.#turnTo(0);
    };
    return [
      h("input", { type: "search", placeholder: t.filter, "aria-label": t.filter, oninput }),
      h(
        "div",
        { id: "games", class: "list", key: skip },
        games.map((game) => this.#entry(game)),
      ),
      h(
        "div",
        { class: "pager" },
        iconButton("back", t.previousPage, () => this.#turnTo(skip - PAGE), skip === 0),
        aside(t.listed(Math.min(skip + 1, total), skip + games.length, total)),
        iconButton("forward", t.nextPage, () => this.#turnTo(skip + PAGE), skip + PAGE >= total),
      ),
    ];
  }

  /** @param {number} skip */
  #turnTo(skip) {
    const { client } = this.#context.study;
    this.#task.start(async (signal) => {
      // Without the signal, as a stop may cost a worker the study that it holds.
      const page = await client.ask("entries", { filter: this.#filter, skip, count: PAGE });
      if (!signal.aborted) this.#page = { ...page, skip };
    });
  }

  /** @param {ListedGame} game */
  #entry({ index, name, header, moves }) {
    const { study, screen } = this.#context;
    const players = header.players?.some(Boolean) && header.players.join(" – ");
    const title = [`#${index + 1}`, name, players].filter(Boolean).join(" ");
    const facts = [header.event, header.date, t.moveCount(moves)].filter(Boolean).join(" · ");
    const open = () => {
      screen.show();
      study.goToEntry(index);
    };
    const label = [h("b", {}, title), h("span", { class: "quiet" }, facts)];
    return button(label, open, {
      class: "plain entry",
      "aria-current": index === study.view.entry,
    });
  }
}
