"""Names in other scripts, as pixels: one that is drawn as boxes has the right accessible name."""

import asyncio
import shutil

import pytest

from app.codes.text import to_text
from app.services import backup, new_characters
from tests.app.services.event.world import creation
from tests.browser.phone import phones
from tests.browser.pixels import pixels_of
from tests.fakes import new_repo
from tests.releases import released

# Two for each script, alike in length and without marks, so that their boxes are alike too.
NAMES = [
    *("김민준", "이서연"),
    *("กมล", "ธนา"),
    *("علي", "عمر"),
    *("אבי", "דנה"),
    *("张伟", "刘杰"),
    *("कमल", "अमर"),
    *("রতন", "অমল"),
    *("கமல", "அமர"),
]


async def backup_of(names):
    repo = new_repo(1)
    for name in names:
        await new_characters.create(repo, "bapa", creation(name))
    return to_text(backup.make(repo)).encode()


def test_names_are_drawn_once_their_fonts_come_and_then_with_no_server(built):
    file = asyncio.run(backup_of(NAMES))
    with phones(built.parent) as phone:
        ann = phone(f"{built.name}/", viewport={"width": 360, "height": 1400})
        ann.wait_until_offline_ready()
        phone.server.stop()
        ann.tap("Settings")
        ann.pick("Restore a backup", "backup.txt", file)
        ann.tap("Accept")
        ann.see("A font is missing")
        ann.tap("All your characters", "Show more")
        boxes = pixels_of(ann, NAMES)
        assert boxes[::2] == boxes[1::2]

        def drawn():
            rows = pixels_of(ann, NAMES)
            return len(set(rows)) == len(NAMES) and set(rows).isdisjoint(boxes) and rows

        phone.server.start()
        ann.page.evaluate("dispatchEvent(new Event('online'))")
        rows = ann.wait_until("every name to be drawn", drawn)

        phone.server.stop()
        ann.restart()
        ann.tap("All your characters", "Show more")
        ann.wait_until("the same pixels", lambda: drawn() == rows)


@pytest.mark.journey
def test_an_update_keeps_the_fonts_that_came_with_the_last_release(built, tmp_path):
    names = ["さくら", "たけし"]
    shutil.copytree(released.site(), folder := tmp_path / "site")
    with phones(folder) as phone:
        ann = phone()
        for name in names:
            ann.tap("New character")
            ann.fill("Name", name)
            ann.tap("Next", "Next", "Create")
            ann.see("Show code")
            ann.tap("Back")
        ann.wait_until_offline_ready()

        shutil.rmtree(folder)
        shutil.copytree(built, folder)
        ann.page.evaluate("dispatchEvent(new Event('online'))")
        ann.see("An update is ready")
        phone.server.stop()
        ann.tap("Update now")
        ann.gone("An update is ready")
        ann.wait_until_started()
        ann.see(names[0])
        assert "emoji" in ann.page.evaluate("import('./fonts.js').then((fonts) => fonts.kept())")
        ann.wait_until("the names to be drawn", lambda: len(set(pixels_of(ann, names))) == 2)
