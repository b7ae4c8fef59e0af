import { CHOICES, choose, settings } from "../settings.js";
import { t } from "../text/text.js";
import { field, optionsOf } from "../ui/controls.js";
import { h } from "../ui/view.js";

/**
 * @param {import("../modes/mode.js").Context} context
 * @returns {import("../ui/screen.js").Dialog}
 */
export function settingsDialog({ study }) {
  /** @type {<Name extends keyof typeof t.settings>(name: Name, names: Record<(typeof settings)[Name], string>) => import("../ui/view.js").View} */
  const setting = (name, names) =>
    field(t.settings[name], settings[name], optionsOf(names), (value) => {
      choose(name, value);
      study.sync();
    });
  const counts = Object.fromEntries(CHOICES.lines.map((count) => [count, count]));
  const body = () => [
    setting("language", { auto: t.automatic, en: "English", zh: "中文" }),
    setting("theme", { auto: t.automatic, ...t.themes }),
    setting("rows", t.rows),
    setting("numbers", t.switches),
    setting("lines", /** @type {Record<typeof settings.lines, string>} */ (counts)),
    setting("confirm", t.switches),
    h("h3", {}, t.keysTitle),
    h(
      "dl",
      {},
      Object.entries(t.keys).map(([keys, use]) => [h("dt", {}, keys), h("dd", {}, use)]),
    ),
  ];
  return { name: "settings", body };
}
