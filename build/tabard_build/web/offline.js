// What the app can say about being installed, stored and up to date.
const UPDATE_CHECK_GAP = 60 * 60 * 1000;

const workers = navigator.serviceWorker; // absent in some private windows
const wasStored = Boolean(workers?.controller);
const status = {};
let report = () => {};
let installPrompt;

function change(changes) {
  if (changes.offline_ready && !status.offline_ready) performance.mark("offline ready");
  report(Object.assign(status, changes));
}

// Resolves to the service worker's state after the request.
async function ask(request) {
  const worker = (await workers?.getRegistration())?.active;
  if (!worker) return {};
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

export function listen(onStatus) {
  report = onStatus;
  if (wasStored) ask("state").then(change);
  navigator.storage?.persisted().then((persistent) => change({ persistent }));
  addEventListener("appinstalled", persist);
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    installPrompt = event;
    change({ can_install: true });
  });
}

// Downloads this release or a newer one. With no signal it fails, and is tried again later.
// The user hears of it once `prepared` settles, as they may then close the app.
export function install(prepared) {
  const refresh = async () => change(await Promise.resolve(prepared).then(() => ask("repair")));
  workers?.addEventListener("controllerchange", refresh);
  const attempt = () =>
    workers
      ?.register("sw.js", { updateViaCache: "none" })
      .then((registration) => registration.update())
      .catch(() => {})
      .then(refresh);
  attempt();
  addEventListener("online", attempt);
  setInterval(attempt, UPDATE_CHECK_GAP);
}

export async function applyUpdate() {
  await ask("apply").finally(() => location.reload());
}

export async function persist() {
  change({ persistent: Boolean(await navigator.storage?.persist()) });
}

export function promptInstall() {
  installPrompt?.prompt();
  change({ can_install: false });
}
