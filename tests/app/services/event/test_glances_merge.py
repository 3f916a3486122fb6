"""Whatever is lost, repeated or restarted on the way, what was ruled at a glance all merges."""

import asyncio
from itertools import pairwise
from random import Random

import pytest

from app.services import characters, fights, payloads
from app.services.bapa import fight_results, fight_sync
from app.services.bapa.sheet_updates import on_sheets
from app.services.event import grants, inbox, refereeing, visits
from rules.bapa import facts, state
from rules.bapa.combat import GAME
from rules.bapa.facts import Points
from rules.core.dice import ScriptedDice
from rules.core.fight import Fighter, Move
from tests.app.services.event import field, world
from tests.app.services.play import spend
from tests.fakes import restarted


class Day:
    """`points` is what each character must end with: every award and spend, once."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.phones, self.points, self.late, self.fights = {}, {}, [], []

    async def open(self):
        self.staff = [await world.organiser(roster=None)]
        for n in (1, 2, 3):
            self.staff.append(await world.enrolled(self.staff[0], 1 + n, f"Referee {n}"))
        await self.sync_along(self.staff)
        for n in range(3):
            phone, id = await world.player(self.staff[0], 10 + n, f"Hero {n}")
            await world.check_in(self.staff[0], phone, id)
            self.phones[id], self.points[id] = phone, 3

    async def send(self, deliver):
        """At once, twice, much later or never."""
        roll = self.random.random()
        if roll < 0.15:
            self.late.append(deliver)
        for _ in range(0 if roll < 0.35 else 1 if roll < 0.8 else 2):
            await deliver()

    async def glance(self, staff, id):
        code = field.glance_of(self.phones[id], id)
        assert field.still(code)
        for _ in range(self.random.choice([1, 1, 2])):
            visit = await visits.scanned(staff, *payloads.opened(code))
        assert not visit.rolled_back
        self.check_view(staff, id)
        return visit

    def check_view(self, staff, id):
        """The referee reads the points that the two histories give together."""
        both = self.phones[id].stream(id).merged(staff.repo.stream(id).shared)
        together = characters.character_of(staff.repo.read(both))
        assert world.sheet(staff.repo, id).points == together.sheet.points

    async def ruling(self, staff, id):
        visit = await self.glance(staff, id)
        amount = self.random.randint(1, 4)
        await refereeing.act(staff, id, lambda _: Points(amount, "Quest done"))
        self.points[id] += amount
        ruling = visits.ruling_code(staff, visit).payload
        assert field.still(ruling)
        await self.send(lambda: world.take_code(self.phones[id], ruling))

    async def party(self, staff, _):
        ids = self.random.sample(list(self.phones), 2)
        for id in ids:
            await self.glance(staff, id)
        code = world.body((await grants.award_party(staff, Points(2, "Together"), ids)).payload())
        for id in ids:
            self.points[id] += 2

            async def take(id=id):
                phone = self.phones[id]
                await grants.take(phone, grants.read_squeezed(phone, code), [(id, 0)])

            await self.send(take)

    async def fight(self, staff, id):
        """They join by a scan, pay a point, and are shown the result."""
        await self.glance(staff, id)
        repo, dice = staff.repo, ScriptedDice([])
        if (before := world.sheet(repo, id).points) < 2:
            return
        fight_id = await fights.open_fight(repo, GAME, "Ambush", state.Table())
        stats = fight_sync.stats_for(characters.get(repo, id), fights.get(repo, fight_id))
        fighter, action = Fighter("1", stats.sheet.name, stats), self.random.randbytes(8).hex()
        await fights.play(repo, fight_id, lambda f, _: Move(f.with_fighters(fighter)), dice)
        bid = on_sheets(
            repo, lambda f, _: Move(state.charge(f, action, {"1": [Points(-1, "Bid")]}))
        )
        await fights.play(repo, fight_id, bid, dice)
        self.points[id] -= 1
        assert self.in_fight(repo, fight_id).points == world.sheet(repo, id).points == before - 1
        self.fights.append((self.staff.index(staff), fight_id, id))
        result = fight_results.read(world.body(await fight_results.code(repo, fight_id)))
        await self.send(lambda: fight_results.collect(self.phones[id], result))

    def in_fight(self, repo, fight_id):
        fight = fights.live(repo.history, fights.get(repo, fight_id), repo.now())
        return state.sheet_of(fight, fight.fighters["1"])

    async def alone(self, _, id):
        phone = self.phones[id]
        if self.random.random() < 0.5:
            await characters.act(phone, id, lambda _: [facts.Hit(1, 1), facts.Healed(1)])
        elif world.sheet(phone, id).points > 6:  # so that no lost charge leaves a debt
            await characters.act(phone, id, spend(1))
            self.points[id] -= 1

    async def desk(self, _, id):
        visit = await field.at_the_desk(self.staff[0], self.phones[id], id)
        assert not visit.rolled_back
        code = visits.return_code(self.staff[0], visit)
        await self.send(lambda: world.take_code(self.phones[id], code))

    async def sync(self, staff, _):
        await world.synced(staff, self.random.choice([s for s in self.staff if s is not staff]))

    async def restart(self, staff, id):
        self.phones[id] = restarted(self.phones[id])
        self.staff[self.staff.index(staff)] = await world.reopened(staff)

    async def old_code(self, *_):
        if self.late:
            await self.late.pop(self.random.randrange(len(self.late)))()

    async def sync_along(self, chain):
        for one, other in pairwise([*chain, *reversed(chain[:-1])]):
            await world.synced(one, other)

    async def meet(self):
        """Each phone shows its history to some device, before or after the staff have synced."""
        if self.random.random() < 0.5:
            await self.sync_along(self.random.sample(self.staff, 4))
        for id, phone in self.phones.items():
            await field.at_the_desk(self.random.choice(self.staff), phone, id)
        await self.sync_along(self.random.sample(self.staff, 4))
        for id, phone in self.phones.items():
            staff = self.random.choice(self.staff)
            visit = await self.glance(staff, id)
            await world.take_code(phone, visits.return_code(staff, visit))


@pytest.mark.parametrize("seed", range(6))
async def test_every_device_ends_with_each_award_and_spend_once_and_no_flag(seed):
    day = Day(seed)
    await day.open()
    scenes = [day.ruling] * 3 + [day.alone] * 3 + [day.party, day.fight, day.desk, day.sync]
    for _ in range(60):
        scene = day.random.choice([*scenes, day.restart, day.old_code])
        await scene(day.random.choice(day.staff), day.random.choice(list(day.phones)))
    await day.meet()
    for id, phone in day.phones.items():
        ours = characters.get(phone, id)
        assert (ours.sheet.points, ours.flags) == (day.points[id], [])
        for staff in day.staff:
            theirs = characters.get(staff.repo, id)
            assert (theirs.sheet, theirs.glance, theirs.flags) == (ours.sheet, None, [])
            assert theirs.history.stream.shared.heads == ours.history.stream.heads
            assert world.judged(staff, id).clean
    for host, fight_id, id in day.fights:
        assert day.in_fight(day.staff[host].repo, fight_id).points == day.points[id]
    assert [inbox.inbox(staff).count for staff in day.staff] == [0] * 4


async def test_a_fighter_who_is_scanned_again_brings_what_happened_on_their_phone():
    day = Day(1)
    await day.open()
    referee, (id, phone) = day.staff[1], next(iter(day.phones.items()))
    day.send = lambda _: asyncio.sleep(0)
    await day.fight(referee, id)
    ((_, fight_id, _),) = day.fights
    await characters.act(phone, id, lambda _: facts.Hit(2, 2))
    for shows in (field.glance, field.at_the_desk):
        await shows(referee, phone, id)
        await fights.bring_up_to_date(referee.repo, fight_id)
        fighter = day.in_fight(referee.repo, fight_id)
        assert (fighter.hit_points, fighter.points) == (3, 2)
