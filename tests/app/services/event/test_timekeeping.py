"""Timers, bleeding out and death, between devices whose clocks disagree."""

from itertools import permutations
from random import Random

import pytest

from app.journal.action import Concern
from app.journal.history import History
from app.journal.stream import Draft
from app.journal.vocabulary import Undone, Witnessed
from app.services import characters, corrections, deaths, timekeeping
from app.services.errors import Refusal
from app.services.event import exports, refereeing, visits
from app.services.event.plan import Plan
from rules.bapa import wounds
from rules.bapa.facts import Hit, Noted, Revived
from rules.bapa.house import House
from rules.core.bleeding import BledOut, DeclaredDead, Spared, begin_aid, count_of
from rules.core.conditions import Afflicted, RoundPassed, conditions_of
from rules.core.effects import EVERY_TEST
from rules.core.errors import RuleError
from rules.core.things import Condition, Lasts
from tests.app.services.event import field, world
from tests.fakes import Clock, MemoryDisk, new_repo, show

PLAN = Plan("Thornwood", house=House(bleed_minutes=5))
POISON = Condition("Poisoned", ((EVERY_TEST, -1),), Lasts.MINUTES, 10)
YEAR = 365 * 86400


class Phone:
    """A player's, with what the app's timekeeper remembers."""

    def __init__(self, repo, id):
        self.repo, self.id, self.watched = repo, id, None

    @property
    def character(self):
        return characters.get(self.repo, self.id)

    @property
    def sheet(self):
        return self.character.sheet

    async def wait(self, seconds=0):
        self.repo.now.now += seconds
        recorded = []
        if running := timekeeping.on_device(self.repo).get(self.id):
            recorded = await timekeeping.catch_up(self.repo, self.id, running, self.watched)
        self.watched = count_of(self.sheet)
        return recorded

    async def does(self, *facts):
        action = await characters.act(self.repo, self.id, lambda _: facts)
        await self.wait()
        return action

    async def forges(self, *facts):
        async with self.repo.transaction() as transaction:
            transaction.write(self.id, facts)

    async def second_device(self, boss, seed, wrong_by=0):
        repo = new_repo(seed, clock=Clock(self.repo.now() + wrong_by))
        await world.scan(boss, self.repo, self.id)
        await world.restore(boss, self.id, repo)
        await show(boss.repo, self.repo, self.id)
        return Phone(repo, self.id)


@pytest.fixture
async def boss():
    return await world.organiser(plan=PLAN, roster=None)


async def arrives(boss, seed=2, clock=None):
    phone = Phone(*await world.player(boss, seed, clock=clock))
    await world.check_in(boss, phone.repo, phone.id)
    return phone


@pytest.fixture
async def grim(boss):
    return await arrives(boss)


async def poisons(boss, phone, heard=True):
    dose = Afflicted(POISON, int(boss.repo.now()))
    return await field.rule(boss, phone.repo, phone.id, dose, heard=heard)


async def dies(phone):
    hit = await phone.does(Hit(9, 9))
    await phone.wait(300)
    assert phone.sheet.dead
    return hit


@pytest.mark.parametrize("wrong_by", [-YEAR, -240, 0, 240, YEAR])
async def test_a_condition_lasts_its_minutes_whatever_the_referees_clock_says(boss, grim, wrong_by):
    boss.repo.now.now += wrong_by
    await poisons(boss, grim)
    await grim.wait()
    assert await grim.wait(599) == []
    assert [fact.describe() for fact in await grim.wait(1)] == ["Poisoned wore off"]
    assert grim.sheet.effects == () and timekeeping.on_device(grim.repo) == {}
    await field.at_the_desk(boss, grim.repo, grim.id)
    assert world.judged(boss, grim.id).clean


async def test_an_ending_does_not_end_a_second_dose_that_it_crossed(boss, grim):
    await poisons(boss, grim)
    await grim.wait()
    boss.repo.now.now += 500
    ruling = await poisons(boss, grim, heard=False)
    for _ in range(3):
        await grim.does(Noted("So that the ending is sorted after the second dose"))
    await grim.wait(600)
    await world.take_code(grim.repo, ruling.payload)
    await grim.wait()
    await grim.wait(599)
    assert [each.name for each in grim.sheet.effects] == ["Poisoned"]


