// Noto fonts for other scripts. app/services/fonts.py says which are needed, and sw.js keeps them.
const RETRY_GAP = 60 * 1000;

const scope = new URL(".", import.meta.url);
let onConnection = () => {};
let retry;

export function listen(handler) {
  onConnection = handler;
  addEventListener("online", handler);
}

// On one bar of signal the browser never says that it went offline, or came back.
async function read(path) {
  const response = await fetch(path).catch(() => Response.error());
  const content = response.ok && (await response.arrayBuffer().catch(() => {}));
  if (content) return new Uint8Array(content);
  clearTimeout(retry);
  retry = setTimeout(onConnection, RETRY_GAP);
  throw new DOMException(path, response.status === 507 ? "QuotaExceededError" : "NetworkError");
}

export const catalogue = () => read("fonts/catalogue.json");

export async function kept() {
  const cache = await globalThis.caches?.open(`tabard-fonts ${scope}`).catch(() => {});
  return ((await cache?.keys()) ?? []).map(({ url }) => url.split("/").pop());
}

export async function download(name, onProgress) {
  const news = new BroadcastChannel(`tabard-downloads ${scope}`);
  news.onmessage = ({ data }) => data.font === `fonts/${name}` && onProgress(data.done);
  await read(`fonts/${name}`).finally(() => news.close());
}
