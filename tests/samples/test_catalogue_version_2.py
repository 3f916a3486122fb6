"""A catalogue as it is stored, and the codes of gifts. Never regenerate these files."""

from pathlib import Path

from app.codes.receiver import Receiver
from app.services import characters, payloads
from app.services.event import drafts, grants, pin
from app.services.event.library_records import CatalogueEntry
from app.services.event.staff import staff_roles
from app.services.event.things import catalogue, giving
from rules.core.things import Lot
from tests.app.services.event.test_gifts import SECRET, held, secret
from tests.app.services.event.world import PIN, sheet
from tests.fakes import MemoryDisk, new_repo

SAMPLES = Path(__file__).parent / "v2/catalogue"


def device(name):
    disk = MemoryDisk()
    disk.files = {file.name: file.read_bytes() for file in (SAMPLES / name).iterdir()}
    return new_repo(9, disk)


async def test_the_organisers_catalogue_draft_and_gifts_open():
    (staff,) = staff_roles(device("organiser"))
    await pin.unlock(staff, PIN)
    poisoned = "Poisoned (All tests −1) for 10 minutes"
    assert {each.thing.name: each.thing.does() for each in catalogue.listed(staff)} == {
        "Gold": [],
        "Bite": ["2 uses each session", "Does 1 damage", f"Gives {poisoned}"],
        "Bow": ["Ranged weapon, base damage 2"],
        "Coat": ["Armour 1"],
        "Crown": [],
        "Iron key": [],
        "Poisoned": ["All tests −1", "Lasts for 10 minutes"],
        "Tea": ["Heals 3 HP", "Cures Poisoned"],
    }
    crown = catalogue.find(staff, "c1")
    assert crown.secret == SECRET and giving.already_given(staff, [Lot(crown.thing)])
    assert drafts.unfinished(staff, CatalogueEntry)["d1"].secret == "X marks"
    given = [offer.effect.describe() for _, offer in grants.announced(staff)]
    assert given == ["Crown", f"5 Gold, Iron key, {poisoned}"]


async def test_gifts_to_a_crowd_and_to_a_party_reach_the_phone():
    repo = device("phone")
    id = characters.listed(repo)[0].id
    for name in ("crowd", "party"):
        _, body = payloads.opened(Receiver().feed((SAMPLES / f"{name}.txt").read_text()))
        await grants.take(repo, grants.read_squeezed(repo, body), [(id, 0)])
    assert held(repo, id) == {"Gold": 5, "Iron key": 1, "Crown": 1}
    _, *things = (each.thing for each in sheet(repo, id).possessions.values())
    assert [secret(repo, id, thing) for thing in things] == [SECRET, SECRET]
    assert [each.name for each in sheet(repo, id).effects] == ["Poisoned"]
