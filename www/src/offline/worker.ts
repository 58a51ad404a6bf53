// The service worker. It stores a complete release, so that the lab opens with no network.
//
// Every file but the page has a hash in its name. So a new release can take over at once: a tab that
// still shows the old one finds its files in the old cache, and the next visit gets the new page.

declare const self: ServiceWorkerGlobalScope;
/** The build fills this in: the page's own hash, and the files to keep now or once they are used. */
declare const MANIFEST: { integrity: string; files: string[]; optional: string[] };

const { integrity, files, optional } = MANIFEST;
const { scope } = self.registration;
/** Other copies of the lab may share the origin. */
const PREFIX = `zeroshot-lab ${scope} `;
const NAME = PREFIX + integrity;
const ONE_FILE = `${scope}zero-shot-lab.html`;
const known = new Set([...files, ...optional].map((file) => scope + file));

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("message", (event) => event.waitUntil(tidy(event.data)));
self.addEventListener("fetch", (event) => {
  const path = event.request.url.replace(/[?#].*/, "");
  if (path === scope || path === `${scope}index.html`) event.respondWith(page(event.request));
  else if (path === ONE_FILE) event.respondWith(oneFile(event.request));
  else if (path.startsWith(`${scope}assets/`)) event.respondWith(asset(event));
});

/** Stores this release. If a file is missing or belongs to another release, the last release stays. */
async function install(): Promise<void> {
  const cache = await caches.open(NAME);
  await Promise.all(
    [...files, ...(await optionalFilesInUse())].map(async (file) => {
      const same = await caches.match(file);
      await (same ? cache.put(file, same) : cache.add(file));
    }),
  );
  await cache.add(new Request(scope, { cache: "reload", integrity }));
  // The lab works without the one file, and a site need not have it.
  await cache.add(new Request(ONE_FILE, { cache: "no-cache" })).catch(() => undefined);
  await self.skipWaiting();
}

/** The optional files, such as the WebGPU engine's, that an earlier release kept. They must stay available offline. */
async function optionalFilesInUse(): Promise<string[]> {
  const withoutHash = (url: string): string => url.replace(/-[\w-]{8}\.\w+$/, "");
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const requests = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
  const used = new Set(requests.flat().map(({ url }) => withoutHash(url)));
  return optional.filter((file) => used.has(withoutHash(scope + file)));
}

async function oneFile(request: Request): Promise<Response> {
  return (await kept(ONE_FILE, NAME)) ?? fetch(request);
}

async function page(request: Request): Promise<Response> {
  return (await kept(scope, NAME)) ?? fetch(request);
}

async function asset(event: FetchEvent): Promise<Response> {
  const { request } = event;
  const found = await kept(request.url);
  if (found) return found;
  const response = await fetch(request);
  if (response.status === 200 && known.has(request.url)) {
    const copy = response.clone();
    event.waitUntil(caches.open(NAME).then((cache) => cache.put(request.url, copy)));
  }
  return response;
}

/** Storage that fails must not take the page with it. */
function kept(url: string, cacheName?: string): Promise<Response | undefined> {
  return caches
    .match(url, { ignoreVary: true, ...(cacheName && { cacheName }) })
    .catch(() => undefined);
}

/** Drops other releases, if the only tab is the one that runs `script`, and that is of this release. */
async function tidy(script: string): Promise<void> {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  const isAlone = tabs.filter(({ url }) => url.startsWith(scope)).length === 1;
  if (!isAlone || !known.has(script) || self.registration.installing) return;
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== NAME);
  await Promise.all(others.map((name) => caches.delete(name)));
}

export {};
