// The service worker keeps one whole release for use offline.
// A newer one is fetched meanwhile, and takes over only once every tab of the site has been closed.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const CACHE = `${scope} ${RELEASE}`;

/** The page has the same name in every release, so it is checked to be this one's. */
async function keepTheRelease() {
  const cache = await caches.open(CACHE);
  await cache.addAll(NEEDED.map((path) => new Request(path, { cache: path.includes("/") ? "default" : "reload" })));
  const page = await (await cache.match("index.html"))?.text();
  if (!page?.includes(RELEASE)) throw new Error("The site is in the middle of being published.");
}

async function dropTheOthers() {
  for (const name of await caches.keys()) if (name.startsWith(`${scope} `) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

/** A font is kept once it has been wanted. @param {Request} request */
async function answer(request) {
  const cache = await caches.open(CACHE);
  const address = request.url.split(/[?#]/)[0];
  const kept = await cache.match(address === scope ? "index.html" : address, { ignoreVary: true });
  if (kept) return new Response(kept.body, kept); // a page may not be given one that was redirected
  const response = await fetch(request);
  if (response.ok && address.startsWith(`${scope}${RELEASE}/`)) cache.put(address, response.clone()).catch(() => {});
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(keepTheRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropTheOthers()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(scope)) event.respondWith(answer(event.request));
});
