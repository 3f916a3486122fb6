"""Staff scanning a player's phone or card. The copy is kept at once, since it is evidence."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace

from app.journal.action import Action
from app.journal.feed import SHORT, Head, digest
from app.journal.history import History
from app.journal.vocabulary import Joined, OwnerAdded
from app.release import EDITION
from app.services import characters, sync
from app.services.character import character_of
from app.services.errors import Refusal
from app.services.event import cards, inbox, joining, snapshot
from app.services.event.staff import Staff
from app.services.event.staff_records import RolledBack
from app.services.payloads import CodeKind
from app.services.stream_kinds import is_character
from rules.core.sheet import AnySheet, Points


@dataclass(frozen=True)
class Visit:
    """A character in front of staff, and how what was shown compares with this device's copy."""

    character_id: bytes
    theirs: tuple[Head, ...] | None = None  # what their phone holds, if one was scanned
    before: AnySheet | None = None  # as this device knew it
    last_seen: int = 0  # when that copy last changed
    new: Sequence[Action] = ()
    lacking: Sequence[Action] = ()  # what their phone has not heard of
    hidden: Sequence[Action] = ()  # of those, what it wrote itself
    shown: AnySheet | None = None  # once the two were merged
    changed: int = 0  # when the phone's copy last did, by the clock of whoever changed it
    printed: int = 0  # when their card was, if one was scanned
    edition: int = EDITION  # of the Tabard on their phone

    @property
    def rolled_back(self) -> bool:
        return bool(self.hidden)


async def scanned(staff: Staff, kind: int, body: bytes) -> Visit:
    """May raise `sync.BaseMissing`, for a reply that was meant for another device."""
    staff.signing_key()
    if kind is CodeKind.CARD:
        card = cards.read(staff.repo, body)
        before, last_seen = _as_known(staff, card.character_id)
        await cards.take(staff, card)
        return Visit(card.character_id, None, before, last_seen, printed=card.printed)
    arrivals = sync.read(staff.repo, body) if kind is CodeKind.STREAMS else []
    if len(arrivals) != 1 or not is_character(arrivals[0].stream.kind):
        raise Refusal("That is not a character. Ask them to open their sheet and tap Show code.")
    return await _from_phone(staff, arrivals[0])


def _as_known(staff: Staff, character_id: bytes) -> tuple[AnySheet | None, int]:
    known = characters.find(staff.repo, character_id)
    return (known.sheet, staff.repo.rows[character_id].touched) if known else (None, 0)


async def _from_phone(staff: Staff, arrival: sync.Arrival) -> Visit:
    character_id, after = arrival.stream.id, arrival.after
    character = character_of(after)
    staff.check_game(character.sheet.name, character.game)
    before, last_seen = _as_known(staff, character_id)
    shown = {
        entry.id
        for feed in after.stream.feeds
        for head in arrival.theirs
        if feed.holds(head)
        for entry in feed.entries[: head.length]
    }
    lacking = [action for action in after.actions if action.entry.id not in shown]
    dropped = _dropped(staff, after, shown, lacking)
    async with staff.repo.transaction() as transaction:
        merged = sync.merge(transaction, arrival)
        snapshot.freeze_others(staff, transaction, arrival.before, merged)
        snapshot.thaw(staff, transaction, character_id)
        inbox.note_doubt(staff, transaction, character_of(merged))
        if dropped:
            # Every device that is shown this copy records the same rollback.
            action = digest("tabard.rollback", *sorted(head.id for head in arrival.theirs))[:SHORT]
            records = staff.records_history
            if records is None or action not in records.by_id:
                staff.record(
                    transaction,
                    RolledBack(character_id, tuple(a.id for a in dropped)),
                    action=action,
                )
    new = arrival.new if before else []
    sheet, changed = character.sheet, after.stream.entries[-1].record.time
    visit = Visit(
        character_id, arrival.theirs, before, last_seen, new, lacking, dropped, sheet, changed
    )
    return replace(visit, edition=arrival.edition)


def _dropped(
    staff: Staff, history: History, shown: Set[bytes], lacking: list[Action]
) -> list[Action]:
    """What the player wrote, on any of their devices, and the `shown` entries leave out."""
    owners = history.trust.owners
    writers = {entry.key for entry in history.stream.entries if entry.id in shown}
    handovers = [
        action
        for action in history.actions
        if action.role and staff.event.trusts(action.role.event)
        if any(isinstance(fact, OwnerAdded) for fact in action.facts)
    ]

    def on_another_phone(action: Action) -> bool:
        """Staff replaced a phone, and this is the old one's, or the old one is being shown."""
        return any(
            not history.knew(action, handover)
            if handover.entry.id in shown
            else action.entry.key not in writers and history.knew(action, handover)
            for handover in handovers
        )

    def matters(action: Action) -> bool:
        """One of several devices may simply be behind, so it answers only for its losses."""
        if len(owners) < 2:
            return bool(action.content)
        spends = (isinstance(fact, Points) and fact.amount < 0 for fact in action.facts)
        return any(spends) or any(map(character_of(history).rules.is_loss, action.facts))

    own = (action for action in lacking if action.entry.key in owners and matters(action))
    return [] if owners.isdisjoint(writers) else [a for a in own if not on_another_phone(a)]


def return_code(staff: Staff, visit: Visit) -> bytes:
    """What the player's phone lacks, and the event's rules if it has not joined."""
    repo, id, invitation = staff.repo, visit.character_id, staff.event.invitation
    theirs = visit.theirs or ()
    joinings = [
        entry
        for entry, fact in characters.get(repo, id).history.trust_facts
        if isinstance(fact, Joined) and fact.organiser == invitation.organiser
    ]
    if any(h.tag == e.tag and h.length >= e.position for e in joinings for h in theirs):
        return sync.code_for(repo, [id], {id: theirs})
    return joining.welcome_code(repo, invitation, id, {id: theirs})
