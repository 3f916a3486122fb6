"""Histories past the limits are refused by counting, and long ones within them open."""

import pytest

from app.codes.errors import CodeError, Problem
from app.journal import parcel
from app.journal.parcel import MAX_ENTRIES, MAX_FEEDS, Parcel, Segment
from app.journal.stream import Draft
from app.services import backup, characters, payloads, sync
from app.services.payloads import CodeKind
from rules.bapa import building
from rules.bapa.facts import Fatigued, Points, Sacrificed, TraitSet, WeaponSet
from rules.bapa.sheet import Attribute, Trait, Weapon
from rules.core.errors import RuleError
from tests.app.services.play import create, earn
from tests.fakes import new_repo, restarted, show


def unsigned(lengths, entry=b"", founder=b"k" * 32):
    """Checking its signatures would refuse it as tampered with, so that never happened."""
    segments = (Segment(None, b"%d" % n, (entry,) * size, b"") for n, size in enumerate(lengths))
    return Parcel("character", founder, tuple(segments))


def body(kind, content):
    return payloads.opened(payloads.encode(kind, content))[1]


@pytest.mark.parametrize(
    ("parcels", "limit"),
    [
        ([unsigned([50_000])], "30,000 entries"),
        ([unsigned([20_000]), unsigned([20_000], founder=b"j" * 32)], "30,000 entries"),
        ([unsigned([1] * (MAX_FEEDS + 1))], "1,000 devices"),
        ([unsigned([3], b"x" * 2**20)], "2 MB"),
    ],
)
def test_a_code_past_a_limit_is_refused_with_the_limit(parcels, limit):
    with pytest.raises(CodeError, match=limit) as refused:
        sync.read(new_repo(1), body(CodeKind.STREAMS, parcels))
    assert refused.value.problem is Problem.LONG


def test_so_is_a_backup():
    saved = backup.Backup(0, [unsigned([MAX_ENTRIES, 1])], [], {})
    with pytest.raises(CodeError, match="100,000 entries"):
        backup.read(new_repo(1), body(CodeKind.BACKUP, saved))


async def test_what_is_held_counts_towards_the_limit(monkeypatch):
    monkeypatch.setattr(parcel, "MAX_FEEDS", 2)
    owner, *guests = map(new_repo, (1, 2, 3))
    id = await create(owner)
    for guest in guests:
        await show(owner, guest, id)
        await characters.act(guest, id, earn(1))
    await show(guests[0], owner, id)
    with pytest.raises(CodeError, match="2 devices"):
        await show(guests[1], owner, id)


async def test_a_character_too_long_for_a_code_still_opens_and_moves_by_backup():
    repo, other = new_repo(1), new_repo(2)
    id = await create(repo)
    async with repo.transaction() as transaction:
        transaction.append(id, [Draft([Points(1, "")])] * sync.MAX_SHOWN_ENTRIES)
    await backup.restore(other, backup.read(other, payloads.opened(backup.make(repo))[1]))
    assert characters.get(restarted(other), id).sheet.points == sync.MAX_SHOWN_ENTRIES


async def test_a_sheets_lists_end_at_a_hundred_and_a_weapon_past_that_is_refused_or_flagged():
    repo = new_repo(1)
    id = await create(repo)
    for number in range(100 - len(characters.get(repo, id).sheet.weapons)):
        await characters.act(
            repo, id, lambda s, n=number: building.set_weapon(s, Weapon(f"{n}", 1))
        )
    with pytest.raises(RuleError, match="at most 100 weapons"):
        await characters.act(repo, id, lambda sheet: building.set_weapon(sheet, Weapon("Axe", 1)))
    await characters.act(repo, id, lambda sheet: building.set_weapon(sheet, Weapon("7", 2)))
    await characters.act(repo, id, lambda _: WeaponSet(Weapon("Axe", 1)))
    (flag,) = characters.get(repo, id).flags
    assert "at most 100 weapons" in flag.reason

    traits = [Trait(f"t{number}", f"Trait {number}") for number in range(101)]
    tired = [Fatigued(Attribute.STRENGTH, stacks=True)] * 101
    await characters.act(repo, id, lambda _: [*map(TraitSet, traits), *map(Sacrificed, traits)])
    await characters.act(repo, id, lambda _: tired)
    sheet = characters.get(repo, id).sheet
    lists = (sheet.weapons, sheet.traits, sheet.sacrificed, sheet.fatigue.minor)
    assert list(map(len, lists)) == [100] * 4
