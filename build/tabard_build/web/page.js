// Starts Python and Flutter side by side, and gives Python what only a page can do.
import * as camera from "./camera.js";
import * as channels from "./channels.js";
import { watchDownloads } from "./downloads.js";
import * as files from "./files.js";
import { fetchRelease } from "./first-visit.js";
import { startFlutter } from "./flutter-host.js";
import * as fonts from "./fonts.js";
import * as back from "./history.js";
import * as offline from "./offline.js";
import { START_BYTES } from "./release.js";
import * as screen from "./screen.js";
import * as snapshot from "./snapshot.js";
import { runAlone } from "./tabs.js";
import * as taps from "./taps.js";
import { workerName } from "./touch.js";

let worker;
let isReady = false;
const emit = (event, value) => worker?.postMessage({ event, value });
const status = {};
const report = (changes) => emit("status", Object.assign(status, changes));

let received = 0;
function downloaded(bytes) {
  received += bytes;
  splash.progress((0.9 * received) / START_BYTES);
}

// Once the app runs it can do without a file, such as a fallback font.
function failToStart(cause) {
  if (!isReady) fail(cause);
}

function fail(cause) {
  console.error(cause);
  snapshot.discard();
  // Trying again takes a waiting update too, or a broken release could never be left.
  splash.fail(isReady ? "Tabard has stopped" : "Tabard could not start", cause, offline.applyUpdate);
  offline.install();
}

function ready() {
  isReady = true;
  splash.hide();
  performance.mark("ready");
  offline.install(snapshot.ensure());
}

const calls = {
  downloaded,
  failToStart,
  ready,
  fail,
  tooOld: splash.tooOld,
  cameras: camera.list,
  startCamera: (id) => camera.start(id, (text) => emit("text", text), () => emit("lost")),
  stopCamera: camera.stop,
  adjustCamera: camera.adjust,
  readPicture: camera.readPicture,
  describeChannel: (number, offer) => channels.describe(number, offer, (news) => emit("channel", [number, news])),
  connectChannel: channels.connect,
  sendPacket: channels.send,
  closeChannel: channels.close,
  chooseFiles: files.choose,
  readChosen: files.readChosen,
  canShare: files.canShare,
  share: files.share,
  canDownload: files.canDownload,
  download: files.download,
  copy: files.copy,
  paste: files.paste,
  fontCatalogue: fonts.catalogue,
  keptFonts: fonts.kept,
  fetchFont: (name) => fonts.download(name, (bytes) => emit("font", bytes)),
  languages: () => [...navigator.languages],
  setDepth: back.setDepth,
  keepAwake: screen.keepAwake,
  vibrate: screen.vibrate,
  setTapColors: taps.setColors,
  install: offline.promptInstall,
  persist: offline.persist,
  applyUpdate: offline.applyUpdate,
};

async function answer({ id, call, args }) {
  try {
    worker.postMessage({ id, value: await calls[call](...args) });
  } catch (error) {
    worker.postMessage({ id, error: error.name });
  }
}

function toPython(packet) {
  const touch = taps.take();
  if (touch) emit("touch", touch);
  worker.postMessage(packet, [packet.buffer]);
}

function start() {
  // With no service worker, as in some private windows, every start fetches the whole files.
  const isFromHost = !navigator.serviceWorker?.controller;
  if (isFromHost) {
    splash.say("Fetching Tabard.");
    watchDownloads(downloaded, failToStart);
  } else {
    splash.progress(0.9);
  }
  worker = new Worker("worker.js", { type: "module", name: workerName(isFromHost ? "from host" : "") });
  worker.onerror = (event) => failToStart(event.message ?? "A script did not arrive. Check the connection.");
  const toFlutter = startFlutter(toPython, fail);
  worker.onmessage = ({ data }) => (data instanceof Uint8Array ? toFlutter(data) : answer(data));
  back.listen(() => emit("back"));
  document.addEventListener("visibilitychange", () => emit("visible", !document.hidden));
  offline.listen(report);
  screen.listen(report);
  taps.listen(report);
  fonts.listen(() => emit("connection"));
}

function stop() {
  worker.terminate();
  camera.stop();
  channels.closeAll();
  screen.keepAwake(false);
}

// WebKit brings Flutter back from its page cache unable to draw.
addEventListener("pageshow", (event) => event.persisted && location.reload());

if (splash.supported) fetchRelease().then(() => runAlone(start, stop)).catch(fail);
