"""Scanning a phone or a card only to learn whose it is. Nothing is kept, and nothing is judged."""

from app.journal.parcel import Parcel
from app.services import characters, glances, sync
from app.services.character import character_of
from app.services.errors import Refusal
from app.services.event import cards, people, submissions
from app.services.event.staff import Staff
from app.services.event.staff_records import Person, StaffRecords
from app.services.event.visits import IsMonster, Visit
from app.services.payloads import CodeKind
from app.services.stream_kinds import is_character


async def scanned(staff: Staff, kind: int, body: bytes) -> Visit:
    """It has the sheet that was `shown`, unless this device knows the character's player anyway."""
    if kind is CodeKind.CARD:
        card = cards.read(staff.repo, body)
        return Visit(card.character_id, shown=card.sheet)
    if kind is CodeKind.GLANCE:
        glance = glances.read(staff.repo, body)
        if glance.glance.monster:
            raise IsMonster(glance.sheet.name)
        return Visit(glance.character_id, shown=glance.sheet)
    parcels = sync.decode_shown(body, list[Parcel])
    if len(parcels) != 1 or not is_character(parcels[0].kind):
        raise Refusal("That is not a character. Ask them to open their sheet and tap Show code.")
    if (id := parcels[0].id) in staff.records.players:
        return Visit(id)
    try:
        return Visit(id, shown=character_of(sync.read(staff.repo, body)[0].after).sheet)
    except sync.BaseMissing:  # it is only the end of a history, and there is no time for the rest
        if known := characters.find(staff.repo, id):
            return Visit(id, shown=known.sheet)
        raise Refusal(
            "That code does not say who they are. Choose Sheet under it, or search by name."
        ) from None


def possible_players(records: StaffRecords, character_id: bytes, name: str) -> list[Person]:
    """For a character whose check-in this device lacks. Staff must ask, as names are shared."""
    chosen = submissions.player_of(records, character_id, name)
    return list(dict.fromkeys(filter(None, (chosen, *people.cast_as(records, name)))))
