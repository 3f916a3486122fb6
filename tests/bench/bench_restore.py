"""Restoring a backup of 3,000 characters in the browser, beside one of 300."""

import asyncio

from app.codes.text import to_text
from app.services import backup
from tests.bench.bench_crowd import SIZES
from tests.bench.crowd import crowded
from tests.bench.row import Row
from tests.bench.tap_timer import TapTimer
from tests.browser.phone import phones


def restored(phone, content):
    """Seconds to read the file and show what it holds, and then to save that."""
    phone.wait_until_offline_ready()
    phone.tap("Settings")
    timer = TapTimer(phone)
    with phone.page.expect_file_chooser() as chooser:
        phone.tap("Restore a backup")
    file = {"name": "backup.txt", "mimeType": "text/plain", "buffer": content}
    reading = timer.time(lambda: chooser.value.set_files(file), "change", "Accept")
    saving = timer.tap("Accept", "Backup restored")
    phone.close()
    return (reading + saving.total) / 1000


def measure():
    crowds = (asyncio.run(crowded(size))[0] for size in SIZES)
    files = [to_text(backup.make(staff.repo)).encode() for staff in crowds]
    with phones() as phone:
        many, few = (restored(phone(), content) for content in files)
    yield Row("Restoring 3,000 characters, beside 300", many, "s", few, 10)
