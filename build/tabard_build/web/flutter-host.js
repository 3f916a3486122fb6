// Runs Flet's Flutter client in this page, with our worker as its Python.

// Returns the function that hands the client a packet.
export function startFlutter(toPython, fail) {
  const base = new URL(document.baseURI).pathname;
  let deliver;
  globalThis.flet = { pyodide: true, noCdn: true, routeUrlStrategy: "hash", assetBase: base };
  globalThis.jsConnect = async (_app, _args, onPacket) => void (deliver = onPacket);
  globalThis.jsSend = (_app, packet) => toPython(packet);
  globalThis.jsDisconnect = () => {};
  // Under a debugger or a test driver, main() starts much faster off the script's own stack.
  globalThis.dartMainRunner = (main, args) => queueMicrotask(() => main(args));

  const config = {
    assetBase: base,
    entrypointBaseUrl: base,
    canvasKitBaseUrl: `${base}canvaskit/`,
    canvasKitVariant: "full",
  };
  _flutter.buildConfig = {
    builds: [{ compileTarget: "dart2js", renderer: "canvaskit", mainJsPath: "main.dart.js" }],
  };
  const onEntrypointLoaded = (loaded) =>
    loaded
      .initializeEngine(config)
      .then((engine) => engine.runApp())
      .then(started, fail);
  _flutter.loader.load({ config, onEntrypointLoaded }).catch(fail);
  return (packet) => deliver(packet);
}

function started() {
  // Flutter writes its own viewport tag, which hides the safe area from the page.
  document.querySelector("meta[name=viewport]").content += ", viewport-fit=cover";
  // On an iPhone or iPad, names make scrolling lag and catch taps meant for other controls. There
  // they wait for someone with a screen reader to press Flutter's hidden button.
  if (!(navigator.vendor.startsWith("Apple") && navigator.maxTouchPoints > 1)) exposeNames();
}

// Flutter names its controls only after a click on that button, which on a phone must land in its
// very middle. It then removes it. An inert one stays for tools that expect to click it.
function exposeNames() {
  const button = document.querySelector("flt-semantics-placeholder");
  const { x, y, width, height } = button.getBoundingClientRect();
  button.dispatchEvent(new MouseEvent("click", { clientX: x + width / 2, clientY: y + height / 2 }));
  const inert = document.createElement("flt-semantics-placeholder");
  inert.style.cssText = "position: absolute; left: -1px; top: -1px; width: 1px; height: 1px";
  document.body.append(inert);
}
