// A person's preferences, which the browser keeps.

const KEY = "wuzi-settings-1";

/** The values of each setting, the default first. */
export const CHOICES = /** @type {const} */ ({
  language: ["auto", "en", "zh"],
  theme: ["auto", "light", "dark"],
  rows: ["bottom", "top"],
  numbers: ["on", "off"],
  confirm: ["on", "off"],
  lines: ["3", "1", "2", "4", "5", "8"],
  engine: ["on", "off"],
  rule: ["freestyle", "standard", "renju", "caro", "caro-six"],
  puzzles: ["auto", "freestyle", "standard", "renju", "own"],
  grade: ["any", "1", "2", "3", "4", "5"],
  level: ["3", "1", "2", "4", "5", "6", "7", "8", "9", "10"],
});

/** @typedef {{ -readonly [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number] }} Settings */

/** @returns {Record<string, unknown>} */
function stored() {
  try {
    return Object(JSON.parse(localStorage.getItem(KEY) ?? "{}"));
  } catch {
    return {};
  }
}

const kept = stored();
export const settings = /** @type {Settings} */ (
  Object.fromEntries(
    Object.entries(CHOICES).map(([name, values]) => [
      name,
      values.find((value) => value === kept[name]) ?? values[0],
    ]),
  )
);

/**
 * @template {keyof Settings} Name
 * @param {Name} name
 * @param {Settings[Name]} value
 */
export function choose(name, value) {
  settings[name] = value;
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), [name]: value }));
  } catch {
    // Where storage is barred, a setting lasts as long as the page.
  }
}
