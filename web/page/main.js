// Joins the parts of the page.

import { followAddress } from "./address.js";
import { build } from "./engine/wasm.js";
import { engines, isStatic } from "./engines.js";
import { openFile, openText } from "./files/opening.js";
import { study } from "./game/study.js";
import { mode } from "./modes/modes.js";
import { isTyping, pressKey } from "./ui/keys.js";
import { drawPage } from "./ui/page.js";
import { preview } from "./ui/preview.js";
import { forgetPointer } from "./ui/table.js";
import { mount, redraw } from "./ui/view.js";

study.addEventListener("position", () => {
  if (!study.status) forgetPointer();
  preview();
  mode.update();
});
study.addEventListener("edit", redraw);
engines.addEventListener("restart", () => study.judge());

addEventListener("keydown", pressKey);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => receive(event, event.dataTransfer));
addEventListener("paste", (event) => receive(event, event.clipboardData));

/**
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function receive(event, data) {
  const [file, text] = [data?.files[0], data?.getData("text")];
  if (!file && isTyping(event)) return;
  event.preventDefault();
  if (file) openFile(file);
  else if (text) openText(text);
}

followAddress();
mount(drawPage);

// Where that is refused, as over plain HTTP, the site still works online.
const offline = `offline.js?${new URLSearchParams({ build: build.href })}`;
if (isStatic) navigator.serviceWorker?.register(offline).catch(() => {});
