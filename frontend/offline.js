// The service worker, which keeps one whole build of the page for visits without a network.
//
// Only index.html has the same address in every build. It comes from the host while that answers, and
// names each other file by its content, so old and new files can't meet. A new worker waits until the
// old one's tabs are closed, and only then removes their files.

// scripts/stamp fills these in.
const BUILD = "@BUILD@";
const NEEDED = "@NEEDED@".split(" ");
/** The page itself keeps these, each when it first needs it. */
const MODELS = "@MODELS@".split(" ");

const PATIENCE_MILLISECONDS = 3000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = worker.registration.scope;
const CACHE = `natmal ${HOME}`;
const PAGE = `index.html?${BUILD}`;

/** @param {RequestInfo} request */
const kept = (request) => caches.match(request, { cacheName: CACHE, ignoreVary: true });

/** The page is put away last, so that it is never there without its files. */
async function install() {
  const page = await fetch("index.html", { cache: "no-cache" });
  const html = await page.text();
  if (!html.includes(BUILD)) throw new Error("The host has another build's page.");
  const cache = await caches.open(CACHE);
  await Promise.all(NEEDED.map(async (file) => (await kept(file)) ?? cache.add(file)));
  await cache.put(PAGE, new Response(html, { headers: page.headers }));
}

async function removeOtherBuilds() {
  const cache = await caches.open(CACHE);
  const own = new Set([PAGE, ...NEEDED, ...MODELS].map((file) => HOME + file));
  const others = (await cache.keys()).filter((request) => !own.has(request.url));
  await Promise.all(others.map((request) => cache.delete(request)));
}

/** @param {Request} request */
async function page(request) {
  const fresh = fetch(request, { cache: "no-cache" });
  /** @type {Promise<undefined>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
  const answer = await Promise.race([fresh, late]).catch(() => undefined);
  return answer && answer.status < 400 ? answer : ((await kept(PAGE)) ?? fresh);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));

worker.addEventListener("activate", (event) => {
  // A build that is being installed meanwhile has its files in the same cache.
  const tidied = worker.registration.installing ? undefined : removeOtherBuilds();
  event.waitUntil(Promise.all([tidied, worker.clients.claim()]));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  if (request.mode === "navigate") {
    if (address === HOME || address === `${HOME}index.html`) event.respondWith(page(request));
  } else if (address.startsWith(HOME)) {
    event.respondWith(kept(request).then((file) => file ?? fetch(request)));
  }
});
