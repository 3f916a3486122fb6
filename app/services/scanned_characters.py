"""Keeping a scanned character with no preview, for a camera that reads one after another."""

from app.journal.documents import event_id
from app.services import characters, sync
from app.services.character import character_of
from app.services.errors import Refusal
from app.services.event import cards, visits
from app.services.event.staff import staff_roles
from app.services.event.visits import Visit
from app.services.payloads import CodeKind
from app.services.repository import Repository
from app.services.stream_kinds import is_character


async def keep(repo: Repository, kind: int, body: bytes) -> Visit | None:
    """As staff, if this device is staff where the character plays. May raise `sync.BaseMissing`.

    None if it would change one of this device's own characters, which its owner must accept.
    """
    if kind is CodeKind.GLANCE:
        return await visits.keep_glance(repo, body)
    serving = [each for each in staff_roles(repo) if not each.member.revoked]
    if kind is CodeKind.CARD:
        printed_at = cards.read(repo, body).event
        if staff := next((each for each in serving if each.event.trusts(printed_at)), None):
            return await visits.scanned(staff, kind, body)
        raise Refusal("Only the event's staff can use a printed card.")
    arrivals = sync.read(repo, body) if kind is CodeKind.STREAMS else []
    if len(arrivals) != 1 or not is_character(arrivals[0].stream.kind):
        raise Refusal("That is not a character. Ask them to open their sheet and tap Show code.")
    (arrival,) = arrivals
    joined = None if character_of(arrival.after).monster else arrival.after.event
    for staff in serving:
        if joined and staff.event_id == event_id(joined.organiser):
            return await visits.scanned(staff, kind, body)
    if characters.owns(repo, character_of(arrival.after)) and not arrival.changes_nothing:
        return None
    await sync.accept(repo, arrivals)
    return Visit(arrival.stream.id)
