// The display and the vibrator.
let awake = false;
let lock = Promise.resolve();

export function keepAwake(wanted) {
  awake = wanted;
  lock = lock
    .then(async (held) => {
      if (!awake) return held?.release();
      return held?.released === false ? held : navigator.wakeLock?.request("screen");
    })
    .catch(() => {}); // refused while hidden or saving power
}

export function vibrate(milliseconds) {
  navigator.vibrate?.(milliseconds);
}

// The browser drops the lock whenever the page is hidden.
document.addEventListener("visibilitychange", () => keepAwake(awake));

// Flutter's SafeArea knows nothing of a notch or a home bar on the web, so the page measures them.
export function listen(report) {
  const { userAgent, maxTouchPoints, standalone } = navigator;
  report({ browser: [userAgent, maxTouchPoints, standalone, "wakeLock" in navigator] });
  const gauges = ["left", "top", "right", "bottom"].map((side) => {
    const gauge = document.documentElement.appendChild(document.createElement("div"));
    gauge.style.cssText = `position: fixed; height: 0; width: env(safe-area-inset-${side}, 0)`;
    return gauge;
  });
  const observer = new ResizeObserver(() => report({ insets: gauges.map((each) => each.offsetWidth) }));
  gauges.forEach((gauge) => observer.observe(gauge));
}