async def test_rounds_count_off_and_leave_other_conditions_alone(grim):
    await grim.does(Afflicted(Condition("Dazed", (), Lasts.ROUNDS, 2)), Afflicted(Condition("Mad")))
    await grim.does(RoundPassed())
    assert [each.expiry and each.expiry.at for each in grim.sheet.effects] == [1, None]
    await grim.does(RoundPassed())
    assert [each.name for each in grim.sheet.effects] == ["Mad"]


async def test_a_clock_that_is_set_back_stretches_nothing_past_its_length(grim):
    await grim.does(Hit(9, 9))
    assert [f.describe() for f in await grim.wait(-YEAR)] == ["Bleeding out was timed afresh"]
    await grim.wait(300)
    assert grim.sheet.dead


async def test_two_owner_devices_record_one_ending_and_raise_no_flag(boss, grim):
    tablet = await grim.second_device(boss, 3, wrong_by=20)
    await grim.does(Afflicted(POISON, grim.repo.now()), Hit(9, 9))
    await show(grim.repo, tablet.repo, grim.id)
    for device in (grim, tablet):
        await device.wait()
        await device.wait(600)
    await show(tablet.repo, grim.repo, grim.id)
    told = [type(fact).__name__ for action in grim.character.counted for fact in action.content]
    assert (told.count("WoreOff"), told.count("BledOut"), grim.character.flags) == (1, 1, [])


async def test_what_a_forgotten_copy_of_the_phone_timed_is_no_rollback(boss, grim):
    await grim.does(Afflicted(POISON, grim.repo.now()))
    disk = MemoryDisk()
    disk.files = grim.repo.store._disk.files
    copy = Phone(new_repo(4, disk), grim.id)
    assert await copy.wait(600)
    await world.scan(boss, copy.repo, grim.id)
    visit = await world.scan(boss, grim.repo, grim.id)
    assert visit.lacking and not visit.rolled_back


async def test_a_count_that_comes_back_already_over_begins_again(grim):
    await grim.does(Hit(9, 9))
    revival = await grim.does(Revived(1))
    await grim.wait(3600)
    await corrections.undo(grim.repo, grim.id, revival)
    await grim.wait()
    assert count_of(grim.sheet).left(grim.repo.now()) == 300


async def test_the_rule_is_the_events_and_only_for_its_characters(boss):
    home = Phone(*await world.player(None, 5))
    await home.does(Hit(9, 9))
    await world.read_poster(home.repo, boss)
    assert await home.wait() == []
    await world.read_poster(home.repo, boss, [home.id])
    await home.repo.put("house", "bapa", House())
    assert [fact.length for fact in await home.wait()] == [300]


async def test_a_player_cannot_heal_or_undo_their_way_back(grim):
    hit = await dies(grim)
    for rule in (lambda sheet: wounds.revive(sheet, House()), lambda _: Revived(1)):
        with pytest.raises(RuleError, match="Grim is dead"):
            await characters.act(grim.repo, grim.id, rule)
    for action in (hit, grim.character.counted[-1].id):
        with pytest.raises(Refusal, match="nly staff can"):
            await corrections.undo(grim.repo, grim.id, action)
    assert grim.sheet.dead and deaths.is_for_staff(grim.character)


@pytest.mark.parametrize(
    ("forged", "concern"),
    [
        (lambda hit, death: Revived(1), Concern.DEATH),
        (lambda hit, death: Spared(), Concern.DEATH),
        (lambda hit, death: Undone(hit), Concern.OVERRULED),
        (lambda hit, death: Undone(death), Concern.NEEDS_STAFF),
    ],
)
async def test_an_altered_app_that_comes_back_from_the_dead_is_flagged(boss, grim, forged, concern):
    hit = await dies(grim)
    await grim.forges(forged(hit, grim.character.counted[-1].id))
    await world.scan(boss, grim.repo, grim.id)
    assert world.concerns(boss.repo, grim.id) == [concern]
    assert not corrections.can_settle(grim.repo, grim.character.history, grim.character.flags[0])


async def test_staff_overrule_a_death_seen_at_a_glance(boss, grim):
    await dies(grim)
    visit = await field.glance(boss, grim.repo, grim.id)
    assert field.still(field.glance_of(grim.repo, grim.id))
    seen = characters.get(boss.repo, grim.id)
    assert seen.glance and seen.sheet.dead
    await refereeing.act(boss, grim.id, lambda sheet: deaths.overrule(seen, sheet))
    await world.take_code(grim.repo, visits.ruling_code(boss, visit).payload)
    assert await grim.wait(3600) == []
    assert (grim.sheet.dead, grim.sheet.hit_points) == (False, 1)
    await field.at_the_desk(boss, grim.repo, grim.id)
    assert world.judged(boss, grim.id).clean


