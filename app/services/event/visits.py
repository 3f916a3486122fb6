"""Staff scanning a player's phone or card. The copy is kept at once, since it is evidence."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.journal.action import Action
from app.journal.feed import SHORT, Head, digest
from app.journal.history import History, KeptGlance
from app.release import EDITION
from app.services import characters, glances, sync
from app.services.character import character_of
from app.services.errors import Refusal
from app.services.event import cards, inbox, returns, rollbacks, snapshot
from app.services.event.staff import Staff, staff_roles
from app.services.event.things import deal_completion
from app.services.payloads import CodeKind
from app.services.repository import Repository
from app.services.stream_kinds import is_character
from app.services.transaction import Transaction
from rules.core.sheet import AnySheet

KINDS = (CodeKind.STREAMS, CodeKind.GLANCE, CodeKind.CARD)  # of the codes that show a character


class IsMonster(Refusal):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is a monster, and not a player's character.")


@dataclass(frozen=True)
class Visit:
    """A character in front of staff, and how what was shown compares with this device's copy."""

    character_id: bytes
    theirs: tuple[Head, ...] | None = None  # what their phone holds, if one was scanned
    before: AnySheet | None = None  # as this device knew it
    last_seen: int = 0  # when that copy last changed
    new: Sequence[Action] = ()
    lacking: Sequence[Action] = ()  # what their phone has not heard of
    hidden: Sequence[Action] = ()  # what it wrote itself, or once showed, and now leaves out
    shown: AnySheet | None = None  # once the two were merged
    changed: int = 0  # when the phone's copy last did, by the clock of whoever changed it
    printed: int = 0  # when their card was, if one was scanned
    edition: int = EDITION  # of the Tabard on their phone
    heard: bytes | None = None  # the marks of what it has in its pocket, if one was scanned

    @property
    def rolled_back(self) -> bool:
        return bool(self.hidden)


async def scanned(staff: Staff, kind: int, body: bytes) -> Visit:
    """May raise `sync.BaseMissing`, for a code that needs history which this device lacks."""
    staff.signing_key()
    if kind is CodeKind.CARD:
        card = cards.read(staff.repo, body)
        known = _as_known(staff, card.character_id)
        await cards.take(staff, card)
        return replace(known, printed=card.printed)
    if kind is CodeKind.GLANCE:
        return await _at_a_glance(staff, glances.read(staff.repo, body))
    arrivals = sync.read(staff.repo, body) if kind is CodeKind.STREAMS else []
    if len(arrivals) != 1 or not is_character(arrivals[0].stream.kind):
        raise Refusal("That is not a character. Ask them to open their sheet and tap Show code.")
    return await _with_history(staff, arrivals[0])


async def prepare(staff: Staff, visit: Visit) -> None:
    """Before ruling on a character that was found by name. A scan has done this already."""
    if visit.theirs is None:
        async with staff.repo.transaction() as transaction:
            returns.make_room(staff, transaction, visit.character_id, None)


def staff_for(repo: Repository, shown: glances.Shown) -> Staff | None:
    """This device's place at the event that a player's glance comes from."""
    if shown.glance.monster:
        return None
    at = (each for each in staff_roles(repo) if each.event_id.startswith(shown.glance.event))
    return next((each for each in at if not each.member.revoked), None)


async def keep_glance(repo: Repository, body: bytes) -> Visit:
    """On any device, as staff if it is. May raise `sync.BaseMissing`."""
    shown = glances.read(repo, body)
    if staff := staff_for(repo, shown):
        return await scanned(staff, CodeKind.GLANCE, body)
    glances.check_usable(repo, shown)
    async with repo.transaction() as transaction:
        glances.keep(transaction, shown)
    return Visit(shown.character_id)


def _as_known(staff: Staff, character_id: bytes) -> Visit:
    known = characters.find(staff.repo, character_id)
    if known is None:
        return Visit(character_id)
    return Visit(character_id, None, known.sheet, staff.repo.rows[character_id].touched)


async def _with_history(staff: Staff, arrival: sync.Arrival) -> Visit:
    id, after = arrival.stream.id, arrival.after
    character = character_of(after)
    if character.monster:
        raise IsMonster(character.sheet.name)
    staff.check_game(character.sheet.name, character.game)
    known = replace(
        _as_known(staff, id), theirs=arrival.theirs, edition=arrival.edition, heard=arrival.heard
    )
    waiting = [kept for kept in after.glances if not kept.met]
    copy = digest("tabard.rollback", *sorted(head.id for head in arrival.theirs))
    async with staff.repo.transaction() as transaction:
        sync.merge(transaction, arrival)
        deal_completion.on_visit(staff, transaction, id, whole=True)
        after = transaction.history(id)
        visit = _compared(staff, known, after, [kept for kept in waiting if kept.hidden])
        glances.give_up_on(transaction, id, staff.signing_key())
        visit = _received(staff, transaction, visit, arrival.before, copy)
    new = arrival.news if visit.before else []
    return replace(visit, new=new, changed=arrival.after.stream.shared.entries[-1].record.time)


