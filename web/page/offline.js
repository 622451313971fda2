// The service worker. It keeps the page and all the FILES of one version of the site, which the build lists.
// A new version takes over only when no tab is using the old one, so a page never loses its own files.
const PREFIX = `bingo-exact ${registration.scope} `;
const CACHE = `${PREFIX}${location.pathname} ${PAGE_HASH}`;
const PATIENCE = 4000; // milliseconds
const HOME = new URL("./", location.href).href;

const isHome = (url) => [HOME, `${HOME}index.html`].includes(url.split(/[?#]/)[0]);

/**
 * Only a file's content and type. With the rest of what a host says, a browser would refuse it from us: a page because
 * it came by a redirect, and a script because its request differs in a header that the host names in Vary.
 */
const plain = ({ body, headers }) => new Response(body, { headers: { "Content-Type": headers.get("Content-Type") ?? "application/octet-stream" } });

async function keep(cache, file, response) {
  if (!response.ok) throw new Error(`${file} could not be kept`);
  await cache.put(file, plain(response));
}

/** A name carries its content's hash, so a file that an earlier version kept is still good. */
async function install() {
  const cache = await caches.open(CACHE);
  await keep(cache, HOME, await fetch(HOME, { cache: "no-cache" }));
  for (const file of FILES) await keep(cache, file, (await caches.match(file)) ?? (await fetch(file))); // one at a time, to leave room for what the visitor asks
}

async function takeOver() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(earlier.map((name) => caches.delete(name)));
  await clients.claim();
}

/** The page itself has no hash in its name, so the host's comes first, unless that fails or keeps us waiting. */
async function home(cache) {
  const fresh = await fetch(HOME, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
  return fresh?.ok && isHome(fresh.url) ? plain(fresh) : cache.match(HOME);
}

async function respond(request) {
  const cache = await caches.open(CACHE);
  if (isHome(request.url)) return home(cache);
  const kept = (await cache.match(request)) ?? (await cache.match(`${request.url}.html`)); // some hosts drop that ending
  return kept ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
