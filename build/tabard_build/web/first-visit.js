// On a first visit the service worker fetches the app before it starts, as only that download
// goes on from where it was cut.
import { VERSION } from "./release.js";

const LONGEST_PAUSE = 15 * 1000;

const workers = navigator.serviceWorker; // absent in some private windows
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

// Resolves to false if the download is to be tried again.
async function attempt() {
  const registration = await workers.register("sw.js", { updateViaCache: "none" });
  if (!registration) return true; // an extension or a test driver blocks service workers
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return worker?.state === "activated";
}

function pause(milliseconds) {
  return new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    addEventListener("online", resolve, { once: true });
  });
}

// Resolves once the app is stored, or at once if this browser will not store it.
export async function fetchRelease() {
  if (!workers || workers.controller) return;
  if (await workers.getRegistration().then((found) => found?.active, () => true)) return;

  const latest = { done: 0, version: VERSION, failure: "The connection was cut.", canRetry: true };
  let wait = 500;
  const news = new BroadcastChannel(`tabard-downloads ${new URL(".", import.meta.url)}`);
  news.onmessage = ({ data }) => {
    if (data.failure) return Object.assign(latest, data);
    if (data.version === latest.version && data.done <= latest.done) return;
    Object.assign(latest, data);
    wait = 500;
    splash.progress((0.9 * data.done) / data.total);
    splash.say(
      `Fetching Tabard: ${megabytes(data.done)} of ${megabytes(data.total)} MB. ` +
        "After this visit it needs no signal.",
    );
  };

  splash.say("Fetching Tabard. After this visit it needs no signal.");
  for (;;) {
    try {
      if (await attempt()) break;
    } catch (error) {
      // Offline, sw.js itself does not come. Anything else is the browser's refusal.
      if (error.name !== "TypeError") break;
    }
    if (!latest.canRetry) break;
    const kept = latest.total ? ` ${megabytes(latest.done)} of ${megabytes(latest.total)} MB is kept.` : "";
    splash.say(`${latest.failure}${kept} Tabard will go on by itself.`);
    await pause(Math.min((wait *= 2), LONGEST_PAUSE));
  }
  news.close();
  splash.say("");
  if (workers.controller && latest.version !== VERSION) {
    location.reload(); // the host was updated meanwhile, so this page is of another release
    await new Promise(() => {});
  }
}
