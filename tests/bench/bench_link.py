"""A whole event of 3,000 people crossing a link between two browsers."""

import asyncio
import tempfile
import time
from pathlib import Path
from statistics import median

from tabard_build import site
from tests.bench.crowd import crowded_and_new
from tests.bench.row import Row
from tests.browser.phone import Installed, phones
from tests.browser.wifi import offers_link, staff_phones, wifi

RUNS = 3

_SHOWN = """(name) => new Promise((done) => new MutationObserver(() => {
  if (document.querySelector("flt-semantics-host").innerHTML.includes(name)) done();
}).observe(document, { subtree: true, childList: true, attributes: true, characterData: true }))"""


def crossing(installed, staff):
    """Seconds from pointing the camera at the answer to the count on the new device."""
    with wifi() as network, phones(installed) as phone:
        boss, desk = staff_phones(phone, network, *staff)
        for each in (boss, desk):
            each.tap("Sync with staff")
        offers_link(boss, desk)
        answer, start = desk.screenshot(), time.monotonic()
        boss.point_at(answer)
        desk.page.evaluate(_SHOWN, "In play 3000")
        seconds = time.monotonic() - start
        desk.see("Linked: up to date")
        return seconds


def measure():
    staff = asyncio.run(crowded_and_new(3000))
    with tempfile.TemporaryDirectory() as scratch:
        site.build(built := Path(scratch, "site"))
        installed = Installed.make(built, Path(scratch))
        seconds = median(crossing(installed, staff) for _ in range(RUNS))
    yield Row("A whole event of 3,000 over a link", seconds, "s", at_most=10)
