// Keys, pasting and dropping, which reach the whole page.

/** @import { Opener } from "../dialogs/opener.js" */
/** @import { Context } from "../modes/mode.js" */

/** @typedef {ReturnType<typeof import("./commands.js").createCommands>} Commands */

/** @type {Record<string, Exclude<keyof Commands, "changeRule" | "resize">>} */
const KEYS = {
  Home: "first",
  ArrowLeft: "back",
  ArrowRight: "forward",
  End: "last",
  ArrowUp: "up",
  ArrowDown: "down",
  "[": "previousEntry",
  "]": "nextEntry",
  Delete: "remove",
  b: "playBest",
  x: "showThreat",
};

/** @type {(event: Event, selector: string) => boolean} */
const isIn = ({ target }, selector) => target instanceof Element && target.matches(selector);

/** @param {KeyboardEvent} event */
function commandOf(event) {
  const { key, altKey, ctrlKey, metaKey, shiftKey } = event;
  if (altKey) return undefined;
  if (!ctrlKey && !metaKey) {
    // The lists of a form keep their up and down. Those of the header would replace the board.
    return /Up|Down/.test(key) && isIn(event, "#panel select") ? undefined : KEYS[key];
  }
  const letter = key.toLowerCase();
  return letter === "y" ? "redo" : letter === "z" ? (shiftKey ? "redo" : "undo") : undefined;
}

/** A puzzle hides the study, which no key may then change. @type {(name: string, mode: string) => boolean} */
const isAllowed = (name, mode) =>
  mode === "puzzles" ? name.endsWith("Entry") : name !== "remove" || mode === "analyse";

/**
 * @param {Context} context
 * @param {Commands} commands
 * @param {Opener} opener
 */
export function listen({ study, screen }, commands, opener) {
  addEventListener("keydown", (event) => {
    const name = commandOf(event);
    if (event.defaultPrevented || screen.dialog || isIn(event, "textarea, input")) return;
    // A letter, a digit or Page Down would pick another value of a closed list.
    if (
      name ||
      (isIn(event, "header select") &&
        /^(\w|Page\w+)$/.test(event.key) &&
        !event.ctrlKey &&
        !event.metaKey)
    ) {
      event.preventDefault();
    }
    if (name && isAllowed(name, study.mode)) commands[name]();
  });

  /** @type {(event: Event, data: DataTransfer | null) => void} */
  const receive = (event, data) => {
    const [file, text] = [data?.files[0], data?.getData("text")];
    if (!file && isIn(event, "textarea, input")) return;
    event.preventDefault();
    if (file) opener.openFile(file);
    else if (text) opener.openText(text);
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("paste", (event) => receive(event, event.clipboardData));

  // The second click of a double one must not press a button that has come under the finger since.
  let lastPressed = "";
  const guard = (/** @type {MouseEvent} */ event) => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    const label = button?.ariaLabel ?? button?.textContent ?? "";
    if (event.detail > 1 && lastPressed && label !== lastPressed) event.stopPropagation();
    else lastPressed = label;
  };
  addEventListener("click", guard, { capture: true });

  for (const type of ["click", "change", "input", "keydown"]) {
    addEventListener(type, () => screen.redraw());
  }
}
