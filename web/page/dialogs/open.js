// Opening a record, or one of the saved studies.

import { recent } from "../store/recent.js";
import { language, t } from "../text/text.js";
import { aside, button, iconButton } from "../ui/controls.js";
import { h } from "../ui/view.js";
import { confirmDialog } from "./confirm.js";
import { SaveDialog } from "./save.js";

/** @import { Context } from "../modes/mode.js" */
/** @import { Summary } from "../store/store.js" */
/** @import { Opener } from "./opener.js" */

/** @typedef {Summary & { id: string }} Listed */

const PAGE = 30;

/** @type {(summary: Summary) => string} */
const titleOf = ({ title, name, link }) =>
  title || name || (/[#&](black|white)=/.test(link ?? "") ? t.diagram : t.untitled);

export class OpenDialog {
  name = /** @type {const} */ ("open");
  #context;
  #opener;
  /** @type {Listed[] | undefined} */
  #studies;
  #shown = PAGE;
  /** The id of the study whose title is being typed. @type {string | undefined} */
  #renaming;

  /**
   * @param {Context} context
   * @param {Opener} opener
   */
  constructor(context, opener) {
    this.#context = context;
    this.#opener = opener;
    this.#refresh();
  }

  body() {
    const picker = () => /** @type {HTMLInputElement} */ (document.getElementById("picker"));
    const pasted = () => /** @type {HTMLTextAreaElement} */ (document.getElementById("pasted"));
    const onchange = () => {
      const file = picker().files?.[0];
      if (file) this.#opener.openFile(file);
      picker().value = "";
    };
    const studies = this.#studies ?? [];
    const showMore = () => {
      this.#shown += PAGE;
    };
    return [
      h(
        "div",
        { class: "beside" },
        aside(t.dropHint),
        button(t.pickFile, () => picker().click(), { class: "primary", autofocus: "" }),
        h("input", { id: "picker", type: "file", hidden: "", onchange }),
      ),
      h(
        "div",
        { class: "beside" },
        h("textarea", {
          id: "pasted",
          rows: 2,
          placeholder: t.pasteHint,
          "aria-label": t.pasteHint,
        }),
        button(t.openText, () => this.#opener.openText(pasted().value)),
      ),
      h("h3", {}, t.recentStudies),
      h(
        "div",
        { id: "studies", class: "list" },
        studies.slice(0, this.#shown).map((summary) => this.#entry(summary)),
        studies.length > this.#shown && button(t.showMore, showMore),
        this.#studies?.length === 0 && aside(t.noStudies),
      ),
    ];
  }

  /** @param {() => Promise<unknown>} [change] */
  #refresh(change) {
    const { study, screen } = this.#context;
    return screen.attempt(async () => {
      await study.queue.whenIdle(() => study.journal?.describing);
      await change?.();
      this.#studies = await recent(study.store);
    }, t.storeFailed);
  }

  /** @param {Listed} summary */
  #entry(summary) {
    const { study, screen } = this.#context;
    const { id, rule, entries = 1, updated } = summary;
    const title = titleOf(summary);
    const when =
      updated &&
      new Date(updated).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
    const facts = [rule && t.rules[rule], entries > 1 && t.gameCount(entries), when];
    const label = [
      h("b", {}, title),
      h("span", { class: "quiet" }, facts.filter(Boolean).join(" · ")),
    ];
    const isOpen = id === study.journal?.id;
    const remove = () => this.#refresh(() => this.#remove(id));
    const ask = () => confirmDialog(screen, "delete", t.deleteWarning(title), t.delete, remove);
    const rename = () => {
      this.#renaming = id;
      screen.drawNow();
      /** @type {HTMLInputElement | null} */ (document.querySelector("#studies input"))?.select();
    };
    return h(
      "div",
      { class: "study", key: id, role: "group", "aria-label": title },
      id === this.#renaming
        ? this.#titleField(id, title)
        : button(label, () => this.#open(summary), {
            class: "plain entry",
            "aria-current": isOpen,
          }),
      iconButton("rename", t.rename, rename),
      iconButton("save", t.export, () => this.#open(summary, () => new SaveDialog(this.#context))),
      iconButton("remove", t.delete, () => screen.show(ask())),
    );
  }

  /**
   * @param {string} id
   * @param {string} old
   */
  #titleField(id, old) {
    const finish = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
      if (this.#renaming !== id) return;
      this.#renaming = undefined;
      const title = target.value.trim();
      this.#refresh(async () => title === old || this.#context.study.store.describe(id, { title }));
    };
    const onkeydown = (/** @type {KeyboardEvent & { target: HTMLInputElement }} */ event) => {
      if (event.key === "Escape") event.target.value = old;
      else if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      finish(event);
    };
    return h("input", { "aria-label": t.title, defaultValue: old, onblur: finish, onkeydown });
  }

  /**
   * @param {Listed} summary
   * @param {() => import("../ui/screen.js").Dialog} [next]
   */
  #open(summary, next) {
    const { study, boards, screen } = this.#context;
    const open = async () => {
      if (summary.id !== study.journal?.id) await boards.openPlace(summary);
      screen.show(next?.());
    };
    screen.attempt(open, (cause) => t.cannotOpen(titleOf(summary), cause));
  }

  /** @param {string} id */
  async #remove(id) {
    const { study, boards } = this.#context;
    const { rule, size } = study.header;
    if (id === study.journal?.id) await boards.openPosition({ rule, size });
    await study.store.remove(id);
  }
}
