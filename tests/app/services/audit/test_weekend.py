"""Whatever is lost or tried in a weekend, all that was issued is held, used or flagged."""

from collections import Counter

import pytest

from app.journal.action import Concern
from app.services import characters
from app.services.event import inbox
from app.services.event.audit import accounts
from app.services.event.audit.matters import Trouble, totals
from rules.core.possessions import Gained
from tests.app.services.audit.weekend import GIVEN_TWICE, THINGS, Weekend
from tests.app.services.event import world


def flags_at(staff):
    """By character."""
    return {id: characters.get(staff.repo, id).flags for id in inbox.inbox(staff).characters}


def view(staff):
    found = inbox.inbox(staff)
    own = {id: [flag.id for flag in flags] for id, flags in flags_at(staff).items()}
    doubts = {doubt.character_id: doubt.verdict.marks for doubt in found.doubts}
    counts = [totals(staff, thing.id) for thing in THINGS]
    return found.count, found.matters, found.waiting, own, doubts, counts


def copied(staff):
    """What the inbox says was got for nothing, besides what characters owe."""
    found, lots, copies = inbox.inbox(staff), [], Counter()
    gains = (gain.fact for doubt in found.doubts for gain in doubt.verdict.gains)
    lots += (lot for fact in gains if isinstance(fact, Gained) for lot in fact.lots)
    for matter in found.matters:
        copies += matter.extra
        unbacked = matter.trouble in (Trouble.FORGED, Trouble.STRANGER)
        for share in matter.shares if unbacked else matter.chargeable:
            history = staff.repo.history(share.character)
            action = history.by_id[share.action]
            if used := accounts.use_in(history, action):
                copies[used[1].thing.id] += 1
            lots += (lot for f in action.facts if isinstance(f, Gained) for lot in f.lots)
    for lot in lots:
        copies[lot.thing.id] += lot.amount
    return copies


@pytest.mark.parametrize("seed", range(2))
async def test_honest_play_is_never_flagged_and_it_all_adds_up(seed):
    weekend = Weekend(seed, cheats=0)
    await weekend.open()

    def nobody_is_accused():
        assert [inbox.inbox(staff).count for staff in weekend.staff] == [0, 0, 0]

    await weekend.play(60, nobody_is_accused)
    await weekend.close()
    nobody_is_accused()
    held, owed = weekend.held()
    assert (held + weekend.used, owed) == (weekend.issued, Counter())
    for staff in weekend.staff:
        assert inbox.inbox(staff).waiting == []
        for id in (thing.id for thing in THINGS):
            assert totals(staff, id) == (weekend.issued[id], held[id], weekend.used[id])


@pytest.mark.parametrize("seed", range(3))
async def test_every_copy_is_flagged_and_no_honest_player_is_blamed(seed):
    weekend = Weekend(seed, cheats=4)
    await weekend.open()
    await weekend.play(40, lambda: [inbox.inbox(staff) for staff in weekend.staff])
    await weekend.close()
    desk, cheats = weekend.desk, {who.id for who in weekend.cheats}
    found, own = inbox.inbox(desk), flags_at(desk)

    for staff in (*weekend.staff[1:], await world.reopened(desk)):
        assert view(staff) == view(desk)
    assert found.waiting == []

    blamed = {*own, *(doubt.character_id for doubt in found.doubts)}
    blamed |= {rollback.character for _, rollback in found.rollbacks}
    assert blamed.union(*(matter.blamed for matter in found.matters)) <= cheats
    assert all(cheats.intersection(matter.characters) for matter in found.matters)

    pointed_to = {action.id for flags in own.values() for flag in flags for action in flag.actions}
    pointed_to |= {gain.action.id for doubt in found.doubts for gain in doubt.verdict.gains}
    pointed_to |= {share.action for matter in found.matters for share in matter.shares}
    held, owed = weekend.held()
    # A cheat who comes by the thing again has paid for the copy, and then there is none.
    copies = held + weekend.used - weekend.issued
    repaid = {trick for trick, thing in GIVEN_TWICE.items() if not copies[thing.id]}
    assert len(weekend.evidence) == 15
    assert {trick for trick, ids in weekend.evidence.items() if not ids & pointed_to} <= repaid

    assert held + weekend.used == weekend.issued + owed + copied(desk)
    for id in (thing.id for thing in THINGS):
        assert totals(desk, id)[:2] == (weekend.issued[id], held[id])
    overcharged = {matter.source for matter in found.matters if matter.trouble is Trouble.OFFER}
    for who in weekend.players:
        if any(each.amount < 0 for each in who.at(desk).character.sheet.possessions.values()):
            spent_twice = Concern.SPENT_TWICE in world.concerns(*who.at(desk))
            assert spent_twice or who.id in overcharged
