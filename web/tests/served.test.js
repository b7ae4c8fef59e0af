// Every use of the page against `wuzi web`. They share one browser, which is slow to start.

import { visiting } from "./support/browsers.js";
import { startWuzi } from "./support/hosts.js";
import { analysing } from "./uses/analysing.js";
import { comfort } from "./uses/comfort.js";
import { drawing } from "./uses/drawing.js";
import { exploringAFile, keepingABook } from "./uses/exploring.js";
import { faults } from "./uses/faults.js";
import { keeping, sharingAStudy } from "./uses/keeping.js";
import { playing } from "./uses/playing.js";
import { practising, repeating } from "./uses/practising.js";
import { sharing } from "./uses/sharing.js";
import { studying } from "./uses/studying.js";
import { undoing } from "./uses/undoing.js";
import { wandering } from "./uses/wandering.js";

const visit = visiting(startWuzi);
const uses = [
  analysing,
  undoing,
  sharing,
  sharingAStudy,
  studying,
  exploringAFile,
  keepingABook,
  playing,
  practising,
  drawing,
  comfort,
  faults,
  wandering,
];
for (const use of uses) use(visit);

async function restart(old) {
  // The new one starts first, so that it cannot have the same port.
  const host = await startWuzi({ studies: old.studies });
  await old.close();
  return host;
}
keeping(startWuzi, restart);
repeating(startWuzi, restart);
