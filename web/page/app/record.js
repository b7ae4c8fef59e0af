// The record beside the board: its heading, its moves, and the comment on the present one.

import { GamesDialog } from "../dialogs/games.js";
import { lineFrom } from "../study/tree.js";
import { t } from "../text/text.js";
import { button, iconButton } from "../ui/controls.js";
import { h } from "../ui/view.js";
import { scoreOf } from "../ui/worth.js";

/** @import { App } from "./app.js" */
/** @import { View } from "../study/messages.js" */

/** @param {View} view */
function heading({ name, header }) {
  const { players: [black, white] = ["", ""], event, date, result, summary } = header;
  const score = scoreOf(result);
  const names = (black || white) && `${black || "?"} ${score || "–"} ${white || "?"}`;
  const facts = [name, names || score, event, date, summary].filter(Boolean).join(" · ");
  return facts && h("p", { class: "heading", title: facts }, facts);
}

/** @param {App} app */
function pager({ context, commands }) {
  const { entry, entries } = context.study.view;
  const list = () => context.screen.show(new GamesDialog(context));
  return h(
    "div",
    { id: "collection", class: "pager" },
    iconButton("back", t.previousGame, commands.previousEntry, entry === 0),
    button(t.gameOf(entry + 1, entries), list, { class: "plain" }),
    iconButton("forward", t.nextGame, commands.nextEntry, entry + 1 === entries),
  );
}

/** @param {App} app */
export function recordView(app) {
  const [{ study }, { commands }] = [app.context, app];
  const { view, node, root } = study;
  const comment = {
    rows: 1,
    placeholder: t.comment,
    "aria-label": t.comment,
    value: study.comment,
    readonly: study.isLoading && "",
    oninput: (/** @type {{ target: HTMLTextAreaElement }} */ event) =>
      study.setComment(event.target.value),
  };
  return h(
    "section",
    { id: "record", "aria-label": t.moves },
    view.entries > 1 && pager(app),
    heading(view),
    app.moveList.view(),
    h(
      "div",
      { class: "notes" },
      h("textarea", comment),
      iconButton("promote", t.promote, commands.promote, lineFrom(root).includes(node)),
      iconButton("remove", t.remove, commands.remove, !node.parent),
    ),
  );
}
