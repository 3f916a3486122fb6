// One tab at a time has the data. It holds a Web Lock until it closes, or another tab takes it.
// Asking it to hand over would not do, as a phone freezes its background tabs. When such a tab
// wakes, disk.js keeps it from writing until it has heard.
const NAME = `tabard ${new URL(document.baseURI).pathname}`;

export async function runAlone(start, stop) {
  const reloadWithLock = (options) => navigator.locks.request(NAME, options, () => location.reload());

  function standAside() {
    splash.stop(
      "Tabard is open in another tab",
      "Only one tab at a time can keep your characters safe. Close the other, or move Tabard here.",
      "Use it here",
      () => reloadWithLock({ steal: true }),
    );
  }

  try {
    await navigator.locks.request(NAME, { ifAvailable: true }, (lock) => {
      if (!lock) return;
      start();
      return new Promise(() => {});
    });
    reloadWithLock({});
  } catch (error) {
    if (error.name !== "AbortError") throw error;
    stop();
  }
  standAside();
}
