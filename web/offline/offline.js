// The static site's service worker, which keeps a copy for use offline. `scripts/build-web` fills
// in the version and the files.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other sites, and other copies of this one, may share the host. */
const FAMILY = `wuzi ${worker.registration.scope} `;
const CACHE = `${FAMILY}@VERSION@`;
/** Of the engine's builds, only the one that the page has chosen is kept. */
const FILES = [..."./ @FILES@".split(" "), ...new URLSearchParams(location.search).getAll("build")];

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const kept = await caches.match(request, { cacheName: CACHE, ignoreSearch: true });
  // Some hosts redirect index.html, and a browser takes no such answer for a page.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
