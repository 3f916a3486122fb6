// Runs the app's Python. app/device/browser sees this side as the module `tabard_js`.
import { openDisk } from "./disk.js";
import { watchDownloads } from "./downloads.js";
import { bootPython } from "./python.js";
import * as snapshot from "./snapshot.js";
import sodium from "./vendor/sodium.js";

const waiting = new Map();
let lastId = 0;

// Resolves to {value}, or to {error} with the name of what the page threw.
function call(name, ...args) {
  postMessage({ id: ++lastId, call: name, args });
  return new Promise((resolve) => waiting.set(lastId, resolve));
}

const flet = { documentUrl: new URL(".", location).href };
const tabard = { call, sodium, address: flet.documentUrl, status: {} };

// Pyodide would wait for ever in a browser that cannot compile it.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = (...request) =>
  instantiateStreaming(...request).catch((error) => {
    if (error instanceof WebAssembly.CompileError) call("tooOld");
    throw error;
  });

function refuseStorage(error) {
  throw `This browser will not let Tabard store anything (${error.name}). Leave private browsing, or allow this site to keep data.`;
}

async function startPython() {
  const saved = await snapshot.find();
  if (!saved) return bootPython();
  return bootPython({ snapshot: saved.arrayBuffer() }).catch(async (error) => {
    console.warn(`The memory snapshot did not load: ${error}`);
    await snapshot.discard();
    return bootPython();
  });
}

async function start() {
  if (self.name.endsWith("from host")) {
    watchDownloads(
      (bytes) => call("downloaded", bytes),
      (cause) => call("failToStart", cause),
    );
  }
  const [pyodide, disk] = await Promise.all([
    startPython(),
    openDisk().catch(refuseStorage),
    sodium.ready,
  ]);
  pyodide._api.on_fatal = (error) => call("fail", String(error));
  pyodide.registerJsModule("flet_js", flet);
  pyodide.registerJsModule("tabard_js", Object.assign(tabard, { disk }));
  await pyodide.runPythonAsync("import runpy; runpy.run_module('main', run_name='__main__'); None");
  await flet.start_connection((packet) => {
    const bytes = packet.toJs();
    postMessage(bytes, [bytes.buffer]);
  });
}

const started = start();
started.catch((error) => call("fail", String(error)));

onmessage = ({ data }) => {
  if (data instanceof Uint8Array) {
    started.then(() => flet.send(data));
  } else if (data.event) {
    if (data.event === "status") tabard.status = data.value;
    tabard[`on_${data.event}`]?.(data.value);
  } else {
    waiting.get(data.id)(data);
    waiting.delete(data.id);
  }
};
