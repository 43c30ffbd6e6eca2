// The static site's service worker, which keeps every file so that the site works with no network.
export {};

interface Lasting {
  waitUntil(work: Promise<unknown>): void;
}

declare const SITE: { version: string; files: string[] }; // `site.py` puts this at the top.
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  oninstall: (event: Lasting) => void;
  onactivate: (event: Lasting) => void;
  onfetch: (event: { request: Request; respondWith(response: Promise<Response>): void }) => void;
};

// A host may have several sites. A new version waits until the old one's tabs are closed, so the two never mix.
const { scope } = self.registration;
const name = `${scope} ${SITE.version}`;

self.oninstall = (event) => {
  const requests = SITE.files.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(name).then((cache) => cache.addAll(requests)));
};

async function takeOver() {
  const old = (await caches.keys()).filter((key) => key.startsWith(`${scope} `) && key !== name);
  await Promise.all(old.map((key) => caches.delete(key)));
  await self.clients.claim();
}

self.onactivate = (event) => event.waitUntil(takeOver());

async function kept(request: Request) {
  const file = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const found = await caches.match(file, { cacheName: name, ignoreVary: true });
  // Some hosts redirect `index.html`, and a browser refuses such a response for a page.
  return found ? new Response(found.body, found) : fetch(request);
}

self.onfetch = (event) => event.respondWith(kept(event.request));
