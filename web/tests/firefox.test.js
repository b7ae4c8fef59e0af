// The main path in Firefox, on both hosts.

import { launchFirefox, visiting } from "./support/browsers.js";
import { startSite, startWuzi } from "./support/hosts.js";
import { mainPath } from "./uses/main-path.js";

const visit = visiting(startWuzi, launchFirefox);
visit("Firefox takes the main path in wuzi web", mainPath, { engine: true });
visit("Firefox takes the main path on the static site", mainPath, {
  engine: true,
  start: startSite,
});
