// Watches every later fetch of a start from the host: for the progress bar, and because Pyodide and
// Flutter wait for ever on a file that never comes.
export function watchDownloads(onBytes, onFailure) {
  const fetchFile = fetch.bind(globalThis);

  async function count(response) {
    if (!response.ok) throw new Error(`status ${response.status}`);
    const type = response.headers.get("Content-Type");
    if (response.url.endsWith(".wasm") && !type?.startsWith("application/wasm")) {
      throw new Error(`the host sends it as ${type}, not application/wasm`);
    }
    const counter = new WritableStream({ write: (chunk) => void onBytes(chunk.length) });
    await response.clone().body.pipeTo(counter);
  }

  globalThis.fetch = (resource, options) => {
    const response = fetchFile(resource, options);
    response.then(count).catch((error) => {
      const name = String(resource).split("/").pop();
      onFailure(`The file ${name} did not arrive (${error.message}). Check the connection.`);
    });
    return response;
  };
}