async def _at_a_glance(staff: Staff, shown: glances.Shown) -> Visit:
    repo, id, reach = staff.repo, shown.character_id, shown.glance.reach
    if shown.glance.monster:
        raise IsMonster(shown.sheet.name)
    staff.check_game(shown.sheet.name, shown.game)
    if not staff.event_id.startswith(shown.glance.event):
        raise sync.BaseMissing(sync.request_for(repo, id))
    glances.check_usable(repo, shown)
    before, known = repo.history(id), _as_known(staff, id)
    async with repo.transaction() as transaction:
        glances.keep(transaction, shown, staff.signing_key())
        deal_completion.on_visit(staff, transaction, id, whole=False)
        after = transaction.history(id)
        lost = [
            kept
            for kept in after.glances
            if kept.hidden and not reach.follows(kept.reach)
            if after.stream.founded or kept.signed.key == shown.signed.key
        ]
        known = replace(
            known,
            theirs=reach.heads_in(after.stream),
            edition=shown.edition,
            heard=shown.glance.heard,
        )
        visit = _compared(staff, known, after, lost, shown)
        glances.give_up_on(transaction, id, staff.signing_key(), [g.action.id for g in lost])
        visit = _received(staff, transaction, visit, before, shown.signed.mark)
    return replace(visit, changed=shown.glance.changed)


def _compared(
    staff: Staff,
    visit: Visit,
    history: History,
    lost: Sequence[KeptGlance],
    shown: glances.Shown | None = None,
) -> Visit:
    """With what their phone lacks. `lost` are earlier glances whose history it does not have."""
    stream = history.stream.shared
    held = [
        entry
        for feed in stream.feeds
        for head in visit.theirs or ()
        if feed.holds(head)
        for entry in feed.entries[: head.length]
    ]
    ids, writers = {entry.id for entry in held}, {entry.key for entry in held}
    unheard = {entry.id for entry in stream.entries} - ids
    # It may have an action by another device's record of it.
    has = {
        action.id
        for action in history.recorded
        if action.entry.id in ids or (shown and shown.glance.reach.includes(action))
    }
    lacking = [a for a in history.actions if a.entry.id in unheard and a.id not in has]
    copy = rollbacks.ShownCopy(
        staff, history, ids, writers | {shown.signed.key} if shown else writers
    )
    disowned = [] if shown else deal_completion.disowned(history, lacking)
    hidden = list(dict.fromkeys((*copy.dropped(lacking, lost), *disowned)))
    return replace(visit, lacking=lacking, hidden=hidden)


def _received(
    staff: Staff, transaction: Transaction, visit: Visit, before: History | None, copy: bytes
) -> Visit:
    """`copy` is the same on every device that is shown the same one."""
    id = visit.character_id
    character = character_of(transaction.history(id))
    snapshot.freeze_others(staff, transaction, before, character.history)
    snapshot.thaw(staff, transaction, id)
    inbox.note_doubt(staff, transaction, character)
    rollbacks.record(staff, transaction, id, list(visit.hidden), copy[:SHORT])
    returns.make_room(staff, transaction, id, visit.theirs)
    return replace(visit, shown=character.sheet)


def history_wanted(staff: Staff, visit: Visit) -> bytes | None:
    """If their phone was scanned at a glance, the code that asks it for what this device lacks."""
    unmet = visit.theirs is not None and characters.get(staff.repo, visit.character_id).glance
    return sync.request_for(staff.repo, visit.character_id) if unmet else None


def return_code(staff: Staff, visit: Visit) -> bytes:
    """All that the player's phone lacks, and the event's rules if it has not joined."""
    return returns.everything(staff, visit.character_id, visit)


def ruling_code(staff: Staff, visit: Visit) -> returns.Ruling:
    return returns.ruling(staff, visit.character_id, visit)


async def write_announcements(staff: Staff, visit: Visit) -> bool:
    """After a ruling. If it says so, `ruling_code` has more to send."""
    return await returns.write_announcements(staff, visit.character_id, visit)
