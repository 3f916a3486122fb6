"""An organiser's device with bookings and a merge. Never regenerate these files."""

from pathlib import Path

from app.device.sodium import Sodium
from app.services.event import people, pin
from app.services.event.staff import staff_roles
from app.services.event.staff_records import Booking
from tests.app.services.event.world import preview
from tests.fakes import MemoryDisk, new_repo


async def test_bookings_and_merges_open_whole():
    disk = MemoryDisk()
    disk.files = {f.name: f.read_bytes() for f in (Path(__file__).parent / "v2/roster").iterdir()}
    (staff,) = staff_roles(new_repo(9, disk, crypto=Sodium()))
    await pin.unlock(staff, "407193")
    listed = {each.name: each for each in staff.records.people.values()}
    assert {name: each.presence.value for name, each in listed.items()} == {
        "Åsa Öberg": "Expected",
        "Bo Ek": "Cancelled",
        "Cy Fox": "Expected",
        "Di Vos": "Cancelled",
    }
    assert listed["Cy Fox"].details.booking == Booking(("cy0secret",), "shop.csv", False, "on hold")
    for code in ("A1X", "asa0secret", "551029"):
        assert people.with_ticket(staff.records, code) == [listed["Åsa Öberg"]]
    (again,) = preview(staff, "Name,Order code,Status\nBo Ek,B2X,paid").changed
    assert (again.character, again.codes, again.cancelled) == ("Ash", ("bo0secret",), False)
