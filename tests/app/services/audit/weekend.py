"""A seeded weekend through the real services, with its own count of what was issued and used."""

from collections import Counter
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from app.services import characters
from app.services import monsters as playing
from app.services.errors import Refusal
from app.services.event import desk, grants, visits
from app.services.event.library_records import CatalogueEntry
from app.services.event.monsters import bestiary
from app.services.event.things import catalogue, giving
from app.services.thing_facts.deals import Want
from app.services.things import bargaining, deal_codes, dealing, using
from rules.bapa.facts import Hit, SessionBegan
from rules.core.errors import RuleError
from rules.core.possessions import Gained
from rules.core.things import Kind, Lot, Thing
from rules.core.using import drop
from tests.app.services.audit import tricks
from tests.app.services.event import field, monsters, world
from tests.app.services.things.market import Trader, falls, show_staff
from tests.app.services.things.props import BLESS, CROWN, GOLD, POTION, SWORD, tag_of
from tests.fakes import new_repo

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu"]
GEMS = [Thing(f"gem{n}", f"Gem {n}") for n in range(3)]
RING = Thing("ring", "Ring", unique=True)
GIVEN_TWICE = {"backup": GEMS[0], "second_phone": RING, "withdrawal": GEMS[1]}  # by trick
THINGS = (GOLD, POTION, SWORD, CROWN, RING, *GEMS)
GHOUL = monsters.variant(loot=(Lot(GOLD, 3), Lot(POTION)))


