// Every use of the page against `wuzi web`. They share one browser, which is slow to start.

import { startWuzi, visiting } from "./support.js";
import { analysing } from "./uses/analysing.js";
import { comfort } from "./uses/comfort.js";
import { faults } from "./uses/faults.js";
import { playing } from "./uses/playing.js";
import { sharing } from "./uses/sharing.js";
import { studying } from "./uses/studying.js";

const visit = visiting(startWuzi);
for (const use of [analysing, sharing, studying, playing, comfort, faults]) use(visit);