async def pads(staff, id, entries):
    """They move what is written next to a later place in the merged order."""
    for _ in range(entries):
        await refereeing.act(staff, id, lambda _: Noted("Meanwhile"))


@pytest.mark.parametrize("seed", range(12))
async def test_a_rescue_made_apart_from_a_death_holds_in_any_order_by_any_clocks(seed):
    random = Random(seed)

    def clock():
        return Clock(random.randrange(4 * 10**9))

    boss = await world.organiser(plan=PLAN, roster=None, clock=clock())
    grim = await arrives(boss, clock=clock())
    tablet = await grim.second_device(boss, 3, clock()() - grim.repo.now())
    await grim.does(Hit(9, 9))
    await world.scan(boss, grim.repo, grim.id)
    await show(grim.repo, tablet.repo, grim.id)
    await tablet.wait()
    await pads(boss, grim.id, 4 * (seed % 2))
    await refereeing.act(boss, grim.id, lambda sheet: wounds.revive(sheet, House()))
    for device in (grim, tablet):
        for _ in range(random.randrange(1, 3)):
            await device.does(Noted("Meanwhile"))
        await device.wait(random.randrange(400, YEAR))
        assert device.sheet.dead
    for order in permutations((boss.repo, grim.repo, tablet.repo)):
        reader = new_repo(9, clock=clock())
        for repo in order:
            await show(repo, reader, grim.id)
        merged = characters.get(reader, grim.id)
        assert (merged.sheet.hit_points, merged.sheet.effects, merged.flags) == (1, (), [])
    await show(reader, grim.repo, grim.id)
    await grim.does(Hit(9, 9))
    assert count_of(grim.sheet).left(grim.repo.now()) == 300


@pytest.mark.parametrize("padding", [0, 3])
async def test_first_aid_holds_against_another_devices_count(boss, grim, padding):
    tablet = await grim.second_device(boss, 3)
    await grim.does(Hit(9, 9))
    await show(grim.repo, tablet.repo, grim.id)
    await tablet.wait()
    await tablet.does(Noted("Meanwhile"))
    assert BledOut in map(type, await tablet.wait(300))
    for _ in range(padding):
        await grim.does(Noted("Meanwhile"))
    await grim.does(begin_aid(grim.sheet, grim.repo.now() + 100))
    await show(tablet.repo, grim.repo, grim.id)
    assert (count_of(grim.sheet).at, grim.character.flags) == (200, [])


@pytest.mark.parametrize("padding", [0, 3])
async def test_a_declared_death_stands_against_a_healing_and_is_flagged(boss, grim, padding):
    await grim.does(Hit(9, 9))
    await world.scan(boss, grim.repo, grim.id)
    await pads(boss, grim.id, padding)
    seen = characters.get(boss.repo, grim.id)
    await refereeing.act(boss, grim.id, lambda sheet: deaths.declare_dead(seen, House(), sheet))
    await grim.does(Noted("Meanwhile"))
    await grim.does(Revived(1))
    await world.scan(boss, grim.repo, grim.id)
    assert world.sheet(boss.repo, grim.id).dead
    assert world.concerns(boss.repo, grim.id) == [Concern.DEATH]


@pytest.mark.parametrize("facts", [(DeclaredDead(), Spared()), (BledOut(5), Undone(bytes(8)))])
async def test_a_history_full_of_deaths_is_judged_in_linear_time(grim, facts, monkeypatch):
    comparisons, knew = [], History.knew
    monkeypatch.setattr(History, "knew", lambda *each: comparisons.append(1) or knew(*each))
    async with grim.repo.transaction() as transaction:
        transaction.append(grim.id, [Draft([fact, Witnessed()]) for fact in facts] * 200)
    assert all(flag.concern is Concern.DEATH for flag in grim.character.flags)
    assert len(comparisons) <= 20 * 200


async def test_no_number_of_conditions_crowds_out_a_death(grim):
    doses = [Afflicted(Condition(f"Pox {number}")) for number in range(100)]
    await grim.forges(*doses)
    await dies(grim)
    await grim.forges(doses[-1])
    assert (grim.sheet.dead, len(conditions_of(grim.sheet))) == (True, 60)


async def test_the_roster_export_says_who_is_dead(boss, grim):
    await dies(grim)
    await world.scan(boss, grim.repo, grim.id)
    assert b",Dead," in exports.roster(boss)
