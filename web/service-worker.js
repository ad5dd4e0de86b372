// Keeps one whole version of the site, so that it opens with no network. web/build fills in the two constants.

const VERSION = "@VERSION@";
const FILES = ["./", @FILES@];
// Other sites may share this origin, and so its caches.
const PREFIX = `legwork ${registration.scope} `;
const PATIENCE_MS = 4000;

addEventListener("install", (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: file.startsWith(VERSION) ? "default" : "no-cache" }));
  event.waitUntil(caches.open(PREFIX + VERSION).then((cache) => cache.addAll(requests)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION;
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)))));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const kept = (file) => caches.match(file, { cacheName: PREFIX + VERSION });
  const isPage = [registration.scope, `${registration.scope}index.html`].includes(request.url.split(/[?#]/)[0]);
  // The page names its version's folder, so asking the server for the page takes up a new version at once.
  event.respondWith(isPage ? newestPage(request, kept("./")) : kept(request).then((file) => file ?? fetch(request)));
});

async function newestPage(request, kept) {
  const tooSlow = new Promise((giveUp) => setTimeout(giveUp, PATIENCE_MS));
  const fetched = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  const answer = await Promise.race([fetched.catch(() => null), tooSlow]);
  return answer && answer.status < 400 ? answer : ((await kept) ?? fetched);
}
