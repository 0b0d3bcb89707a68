// The service worker. It keeps a copy of the site in one language, for when the network is gone.
"use strict";
const { version, shared, languages } = {/* site */};
const language = location.search.slice(1) || "en";
const files = [...shared, ...(languages[language] ?? [])];
const PREFIX = `turtleclub ${registration.scope} `; // One host can have several sites.
const CACHE = `${PREFIX}${version} ${language}`;
const PATIENCE = 3000; // Milliseconds for the network to answer.
const PAUSE = 20_000; // For which it is not asked again, if it did not.

const isFixed = (file) => file.startsWith("playground/"); // These names follow their contents.
const digest = async (body) => new Uint32Array(await crypto.subtle.digest("SHA-256", body)).join();
let silentUntil = 0;
let mending;

/** Return the copy of a file, if it is whole. */
async function kept(file) {
  try {
    const copy = await caches.match(file, { cacheName: CACHE });
    if ((await digest(await copy.clone().arrayBuffer())) === copy.headers.get("Checksum")) return copy;
  } catch {
    // It is missing, or cannot be read.
  }
}

/** Fetch what is missing or damaged. One file at a time, so that a class does not choke the school's network. */
async function fill() {
  const cache = await caches.open(CACHE);
  for (const file of files) {
    if (await kept(file)) continue;
    const response = await fetch(file, { cache: isFixed(file) ? "force-cache" : "no-cache", priority: "low" });
    if (!response.ok) throw new Error(`${file} did not load`);
    const body = await response.arrayBuffer();
    const headers = { "Content-Type": response.headers.get("Content-Type") ?? "", Checksum: await digest(body) };
    await cache.put(file, new Response(body, { headers }));
  }
}

async function dropOthers() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
}

/** The network comes first, so that a changed site shows at once. */
async function answer(request, file) {
  const copy = (isFixed(file) || Date.now() < silentUntil) && (await kept(file));
  if (copy) return copy;
  const fresh = fetch(request);
  const silence = new Promise((resolve) => setTimeout(resolve, PATIENCE, "silence"));
  const response = await Promise.race([fresh.catch(() => "error"), silence]);
  if (response === "silence") silentUntil = Date.now() + PAUSE;
  return response.status < 500 ? response : ((await kept(file)) ?? fresh);
}

self.oninstall = (event) => event.waitUntil(fill().then(() => skipWaiting()));
self.onactivate = (event) => event.waitUntil(dropOthers().then(() => clients.claim()));
self.onmessage = (event) => event.waitUntil((mending ??= fill().catch(() => (mending = null))));
self.onfetch = (event) => {
  const path = event.request.url.replace(/[?#].*/, "").replace(registration.scope, "");
  // Some hosts take the .html off their addresses.
  const file = [path, `${path}index.html`, `${path}.html`].find((each) => files.includes(each));
  if (file && event.request.method === "GET") event.respondWith(answer(event.request, file));
};
