"""The memory of the app's process after a little play, and after ten times as much."""

import asyncio
import re
from pathlib import Path

from app.codes import picture
from app.codes.text import to_text
from app.services import sync
from tests.app.services.play import create
from tests.bench.row import Row, rounds
from tests.browser.phone import phones
from tests.fakes import new_repo


async def strangers(count):
    repo = new_repo(2)
    ids = [await create(repo, f"Stranger {n}") for n in range(count)]
    return [picture.png(to_text(sync.code_for(repo, [id])), scale=6) for id in ids]


def play(phone, code):
    """One scan and ten actions."""
    phone.point_at(code)
    phone.tap("Scan")
    phone.tap("Accept")
    for _ in range(5):
        phone.tap("Take a hit")
        phone.tap("Apply hit")
        phone.tap("Undo")
        phone.see("Hit Points 5 of 5")
    phone.tap("Back")
    phone.see("New character")


def megabytes(phone):
    """The private memory of the processes that run the page and its worker."""
    phone.pause(5)
    phone.context.new_cdp_session(phone.page).send("HeapProfiler.collectGarbage")
    phone.pause(2)
    processes = phone.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    renderers = [each["id"] for each in processes["processInfo"] if each["type"] == "renderer"]
    statuses = [Path(f"/proc/{pid}/status").read_text() for pid in renderers]
    return max(int(re.search(r"RssAnon:\s+(\d+)", status)[1]) for status in statuses) / 1024


def measure():
    few = rounds(5)
    codes = asyncio.run(strangers(10 * few))
    with phones() as phone:
        ann = phone()
        ann.wait_until_offline_ready()
        ann.restart()
        for code in codes[:few]:
            play(ann, code)
        early = megabytes(ann)
        for code in codes[few:]:
            play(ann, code)
        late = megabytes(ann)
    yield Row(f"Memory after {100 * few} actions and {10 * few} scans", late, "MB", early, 1.2)
