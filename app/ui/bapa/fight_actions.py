"""Tests, hits and healing between the fighters of a fight."""

from collections.abc import Callable

from msgspec.structs import replace

from app.services.bapa import drafts, sheet_updates
from app.services.bapa.drafts import Draft
from app.services.characters import SheetRule
from app.services.errors import Refusal
from app.ui.bapa.opposed_screen import TestScreen
from app.ui.fight.screen import FightScreen
from app.ui.screen import Screen
from rules.bapa import combat
from rules.bapa.facts import SheetFact
from rules.bapa.house import House
from rules.bapa.lineup import Entrant, Kind, Lineup
from rules.bapa.sheet import Sheet
from rules.bapa.state import Fight, Move, Stats, Table, entrant, sheet_of
from rules.bapa.throws import Seat
from rules.core.dice import Dice

Tracker = FightScreen[Stats, Table]


def _resumed(screen: Tracker, lineup: Lineup, surprise: bool = False) -> Screen:
    repo, place = screen.repo, screen.fight_id.hex()
    draft = drafts.find_in_fight(repo, screen.fight_id)
    if draft and draft.id not in screen.fight.table.ledger:
        screen.app.say("Finish this test first, or drop it.")
        return FightTest(screen, draft)
    fresh = Draft(drafts.new_id(repo), place, lineup, fight=True, surprise=surprise)
    return FightTest(screen, fresh)


def attack(screen: Tracker, attacker: str, target: str) -> Screen:
    """With their hardest-hitting weapon, against the stance that the target last took."""
    fight = screen.fight
    first, second = fight.fighters[attacker], fight.fighters[target]
    best = max(sheet_of(fight, first).weapons, key=lambda weapon: weapon.damage, default=None)
    kind = Kind.RANGED if best and best.ranged else Kind.MELEE
    entrants = (entrant(fight, first), entrant(fight, second))
    return _resumed(screen, Lineup(entrants, kind, second.stats.aggressive))


def _pair(screen: Tracker) -> tuple[Entrant, Entrant]:
    fight = screen.fight
    standing = combat.GAME.standing(fight)
    if len(standing) < 2:
        raise Refusal("A test needs two fighters on their feet. Add or revive one.")
    first = fight.current if fight.current and fight.current in standing else standing[0]
    second = next(each for each in (*combat.foes(fight, first), *standing) if each != first)
    return entrant(fight, first), entrant(fight, second)


def between_any(screen: Tracker) -> Screen:
    if draft := drafts.find_in_fight(screen.repo, screen.fight_id):
        return FightTest(screen, draft)
    return _resumed(screen, Lineup(_pair(screen)))


def for_surprise(screen: Tracker, sneak: str) -> Screen:
    """The side's best at creeping up, against the others' best at noticing."""
    fight, house = screen.fight, screen.fight.table.house
    standing = combat.GAME.standing(fight)

    def best(own: bool) -> Entrant:
        attribute = house.surprise_with if own else house.surprise_against
        members = (each for each in standing if (each.team == sneak) == own)
        chosen = max(members, key=lambda each: sheet_of(fight, each).test_value(attribute).value)
        return replace(entrant(fight, chosen), attribute=attribute)

    return _resumed(screen, Lineup((best(True), best(False))), surprise=True)


class FightTest(TestScreen):
    def __init__(self, screen: Tracker, draft: Draft) -> None:
        super().__init__(screen.app, draft, screen.fight.table.house)
        self.screen = screen

    def others(self, seat: Seat) -> list[Entrant]:
        fight, entrants = self.screen.fight, self.draft.lineup.entrants
        taken = {each.who for each in entrants}
        free = (each for each in combat.GAME.standing(fight) if each.id not in taken)
        return [replace(entrant(fight, each), attribute=entrants[seat].attribute) for each in free]

    def obstacle(self) -> str:
        fight = self.screen.fight
        if self.draft.id in fight.table.ledger:
            return ""  # it has landed, and Apply only clears it away
        return combat.obstacle(fight, (each.who for each in self.draft.lineup.entrants))

    async def apply_result(self) -> None:
        test = self.read()
        rule = combat.apply_surprise if self.draft.surprise else combat.apply_test
        if test.id not in self.screen.fight.table.ledger:
            await self.screen.play(lambda fight, dice: rule(fight, test, dice))
        await drafts.save(self.repo, replace(self.draft, played=None))
        self.close()

    async def drop(self) -> None:
        if note := sheet_updates.abandoned(self.read()):
            await self.screen.play(lambda fight, _: Move(fight, (note,)))
        await super().drop()


class FighterPatient:
    """What the sheet's own panels work on in a fight: a fighter, stored or not."""

    def __init__(self, screen: Tracker, fighter_id: str) -> None:
        self.app, self.screen, self.fighter_id = screen.app, screen, fighter_id

    @property
    def sheet(self) -> Sheet:
        fight = self.screen.fight
        return sheet_of(fight, fight.fighters[self.fighter_id])

    @property
    def house(self) -> House:
        return self.screen.fight.table.house

    def refuse_mid_test(self) -> None:
        if not self.screen.fight.result:
            drafts.refuse_mid_fight_test(self.app.repo, self.screen.fight_id, self.fighter_id)

    async def act(self, rule: SheetRule[Sheet], then: Callable[[], None] | None = None) -> None:
        def move(fight: Fight, dice: Dice) -> Move:
            made = rule(sheet_of(fight, fight.fighters[self.fighter_id]))
            listed = made if isinstance(made, list | tuple) else [made]
            facts = [fact for fact in listed if isinstance(fact, SheetFact)]
            return combat.apply_facts(fight, drafts.new_id(self.app.repo), self.fighter_id, facts)

        await self.screen.play(move, then)
