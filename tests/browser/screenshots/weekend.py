"""Things, conditions, monsters and the pocket, as the sample event has them."""

import asyncio
import re
import time
from concurrent.futures import ThreadPoolExecutor

from app.codes.text import to_text
from app.device.sodium import Sodium
from app.services import backup
from app.services.sample_event import making, storage
from tests.browser.screenshots.saving import save, save_pretend, save_printed
from tests.fakes import MemoryDisk, new_repo

SAMPLE, TOUR = "Try a sample event", "Back to the tour"
SPREADSHEET = b"""Name,Kind,Description,Damage,Heals
Boathook,Weapon,,2,
Marsh lantern,Thing,Ghouls shrink from it.,,
Eel pie,Consumable,Still warm.,,1
Healing draught,Consumable,It tastes of pond.,,3
Harpoon,Weapon,,1d6,
"""


def _starting(words):
    return re.compile(f"^{words}")


def tour(ann, _):
    ann.tap(SAMPLE)
    ann.see("Browse the catalogue")
    save(ann, "tour")
    ann.tap("Give a player something")
    save(ann, "tour_bar")


def audit(ann, _):
    ann.tap(SAMPLE, "Catch a cheat")
    save_pretend(ann, "spent_twice")
    ann.tap(TOUR, "Follow a unique thing")
    save_pretend(ann, "trail")


def catalogue(ann, _):
    ann.tap(SAMPLE, "Browse the catalogue", "Eel King's ring", "Edit")
    save_pretend(ann, "catalogue_entry")
    ann.tap(TOUR, "Browse the catalogue", "Spreadsheet")
    ann.pick("Import", "props.csv", SPREADSHEET)
    ann.see("3 new · 1 changed · 1 left out")
    save_pretend(ann, "catalogue_import")
    ann.tap(TOUR, "Organiser", "Things and lore", "Tags", "Eel spear", "Healing draught")
    ann.tap("Sluice key", "Next", "A tag for each", "Print what it is")
    save_printed(ann, "Print 3 tags", ".tag", "tags")


def things(ann, _):
    ann.tap(SAMPLE, "Give a player something", "Scan it as a referee", "Give", "Blessing")
    ann.tap("Antidote")
    save_pretend(ann, "giving")
    ann.tap("Give and show", "Scan it as Nettle")
    ann.tap(TOUR, "Be poisoned", "Scan it as a referee", "More", "Give a condition", "Poisoned")
    ann.tap("Show result", "Scan it as Nettle", TOUR, "Nettle")
    save_pretend(ann, "sheet_with_things")
    ann.tap("Dexterity 2, Test Value 2")
    save_pretend(ann, "working")
    ann.tap("Close", _starting("Things: "), "Sealed letter")
    save_pretend(ann, "thing")


def conditions(ann, _):
    ann.tap(SAMPLE, "Bleed out, and be saved", "Take a hit", "Damage 5", "Apply hit")
    ann.see("BLEEDING OUT")
    save_pretend(ann, "bleeding_out")


def bestiary(ann, _):
    ann.tap(SAMPLE, "Put six ghouls in a fight", "Add to a fight", "New fight")
    save_pretend(ann, "how_many")
    ann.tap(TOUR, "Play a monster", "More")
    save_printed(ann, "Print its card", ".monster", "monster_card")
    ann.tap("Show card", "Scan it as crew", "Play it", "Take a hit", "Damage 2", "Apply hit")
    save_pretend(ann, "monster_sheet")


def pocket(ann, _):
    ann.tap(SAMPLE, "Organiser", "Things and lore", "Event page", "Edit")
    ann.fill("In an emergency", "First aid is in the green tent by the mill, day and night.")
    ann.tap("Check it", "Save", "Scan it as someone else", "Nettle")
    ann.tap(TOUR, "Read the page and a handout")
    save_pretend(ann, "event_page")
    ann.tap(_starting("Journal"), "A note in your boot")
    save_pretend(ann, "handout")


async def _backup_of(name):
    disk = MemoryDisk()
    real = new_repo(1, disk, lambda: int(time.time()), Sodium())
    await making.make(real, disk)
    return to_text(backup.make(storage.device(real, disk, name))).encode()


def deals(ann, _):
    """Outside the sample, since an offer shows the camera."""
    with ThreadPoolExecutor() as thread:  # Playwright has this one's event loop
        saved = thread.submit(asyncio.run, _backup_of("Nettle")).result()
    ann.tap("Scan")
    ann.pick("Picture or file", "backup.txt", saved)
    ann.tap("Accept", "Nettle", "Give, trade or loot", "Give Sling", "Ask 5 more Silver")
    save(ann, "trade")
    ann.tap("Trade")
    save(ann, "offer")
