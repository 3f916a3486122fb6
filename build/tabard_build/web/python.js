// Boots Pyodide with the app on its path: from this device's memory snapshot once there is one.
import "./touch.js";
import createModule from "./pyodide/pyodide.asm.js";
import { loadPyodide } from "./pyodide/pyodide.js";
import { EXTENSIONS } from "./release.js";

const ARCHIVES = ["app.zip", "libraries.zip"];
const COMPILED = EXTENSIONS.map((name) => `${name}.so`);

async function download(name) {
  const response = await fetch(`python/${name}`);
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return [`/${name}`, new Uint8Array(await response.arrayBuffer())];
}

export async function bootPython({ snapshot, toSnapshot = false } = {}) {
  const files = Promise.all([...ARCHIVES, ...COMPILED].map(download));
  const pyodide = await loadPyodide({
    indexURL: "pyodide/",
    stdLibURL: "python/stdlib.zip",
    _loadSnapshot: snapshot,
    _makeSnapshot: toSnapshot,
    async fsInit(FS) {
      for (const [path, bytes] of await files) FS.writeFile(path, bytes, { canOwn: true });
    },
    // A snapshot holds a compiled module's data but not its code. Linked before Python starts,
    // the code lands at the same addresses in every boot.
    createPyodideModule: (settings) =>
      createModule(
        Object.assign(settings, {
          onRuntimeInitialized() {
            for (const name of COMPILED) this.loadDynamicLibrary(`/${name}`, { nodelete: true });
            if (snapshot) this.growMemory(settings.INITIAL_MEMORY);
          },
        }),
      ),
  });
  if (snapshot) {
    pyodide.runPython("import random; random.seed()");
  } else {
    pyodide.runPython(`
      import sys
      sys.path[:0] = ${JSON.stringify(ARCHIVES.map((name) => `/${name}`))}
      from app.device.browser import boot
      boot.find_extensions(*${JSON.stringify(EXTENSIONS)})
    `);
  }
  return pyodide;
}
