"""Conditions that a referee makes up on the spot. The device keeps the latest, to give again."""

from app.paperwork.words import tidy
from app.services.event.library_records import CatalogueEntry
from app.services.event.staff import Staff
from app.services.event.things import catalogue
from rules.core.fact import checked_name
from rules.core.things import Condition, Kind, Thing

KEPT = 5


def _name(staff: Staff) -> str:
    return f"conditions-{staff.event_id.hex()}"


def latest(staff: Staff) -> list[CatalogueEntry]:
    """As they would be in the catalogue."""
    return staff.repo.get("device", _name(staff), list[CatalogueEntry]) or []


async def keep(staff: Staff, written: Condition) -> Condition:
    """Gives it as it is kept."""
    name = checked_name(tidy(written.name), "condition")
    thing = Thing("", name, Kind.CONDITION, text=written.text, condition=written)
    entry = catalogue.checked(staff.event.plan, CatalogueEntry("", thing))
    others = (each for each in latest(staff) if catalogue.key_of(each) != catalogue.key_of(entry))
    await staff.repo.put("device", _name(staff), [entry, *others][:KEPT])
    return entry.thing.condition or written
