// One message at a time, at the foot of the page.

import { t } from "../text/text.js";
import { iconButton } from "./controls.js";
import { h, redraw } from "./view.js";

const SHOWN_MS = { note: 5000, error: 12_000 };

/** @type {{ text: string, kind: keyof typeof SHOWN_MS } | undefined} */
let notice;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/**
 * @param {string} text
 * @param {keyof typeof SHOWN_MS} kind
 */
export function notify(text, kind = "note") {
  notice = { text, kind };
  clearTimeout(timer);
  timer = setTimeout(dismiss, SHOWN_MS[kind]);
  redraw();
}

export function dismiss() {
  notice = undefined;
  redraw();
}

export function noticeView() {
  return h(
    "div",
    { role: "alert" },
    notice &&
      h(
        "div",
        { class: `notice ${notice.kind}` },
        h("span", {}, notice.text),
        iconButton("close", t.dismiss, dismiss),
      ),
  );
}
