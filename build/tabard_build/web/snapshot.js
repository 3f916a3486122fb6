// Where the memory snapshot is kept. It only saves time, so the app runs without it.
import { PYTHON_VERSION } from "./release.js";
import { workerName } from "./touch.js";

const cacheName = `tabard-snapshot ${new URL(".", import.meta.url)}`;
const key = `snapshot-${PYTHON_VERSION}`;

export const find = () => caches.match(key, { cacheName }).catch(() => {});

export const discard = () => caches.delete(cacheName).catch(() => {});

export async function keep(bytes) {
  await discard();
  await (await caches.open(cacheName)).put(key, new Response(bytes));
}

// Resolves once there is a snapshot, or none could be made.
export async function ensure() {
  if (await find()) return;
  const maker = new Worker("snapshot-maker.js", { type: "module", name: workerName() });
  await new Promise((resolve) => (maker.onmessage = maker.onerror = resolve));
  maker.terminate();
}
