// Starts the page on its host: `wuzi web`, or the static site.

import { App } from "./app/app.js";
import { drawPage } from "./app/layout.js";
import * as socket from "./engine/socket.js";
import * as wasm from "./engine/wasm.js";
import { BrowserStore } from "./store/browser.js";
import { serverStore } from "./store/server.js";

const isStatic = document.documentElement.dataset.host === "static";
const host = isStatic
  ? { isStatic, connect: wasm.connect, store: new BrowserStore() }
  : { isStatic, connect: socket.connect, store: serverStore };
new App(host, drawPage).start();

// Where that is refused, as over plain HTTP, the site still works online.
const offline = `offline.js?${new URLSearchParams({ build: wasm.build.href })}`;
if (isStatic) navigator.serviceWorker?.register(offline).catch(() => {});
