"""A weekend through the services, with 6 staff devices, 40 players, lost scans and wrong clocks."""

from contextlib import suppress
from itertools import pairwise
from random import Random

from app.services import characters, payloads, sync
from app.services.character import Blast
from app.services.event import cards, desk, grants, people, refereeing, staff_sync, visits
from app.services.event.staff_records import Presence
from rules.bapa import building, facts, wounds
from rules.bapa.facts import Points
from rules.bapa.sheet import Attribute
from rules.core.errors import RuleError
from rules.core.total import Total
from tests.app.services.event import world
from tests.fakes import Clock, new_repo

ON_PAPER = 15
LOST, REPEATED = 0.15, 0.15
YEAR = 365 * 86400


class Weekend:
    def __init__(self, seed):
        self.random = Random(seed)
        self.phones, self.cards, self.drawer, self.scrapped = {}, {}, [], []
        self.awarded = {}  # by character: what staff confirmed, which the ledger must show once
        self.old_codes = []

    def clock(self):
        return Clock(1_800_000_000 + self.random.choice([0, 0, 3600, -YEAR, 9 * YEAR]))

    def deliveries(self):
        roll = self.random.random()
        return range(0 if roll < LOST else 2 if roll < LOST + REPEATED else 1)

    async def open(self, players):
        rows = (f"Player {n},Hero {n},T{n}" for n in range(players))
        roster = "\n".join(["Player,Character,Ticket", *rows]).encode()
        self.boss = await world.organiser(1, roster=roster, clock=self.clock())
        roles = ["Desk 1", "Desk 2", "Referee 1", "Referee 2", "Referee 3"]
        others = [
            await world.enrolled(self.boss, 2 + n, p, self.clock()) for n, p in enumerate(roles)
        ]
        self.staff = [self.boss, *others]
        self.desks, self.referees = others[:2], others[2:]
        await self.sync_all()

    async def arrive(self, number):
        first, name = self.random.choice(self.desks), f"Hero {number}"
        if number < ON_PAPER:
            (person,) = people.expecting(first.records, name)
            id = (await desk.walk_in(first, world.creation(name), person)).character_id
            self.cards[id] = cards.code_for(first, characters.get(first.repo, id))
        else:
            poster = self.boss if self.random.random() < 0.8 else None
            repo, id = await world.player(poster, 1000 + number, name, self.clock())
            self.phones[id] = repo
            for staff in self.desks if self.random.random() < 0.1 else [first]:
                visit = await self.meet(staff, id)
                await desk.check_in(
                    staff, id, desk.player_of(staff, characters.get(staff.repo, id))
                )
                await self.answer(staff, visit)
        self.awarded[id] = [("Starting points", 3)]

    async def meet(self, staff, id):
        code = self.cards.get(id) or sync.code_for(self.phones[id], [id])
        self.old_codes.append(code)
        return await visits.scanned(staff, *payloads.opened(code))

    async def answer(self, staff, visit):
        for _ in self.deliveries() if visit.character_id in self.phones else ():
            await world.take_code(self.phones[visit.character_id], visits.return_code(staff, visit))

    async def scene(self, number):
        id, referee = self.random.choice(list(self.awarded)), self.random.choice(self.referees)
        roll, house = self.random.random(), world.PLAN.house
        if roll < 0.4:
            visit = await self.meet(referee, id)
            if roll < 0.3:
                self.awarded[id].append((f"Scene {number}", 2))
                await refereeing.act(referee, id, lambda _: facts.Points(2, f"Scene {number}"))
            else:
                await refereeing.act(
                    referee, id, lambda s: wounds.take_hit(s, Total.of("Hit", 1), house)
                )
            await self.answer(referee, visit)
        elif roll < 0.44:
            await visits.scanned(referee, *payloads.opened(self.random.choice(self.old_codes)))
        elif roll < 0.455:
            await self.sync(*self.random.sample(self.staff, 2))
        elif roll < 0.46:
            await self.broadcast(referee, number)
        elif id in self.phones and roll < 0.475:
            await self.die(id, number)
        elif id in self.phones:
            rules = [
                lambda s: Points.spend(s, 1, "Bid"),
                lambda s: building.raise_attribute(s, Attribute.DEXTERITY),
                lambda s: wounds.heal(s, 1),
            ]
            with suppress(RuleError):
                await characters.act(self.phones[id], id, self.random.choice(rules))

    async def broadcast(self, referee, number):
        reason = f"Broadcast {number}"
        effect = self.random.choice(
            [facts.Points(2, reason), Blast(3, reason), facts.SessionBegan("Saturday")]
        )
        offer = await grants.announce(referee, effect)
        for id in self.random.sample(list(self.phones), min(40, len(self.phones))):
            for _ in self.deliveries():
                await world.take_grant(self.phones[id], offer)

    async def die(self, id, number):
        """The desk that checked them in restores them. Half of the old phones wake up later."""
        staff = next(each for each in self.desks if characters.find(each.repo, id))
        old, new = self.phones[id], new_repo(5000 + number, clock=self.clock())
        (self.drawer if self.random.random() < 0.5 else self.scrapped).append((id, old))
        await world.restore(staff, id, new)
        self.phones[id] = new

    async def sync(self, one, other):
        shown = await staff_sync.opening(one)
        for receiver in (other, one, other):
            answers = [await world.answered(receiver, shown) for _ in self.deliveries()]
            if not answers:
                return
            shown = answers[-1]

    async def sync_all(self):
        """Along a chain and back: no two but neighbours ever meet."""
        for one, other in pairwise([*self.staff, *reversed(self.staff[:-1])]):
            await world.synced(one, other)

    async def close(self):
        await self.sync_all()
        for id, old in self.drawer:
            await world.scan(self.random.choice(self.staff), old, id)
        for id in self.awarded:
            staff = self.random.choice(self.desks)
            visit = await self.meet(staff, id)
            await desk.check_out(staff, id, 1, "Played")
            self.awarded[id].append(("Played", 1))
            await self.answer(staff, visit)


def entries(repo):
    return {e.id for id in list(repo.rows) for e in repo.stream(id).entries}


async def test_a_weekend_ends_with_all_staff_equal_and_nothing_lost():
    players, scenes = 40, 400
    weekend = Weekend(seed=7)
    await weekend.open(players)
    for number in range(players):
        await weekend.arrive(number)
    for number in range(scenes):
        await weekend.scene(number)
    assert weekend.drawer
    assert weekend.scrapped
    survivors = [*weekend.phones.values(), *(repo for _, repo in weekend.drawer)]
    await weekend.close()
    # An acceptance that a phone wrote after its last scan is the one thing that staff cannot have.
    seen = set().union(*(entries(staff.repo) for staff in weekend.staff))
    for repo in survivors:
        for id in repo.rows:
            seen |= {a.entry.id for a in repo.history(id).actions if a.content}
    await weekend.sync_all()

    repos = [(await world.reopened(staff)).repo for staff in weekend.staff]
    assert seen <= entries(repos[0])
    states = [
        (entries(repo), {id: world.sheet(repo, id) for id in weekend.awarded}) for repo in repos
    ]
    assert all(state == states[0] for state in states)
    for staff in weekend.staff:
        assert staff.records.counts == {Presence.OUT: players}
    for id, awarded in weekend.awarded.items():
        lines = [line.points for line in characters.get(repos[0], id).ledger]
        given = [(p.reason, p.amount) for p in lines if p.amount > 0]
        assert sorted(g for g in given if not g[0].startswith("Broadcast")) == sorted(awarded)
        assert len(set(given)) == len(given)
        assert not world.judged(weekend.boss, id).unverified
