// Keeps the address, the browser's history and the stored work in step with the board.

import { causeOf } from "./engines.js";
import { openServedFile } from "./files/opening.js";
import { linkTo, readLink } from "./game/link.js";
import { keep, keepPlace, placeBeforeReload, recall } from "./game/store.js";
import { study } from "./game/study.js";
import { follow, movesTo } from "./game/tree.js";
import { modeName, setMode } from "./modes/modes.js";
import { t } from "./text/text.js";
import { notify } from "./ui/notice.js";

/** Browsers refuse more than a few changes of address a second. */
const DELAY_MS = 300;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** The work that has changed since it was stored. @type {import("./game/study.js").Work | undefined} */
let unstored;
let isKept = true;
/** Whether the next address is a new entry of the history. */
let isStep = false;
/** The links that are being read, which must not be written over. */
let reading = 0;

function store() {
  if (unstored) isKept = keep(unstored);
  unstored = undefined;
}

/** @returns {import("./game/store.js").Place} */
const place = () => ({ id: study.work.id, moves: movesTo(study.node), mode: modeName });

function write() {
  clearTimeout(timer);
  timer = undefined;
  store();
  if (reading) return;
  try {
    history[isStep ? "pushState" : "replaceState"](place(), "", linkTo(study.header, study.node));
    isStep = false;
  } catch {
    writeSoon();
  }
}

function writeSoon() {
  timer ??= setTimeout(write, DELAY_MS);
}

/** Opens a link in place of the history's present entry. @param {string} hash */
async function visit(hash) {
  reading += 1;
  try {
    const file = new URLSearchParams(hash.slice(1)).get("file");
    if (file) await openServedFile(file);
    else {
      const { work, node } = await readLink(hash);
      setMode("analyse");
      study.open(work, node);
    }
  } catch (error) {
    notify(t.badLink(causeOf(error)), "error");
  }
  reading -= 1;
  isStep = false;
  write();
}

/** @param {import("./game/store.js").Place | null} place */
function read(place) {
  store();
  isStep = false;
  const work = place && recall(place.id);
  if (work) {
    study.show(work, follow(work.root, place.moves));
    setMode(place.mode);
  } else if (location.hash.length > 1) visit(location.hash);
  else study.show(study.work, study.node);
}

export function followAddress() {
  study.addEventListener("position", writeSoon);
  study.addEventListener("edit", () => {
    if (unstored !== study.work) store();
    unstored = study.work;
    // A step is written at once, or a quick Back would skip it.
    if (isStep) write();
    else writeSoon();
  });
  study.addEventListener("step", () => {
    if (timer) write();
    isStep = true;
  });
  addEventListener("popstate", (event) => read(event.state));
  // The address lags a little, and a page that is leaving can no longer change it.
  addEventListener("pagehide", () => {
    store();
    if (!reading) keepPlace(place());
  });
  addEventListener("beforeunload", (event) => {
    store();
    if (!isKept) event.preventDefault();
  });
  read(placeBeforeReload() ?? history.state);
}
