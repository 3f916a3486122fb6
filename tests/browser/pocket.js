// What a phone does to a page in the background, for phone.py. A driven page is never hidden.
(() => {
  const contexts = new Set();
  for (const { prototype } of [HTMLCanvasElement, globalThis.OffscreenCanvas].filter(Boolean)) {
    const { getContext } = prototype;
    prototype.getContext = function (kind, ...options) {
      const context = getContext.call(this, kind, ...options);
      if (context && kind.startsWith("webgl")) contexts.add(context);
      return context;
    };
  }

  globalThis.pocket = {
    setHidden(hidden) {
      Object.defineProperties(document, {
        hidden: { value: hidden, configurable: true },
        visibilityState: { value: hidden ? "hidden" : "visible", configurable: true },
      });
      document.dispatchEvent(new Event("visibilitychange"));
    },
    // Gives how many contexts it took.
    loseWebGL() {
      const live = [...contexts].filter((context) => !context.isContextLost());
      live.forEach((context) => context.getExtension("WEBGL_lose_context").loseContext());
      return live.length;
    },
  };
})();
