// The build puts RELEASE in front of this: {version, files, fonts}, the last two with a listing
// for each path (see pieces.py).
//
// Each release has a cache, and a pointer names the one in use. A new worker fills its own cache
// whole or fails to install, and only the user moves the pointer. A worker left waiting would not
// do: it takes over when the app is next closed, which may be in the middle of a fight.
const PREFIX = `tabard ${registration.scope} `;
const OWN = PREFIX + RELEASE.version;
const POINTER = `${PREFIX}pointer`;
const PIECES = `${PREFIX}pieces`; // kept until a release is whole, so nothing is fetched twice
const FONTS = `tabard-fonts ${registration.scope}`; // fetched when needed, and kept across releases
const HASHES = "hashes.json";

const FILES_AT_ONCE = 3;
const TRIES = 3;
const SILENCE = 30 * 1000;
const ASK_AGAIN = 10 * 1000;

const news = new BroadcastChannel(`tabard-downloads ${registration.scope}`);

class DownloadError extends Error {}

async function inUse() {
  return (await caches.match("pointer", { cacheName: POINTER }))?.text();
}

async function use(name) {
  await (await caches.open(POINTER)).put("pointer", new Response(name));
}

// Gives up on a connection that has gone silent, however slow a live one is.
async function receive(path) {
  const abort = new AbortController();
  let timer;
  function heard() {
    clearTimeout(timer);
    timer = setTimeout(() => abort.abort(), SILENCE);
  }
  try {
    heard();
    const response = await fetch(path, { cache: "no-store", signal: abort.signal });
    if (!response.ok) throw new DownloadError(`The host has no ${path} (${response.status}).`);
    const watch = new TransformStream({ transform: (chunk, out) => (heard(), out.enqueue(chunk)) });
    const body = await new Response(response.body.pipeThrough(watch)).arrayBuffer();
    return new Response(body, { headers: response.headers });
  } catch (error) {
    throw error instanceof DownloadError ? error : new DownloadError("The connection was cut.");
  } finally {
    clearTimeout(timer);
  }
}

const piecePath = (hash) => `pieces/${hash}.bin`;

async function receivePiece(hash, tries = TRIES) {
  try {
    const bytes = await (await receive(piecePath(hash))).arrayBuffer();
    const sum = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
    const hex = Array.from(sum, (byte) => byte.toString(16).padStart(2, "0")).join("");
    if (!hex.startsWith(hash)) throw new DownloadError(`${piecePath(hash)} arrived damaged.`);
    return bytes;
  } catch (error) {
    if (tries === 1) throw error;
    await new Promise((resolve) => setTimeout(resolve, 300));
    return receivePiece(hash, tries - 1);
  }
}

async function download({ pieces, type, integrity }, onBytes = () => {}) {
  const cache = await caches.open(PIECES);
  const parts = [];
  for (const hash of pieces) {
    let bytes = await (await cache.match(piecePath(hash)))?.arrayBuffer();
    if (!bytes) await cache.put(piecePath(hash), new Response((bytes = await receivePiece(hash))));
    parts.push(bytes);
    onBytes(bytes.byteLength);
  }
  const inflated = new Blob(parts).stream().pipeThrough(new DecompressionStream("deflate"));
  const body = await new Response(inflated).arrayBuffer();
  return new Response(body, { headers: { "Content-Type": type, ETag: `"${integrity}"` } });
}

// Finds a file of the release in use by its hash.
async function inheritance() {
  const old = await caches.open((await inUse()) ?? OWN);
  const hashes = (await (await old.match(HASHES))?.json()) ?? {};
  const paths = new Map(Object.entries(hashes).map(([path, integrity]) => [integrity, path]));
  return async ({ integrity }) => paths.has(integrity) && old.match(paths.get(integrity));
}

async function fill() {
  const own = await caches.open(OWN);
  const inherit = await inheritance();
  const queue = Object.entries(RELEASE.files);
  const total = queue.reduce((sum, [, file]) => sum + file.size, 0);
  let done = 0;
  const count = (bytes) => news.postMessage({ version: RELEASE.version, done: (done += bytes), total });

  async function work() {
    while (queue.length) {
      const [path, file] = queue.shift();
      if (await own.match(path)) {
        count(file.size);
      } else if (path === "index.html") {
        await own.put(path, await receive("./")); // with the host's headers, and what it wrote in
      } else {
        await own.put(path, (await inherit(file)) || (await download(file, count)));
      }
    }
  }
  const outcomes = await Promise.allSettled(Array.from({ length: FILES_AT_ONCE }, work));
  const failure = outcomes.find(({ status }) => status === "rejected");
  if (failure) throw failure.reason;

  await carryFontsOver(inherit);
  const hashes = Object.entries(RELEASE.files).map(([path, file]) => [path, file.integrity]);
  await own.put(HASHES, new Response(JSON.stringify(Object.fromEntries(hashes))));
}

// Whatever the phone could draw before an update, it can draw after it. That includes the fonts
// that an earlier release had among its own files.
async function carryFontsOver(inherit) {
  const fonts = await caches.open(FONTS);
  for (const [path, font] of Object.entries(RELEASE.fonts)) {
    const kept = await fonts.match(path);
    const etag = `"${font.integrity}"`;
    if (kept?.headers.get("ETag") === etag) continue;
    const newer = (await inherit(font)) || (kept && (await download(font)));
    if (newer) await fonts.put(path, new Response(await newer.blob(), { headers: { ETag: etag } }));
  }
}

async function fetchFont(path) {
  const fonts = await caches.open(FONTS);
  if (!(await fonts.match(path))) {
    let done = 0;
    const count = (bytes) => news.postMessage({ font: path, done: (done += bytes) });
    await fonts.put(path, await download(RELEASE.fonts[path], count));
    const pieces = await caches.open(PIECES);
    for (const hash of RELEASE.fonts[path].pieces) await pieces.delete(piecePath(hash));
  }
  return fonts.match(path);
}

const isWhole = async (cacheName) => Boolean(await caches.match(HASHES, { cacheName }));

async function tidy() {
  if (!(await inUse())) await use(OWN);
  const kept = [OWN, POINTER, await inUse()];
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && !kept.includes(name)) await caches.delete(name);
  }
}

async function install() {
  try {
    await fill();
  } catch (error) {
    news.postMessage({ failure: error.message, canRetry: error instanceof DownloadError });
    throw error;
  }
  await skipWaiting();
  // Chromium can leave it waiting all the same, if the old worker was busy just then.
  setTimeout(() => skipWaiting(), ASK_AGAIN);
}

async function answer(request) {
  if (request === "apply" && (await isWhole(OWN))) await use(OWN);
  if (request === "repair" && !(await isWhole(OWN))) await fill().then(tidy, () => {});
  const name = (await inUse()) ?? OWN;
  return { offline_ready: await isWhole(name), update_ready: name !== OWN && (await isWhole(OWN)) };
}

async function respond(request) {
  const url = new URL(request.url);
  const path = (url.origin + url.pathname).replace(registration.scope, "");
  const options = { cacheName: (await inUse()) ?? OWN, ignoreSearch: true, ignoreVary: true };
  const kept = await caches.match(path ? request : "index.html", options);
  if (kept || !Object.hasOwn(RELEASE.fonts, path)) return kept ?? fetch(request);
  return fetchFont(path).catch(
    (error) => new Response(null, { status: error instanceof DownloadError ? 504 : 507 }),
  );
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(tidy().then(() => clients.claim())));
addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
addEventListener("message", (event) =>
  event.waitUntil(answer(event.data).then((state) => event.ports[0].postMessage(state))),
);
