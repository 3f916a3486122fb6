"""From opening the app in a new browser to a usable sheet, beside a stock Flet app's button."""

import tempfile
import time
from pathlib import Path
from statistics import median

from tests.bench.row import Row, rounds
from tests.bench.stock import build_stock
from tests.browser.phone import phones

RUNS = rounds(7)

# The page watches for the names itself, so that no polling competes with the start.
_WATCH = """(names) => new Promise((done) => {
  const look = () => {
    const nodes = document.querySelectorAll("flt-semantics");
    const isKey = names[0]?.length === 1; // of the PIN pad. Many other names hold a digit
    const matches = (name) => (isKey ? name === names[0] : name?.includes(names[0]));
    const named = (node) => matches(node.ariaLabel ?? node.firstChild?.textContent);
    const node = !document.querySelector("#splash") && [...nodes].findLast(named);
    if (!node) return;
    names.shift();
    names.length ? node.click() : done(performance.now() / 1000);
  };
  const changes = { subtree: true, childList: true, attributes: true };
  new MutationObserver(look).observe(document, changes);
})"""


def seconds_until(phone, *names):
    """Taps each name as it appears, up to the last."""
    phone.launch()
    time.sleep(1)  # for the browser's own start to end
    phone.page.goto(phone.url, wait_until="commit")
    seconds = phone.page.evaluate(_WATCH, list(names))
    phone.close()
    return seconds


def measure():
    with tempfile.TemporaryDirectory() as scratch, phones() as phone:
        build_stock(Path(scratch, "stock"))
        ours, stock = phone(warm=True), phone(start=False)
        ours.tap("Try a sample character")
        ours.see("Hit Points")
        ours.wait_until_offline_ready()
        ours.close()
        phone.server.folder = Path(scratch, "stock")
        pairs = []
        for _ in range(1 + RUNS):
            phone.server.stop()
            sheet = seconds_until(ours, "Wren of the Hollow", "Hit Points")
            phone.server.start()
            pairs.append((sheet, seconds_until(stock, "Stock button")))
    # The first pair fills the browsers' caches.
    figure, baseline = map(median, zip(*pairs[1:], strict=True))
    yield Row("Warm offline start to a usable sheet", figure, "s", baseline, at_most=0.6)
