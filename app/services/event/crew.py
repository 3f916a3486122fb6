"""Signing crew and guests in and out. They have no character, and need not be on the roster."""

from app.services.errors import Refusal
from app.services.event import people
from app.services.event.safety_records import Capacity, Signing
from app.services.event.staff import Staff
from app.services.event.staff_records import Details, Listed, Person, Presence
from rules.core.fact import checked_name


async def add(staff: Staff, name: str, capacity: Capacity) -> tuple[bytes, bytes]:
    """Sign in someone new. Gives their id, and the action's."""
    details = Details(checked_name(name, "person"))
    async with staff.repo.transaction() as transaction:
        id = people.person_id(staff, transaction.new_seed())
        # The first release must be able to read the listing, so that it can erase it.
        staff.record(transaction, Listed(id), private=[details])
        return id, staff.record(transaction, Signing(id, capacity, here=True))


async def sign(staff: Staff, person: Person, capacity: Capacity, here: bool) -> bytes:
    if person.presence is Presence.IN and not person.signs:
        raise Refusal(f"{person.name} is in play as {person.character_name}. Check them out first.")
    async with staff.repo.transaction() as transaction:
        after = person.signed.id if person.signed else b""
        return staff.record(transaction, Signing(person.id, capacity, here, after))