class Weekend:
    def __init__(self, seed, cheats):
        self.random, self._cheats = Random(seed), cheats
        self.issued, self.used = Counter(), Counter()
        self.evidence = {}  # by trick

    async def open(self):
        self.desk = boss = await world.organiser(roster=None)
        await catalogue.save(boss, *(CatalogueEntry(each.id, each) for each in (*THINGS, BLESS)))
        await bestiary.save(boss, GHOUL)
        self.staff = [boss, *[await world.enrolled(boss, n, f"Referee {n}") for n in (2, 3)]]
        self.crew, self.players = [], []
        for seed in (5, 6):
            repo = new_repo(seed)
            self.crew.append(Trader(repo, (await monsters.plays(repo, boss)).id))
        for seed, name in enumerate(NAMES, 10):
            who = Trader(*await world.player(boss, seed, name))
            visit = await world.scan(boss, *who)
            await desk.check_in(boss, who.id, None)
            await giving.to_one(
                boss, who.id, [*self._issue(Lot(GOLD, 20), Lot(POTION)), Lot(BLESS)]
            )
            await world.take_code(who.repo, visits.return_code(boss, visit))
            self.players.append(who)
        await tricks.given(boss, self.players[-1], *self._issue(Lot(CROWN)))
        self.cheats, self.honest = self.players[: self._cheats], self.players[self._cheats :]

    def _issue(self, *lots):
        self.issued.update({lot.thing.id: lot.amount for lot in lots})
        return lots

    def _use(self, *lots):
        self.used.update({lot.thing.id: lot.amount for lot in lots})

    def _some(self, who):
        """Part of what they hold."""
        if not (goods := bargaining.goods(who.character.sheet)):
            raise Refusal("They have nothing.")
        lot = self.random.choice(goods)
        return Lot(lot.thing, self.random.randint(1, min(lot.amount, 9)))

    def _two(self):
        return self.random.sample(self.players, 2)

    async def _last_scan(self, offerer, acceptance, must_arrive=False):
        """A third are lost, and then staff may be shown the acceptance."""
        if self.random.random() < 0.67:
            await offerer.completes(acceptance)
        elif must_arrive or self.random.random() < 0.4:
            await show_staff(self.random.choice(self.staff), acceptance)

    async def give(self):
        giver, taker = self._two()
        await self._last_scan(giver, await taker.accepts(await giver.offers(self._some(giver))))

    async def trade(self):
        seller, buyer = self._two()
        price = self._some(buyer)
        code = await seller.offers(self._some(seller), wants=[Want(price.thing.name, price.amount)])
        if self.random.random() < 0.8:
            await self._last_scan(seller, await buyer.accepts(code, price))
        else:
            offer, _ = deal_codes.read_offer(seller.repo, world.body(code))
            await dealing.withdraw(seller.repo, offer)

    async def _loots(self, looter, body):
        lot = self._some(body)
        await falls(*body)
        acceptance = await body.accepts(await looter.offers(loot=True), lot)
        await self._last_scan(looter, acceptance, must_arrive=body in self.crew)
        return lot

    async def loot_a_monster(self):
        monster = self.random.choice(self.crew)
        self._issue(await self._loots(self.random.choice(self.players), monster))
        await playing.respawn(*monster)

    async def be_looted(self):
        looter, body = self._two()
        if self.random.random() < 0.5:
            self._use(await self._loots(self.random.choice(self.crew), body))
        else:
            await self._loots(looter, body)
        healed = body.character.rules.healed
        await characters.act(*body, lambda sheet: healed(sheet, 9, "A rest"))

    async def use(self):
        user, target = self._two()
        thing = self.random.choice([POTION, BLESS])
        if self.random.random() < 0.5:
            code = await tricks.shows_use(user, thing)
            self._use(*[Lot(thing)] * (thing is POTION))
            await tricks.is_served(target, code)
        elif user.has(POTION) > [0]:
            await characters.act(*user, lambda _: Hit(1, 1))
            await characters.act(
                *user, lambda _: using.on_oneself(user.repo, user.character, POTION)
            )
            self._use(Lot(POTION))

    async def drop(self):
        who = self.random.choice(self.players)
        lot = self._some(who)
        await characters.act(*who, lambda sheet: drop(sheet, lot))
        self._use(lot)

    async def find_a_tag(self):
        lot = self.random.choice([Lot(SWORD), Lot(POTION, 2), Lot(GOLD, 7)])
        tag = await tag_of(self.random.choice(self.staff), *self._issue(lot))
        await tricks.takes(self.random.choice(self.players), tag)

    async def meet_a_referee(self):
        """Their answer is sometimes missed."""
        gift = Gained(self._issue(Lot(GOLD, self.random.randint(1, 9))))
        staff, who = self.random.choice(self.staff), self.random.choice(self.players)
        await field.rule(staff, *who, gift, heard=self.random.random() < 0.7)

    async def visit_the_desk(self):
        await self.random.choice(self.players).visits(self.random.choice(self.staff))

    async def sync(self):
        await world.synced(*self.random.sample(self.staff, 2))

    async def begin_a_session(self):
        offer = await grants.announce(self.desk, SessionBegan(f"Hour {self.random.random()}"))
        for who in self.random.sample(self.players, 4):
            await world.take_grant(who.repo, offer)

    def _honest_steps(self, count):
        weights = {
            self.give: 5,
            self.trade: 5,
            self.loot_a_monster: 3,
            self.be_looted: 3,
            self.use: 4,
            self.drop: 1,
            self.find_a_tag: 2,
            self.meet_a_referee: 3,
            self.visit_the_desk: 5,
            self.sync: 2,
            self.begin_a_session: 1,
        }
        return self.random.choices([*weights], [*weights.values()], k=count)

    async def _gets(self, who, thing):
        await tricks.given(self.desk, who, *self._issue(Lot(thing)))
        return Lot(thing)

    def _tricks(self):
        """Each is played by a cheat on two honest players."""
        spare = new_repo(99)

        async def backup(cheat, one, other):
            lot = await self._gets(cheat, GIVEN_TWICE["backup"])
            return await tricks.gives_again_from_a_backup(cheat, one, other, lot)

        async def second_phone(cheat, one, other):
            lot = await self._gets(cheat, GIVEN_TWICE["second_phone"])
            return await tricks.gives_from_two_phones(self.desk, cheat, one, other, lot, spare)

        async def withdrawal(cheat, one, _):
            self._use(lot := await self._gets(cheat, GIVEN_TWICE["withdrawal"]))
            return await tricks.withdraws_what_was_accepted(cheat, one, lot)

        async def bystander(cheat, one, other):
            lot = await self._gets(one, GEMS[2])
            return await tricks.accepts_anothers_offer(cheat, one, other, lot)

        async def tag(cheat, one, _):
            made = await tag_of(self.desk, *self._issue(Lot(GOLD, 30)))
            return {await tricks.takes(who, made) for who in (one, cheat)}

        async def hidden_use(cheat, one, _):
            self._use(await self._gets(cheat, POTION))
            return await tricks.hides_a_use(cheat, one, POTION)

        async def undone_use(cheat, one, _):
            self._use(await self._gets(cheat, POTION))
            return await tricks.undoes_a_use(cheat, one, POTION)

        async def shared_use(cheat, one, other):
            self._use(await self._gets(one, POTION))
            return await tricks.shares_a_use(cheat, one, other, POTION)

        return {
            **{f.__name__: f for f in (backup, second_phone, withdrawal, bystander, tag)},
            **{f.__name__: f for f in (hidden_use, undone_use, shared_use)},
            "gain": lambda cheat, *_: tricks.writes_a_gain(cheat, Lot(GOLD, 100)),
            "altered": lambda c, *_: tricks.writes_a_gain(c, Lot(replace(SWORD, damage=9))),
            "blessing": lambda cheat, *_: tricks.blesses_themselves(cheat),
            "ability": lambda cheat, *_: tricks.overuses(cheat),
            "puppet": lambda cheat, *_: tricks.invents_a_giver(cheat, Lot(GOLD, 40)),
            "forgery": lambda cheat, one, _: tricks.signs_as(cheat, one, Lot(SWORD)),
            "loot": lambda cheat, *_: tricks.loots_too_much(cheat, Lot(GOLD, 500), "dragon"),
        }

    def _played(self, name, trick):
        async def step():
            cheat, others = self.random.choice(self.cheats), self.random.sample(self.honest, 2)
            self.evidence[name] = await trick(cheat, *others)

        return step

    async def play(self, steps, after_each=lambda: None):
        """The app refuses some honest steps, such as a potion for someone who has none."""

        def tried(step):
            async def attempt():
                with suppress(Refusal, RuleError):
                    await step()

            return attempt

        planned = list(map(tried, self._honest_steps(steps)))
        planned += [self._played(*each) for each in self._tricks().items() if self.cheats]
        self.random.shuffle(planned)
        for step in planned:
            await step()
            after_each()

    async def sync_all(self):
        for other in (*self.staff[1:], *self.staff[1:]):
            await world.synced(self.desk, other)

    async def close(self):
        """Everyone checks out, at whichever device, before the last syncs."""
        await self.sync_all()
        for who in self.random.sample(self.players, len(self.players)):
            staff = self.random.choice(self.staff)
            await world.scan(staff, *who)
            await desk.check_out(staff, who.id, 0, "")
        await self.sync_all()

    def held(self):
        """By the desk's copies of the sheets: what is in hand, and what is owed."""
        held, owed = Counter(), Counter()
        for who in self.players:
            for each in who.at(self.desk).character.sheet.possessions.values():
                if each.thing.kind is not Kind.ABILITY:
                    (held if each.amount > 0 else owed)[each.thing.id] += abs(each.amount)
        return held, owed
