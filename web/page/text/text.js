// The words of the page, in the chosen language.

import { Refusal } from "../engine/engine.js";
import { settings } from "../settings.js";
import { en } from "./en.js";
import { zh } from "./zh.js";

export function language() {
  if (settings.language !== "auto") return settings.language;
  return navigator.language.startsWith("zh") ? "zh" : "en";
}

/** @type {typeof en} */
export const t = new Proxy(en, { get: (_, name) => Reflect.get({ en, zh }[language()], name) });

/** @type {(error: unknown) => string} */
export function explain(error) {
  if (error instanceof Refusal) return t.causes(error.causes);
  return error instanceof Error ? error.message : String(error);
}
