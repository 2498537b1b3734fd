/** Keeps one whole version of the site, and serves it with no network. `speed site` adds SITE. */

const PREFIX = `speed ${registration.scope} `;
const CACHE = PREFIX + SITE.version;

async function keepEverything() {
  // A file that is missing, cut off or from another version fails the whole installation.
  const home = await fetch("./", { cache: "no-cache" });
  if (!(await home.clone().text()).includes(SITE.version)) throw new Error("The site is changing");
  const cache = await caches.open(CACHE);
  for (const [url, integrity] of Object.entries(SITE.files)) {
    await cache.put(url, (await caches.match(url)) ?? (await fetch(url, { integrity })));
  }
  await cache.put("./", home);
}

async function dropOldVersions() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  // The last one stays, since another tab may be in the middle of a game on it.
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const path = request.url.slice(registration.scope.length).split(/[?#]/)[0];
  const isHome = path === "" || path === "index.html";
  const kept = await (isHome ? caches.match("./", { cacheName: CACHE }) : caches.match(request));
  return kept ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(keepEverything()));
addEventListener("activate", (event) => event.waitUntil(dropOldVersions()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
// A page sends a message when it is between games, and so ready for this version.
addEventListener("message", () => skipWaiting());
