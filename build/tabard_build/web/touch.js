// Pyodide avoids a WebAssembly feature that crashes iOS. It tells an iPad from a Mac by
// `maxTouchPoints`, which a worker lacks, so the page passes that in the worker's name.
// A worker must import this before it imports Pyodide.
export const workerName = (name = "") => `${navigator.maxTouchPoints} ${name}`;

if (!("maxTouchPoints" in navigator)) navigator.maxTouchPoints = parseInt(self.name);
