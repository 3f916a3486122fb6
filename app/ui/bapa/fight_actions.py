"""Tests, hits and healing between the fighters of a fight."""

from collections.abc import Callable

from app.services.bapa import challenges, drafts, sheet_updates
from app.services.bapa.drafts import Draft
from app.services.character import Character
from app.services.characters import SheetRule
from app.services.errors import Refusal
from app.ui.bapa.lineup import Candidate
from app.ui.bapa.opposed_form import OpposedForm
from app.ui.fight.session import FightSession
from app.ui.form import replace
from app.ui.screen import Controls, Screen
from rules.bapa import combat
from rules.bapa.house import House
from rules.bapa.lineup import Entrant, Kind, Lineup
from rules.bapa.sheet import Attribute, Sheet
from rules.bapa.state import Fight, Move, Stats, Table, entrant, guest_of, sheet_of
from rules.bapa.throws import Seat
from rules.core.dice import Dice
from rules.core.sheet import SheetFact

Session = FightSession[Stats, Table]


class _Choices:
    """How each fighter last attacked and defended, so that the next blow needs no setting up."""

    def __init__(self) -> None:
        self.attacks: dict[str, Lineup] = {}
        self.defences: dict[tuple[str, Attribute], str] = {}  # the id of the Trait

    def note(self, lineup: Lineup) -> None:
        attacker, target = lineup.entrants
        if lineup.kind is not Kind.PLAIN:
            self.attacks[attacker.who] = lineup
            self.defences[target.who, lineup.attribute(1)] = target.trait

    def repeated(self, lineup: Lineup) -> Lineup:
        attacker, target = lineup.entrants
        if last := self.attacks.get(attacker.who):
            before = last.entrants[0]
            attacker = replace(_applying(attacker, before.trait), weapon=before.weapon)
            lineup = replace(lineup, kind=last.kind)
        target = _applying(target, self.defences.get((target.who, lineup.attribute(1)), ""))
        return replace(lineup, entrants=(attacker, target))


def _applying(side: Entrant, trait_id: str) -> Entrant:
    usable = any(trait.id == trait_id for trait in side.traits)
    return replace(side, trait=trait_id) if usable else side


def _resumed(session: Session, lineup: Lineup, surprise: bool = False) -> Screen:
    repo, place = session.app.repo, session.fight_id.hex()
    draft = drafts.find_in_fight(repo, session.fight_id)
    if draft and draft.id not in session.fight.table.ledger:
        session.app.say("Finish this test first, or drop it.")
        return FightTest(session, draft)
    # In a duel, Won and Lost always speak for the phone's owner.
    guest = guest_of(session.fight)
    me: Seat = 1 if guest and guest.id == lineup.entrants[0].who else 0
    fresh = Draft(drafts.new_id(repo), place, lineup, me, fight=True, surprise=surprise)
    return FightTest(session, fresh)


def attack(session: Session, attacker: str, target: str) -> Screen:
    """As they last did, or else with their hardest-hitting weapon. The target keeps its stance."""
    fight = session.fight
    first, second = fight.fighters[attacker], fight.fighters[target]
    best = max(sheet_of(fight, first).arms, key=lambda weapon: weapon.damage, default=None)
    kind = Kind.RANGED if best and best.ranged else Kind.MELEE
    entrants = (entrant(fight, first), entrant(fight, second))
    lineup = Lineup(entrants, kind, second.stats.aggressive)
    return _resumed(session, session.memory(_Choices).repeated(lineup))


def _pair(session: Session) -> tuple[Entrant, Entrant]:
    fight = session.fight
    standing = combat.GAME.standing(fight)
    if len(standing) < 2:
        raise Refusal("A test needs two fighters on their feet. Add or revive one.")
    first = fight.current if fight.current and fight.current in standing else standing[0]
    second = next(each for each in (*combat.foes(fight, first), *standing) if each != first)
    return entrant(fight, first), entrant(fight, second)


def between_any(session: Session) -> Screen:
    if draft := drafts.find_in_fight(session.app.repo, session.fight_id):
        return FightTest(session, draft)
    return _resumed(session, Lineup(_pair(session)))


def for_surprise(session: Session, sneak: str) -> Screen:
    """The side's best at creeping up, against the others' best at noticing."""
    fight, house = session.fight, session.fight.table.house
    standing = combat.GAME.standing(fight)

    def best(own: bool) -> Entrant:
        attribute = house.surprise_with if own else house.surprise_against
        members = (each for each in standing if (each.team == sneak) == own)
        chosen = max(members, key=lambda each: sheet_of(fight, each).test_value(attribute).value)
        return replace(entrant(fight, chosen), attribute=attribute)

    return _resumed(session, Lineup((best(True), best(False))), surprise=True)


class FightTest(Screen):
    game = "bapa"
    awake = True

    def __init__(self, session: Session, draft: Draft) -> None:
        super().__init__(session.app)
        self.session = session
        house = session.fight.table.house
        self.form = OpposedForm(self.app, draft, house, self.others, self.obstacle)

    def title(self) -> str:
        return self.form.title()

    def actions(self) -> Controls:
        return self.form.actions(self.drop)

    def body(self) -> Controls:
        self.topic = self.form.topic
        return self.form.body()

    def side(self) -> Controls:
        return self.form.side()

    def footer(self) -> Controls:
        return self.form.footer(self.apply_result, self.drop)

    def others(self, seat: Seat) -> list[Candidate]:
        fight, entrants = self.session.fight, self.form.draft.lineup.entrants
        taken = {each.who for each in entrants}
        free = (each for each in combat.GAME.standing(fight) if each.id not in taken)
        attribute = entrants[seat].attribute
        return [Candidate.of(replace(entrant(fight, each), attribute=attribute)) for each in free]

    def obstacle(self) -> str:
        fight = self.session.fight
        if self.form.draft.id in fight.table.ledger:
            return ""  # it has landed, and Apply only clears it away
        return combat.obstacle(fight, (each.who for each in self.form.draft.lineup.entrants))

    async def apply_result(self) -> None:
        test = self.form.read()
        rule = combat.apply_surprise if self.form.draft.surprise else combat.apply_test
        if test.id not in self.session.fight.table.ledger:
            await self.session.play(lambda fight, dice: rule(fight, test, dice))
        await drafts.save(self.repo, replace(self.form.draft, played=None))
        self.session.memory(_Choices).note(self.form.draft.lineup)
        self.close()

    async def drop(self) -> None:
        if note := sheet_updates.abandoned(self.form.read()):
            await self.session.play(lambda fight, _: Move(fight, (note,)))
        await self.form.drop()
        self.close()


class FighterPatient:
    """What the sheet's own panels work on in a fight: a fighter, stored or not."""

    def __init__(self, session: Session, fighter_id: str) -> None:
        self.app, self.session, self.fighter_id = session.app, session, fighter_id

    @property
    def sheet(self) -> Sheet:
        fight = self.session.fight
        return sheet_of(fight, fight.fighters[self.fighter_id])

    @property
    def character(self) -> Character | None:
        stats = self.session.fight.fighters[self.fighter_id].stats
        return challenges.held(self.app.repo, stats.character)

    @property
    def house(self) -> House:
        return self.session.fight.table.house

    def refuse_mid_test(self) -> None:
        if not self.session.fight.result:
            drafts.refuse_mid_fight_test(self.app.repo, self.session.fight_id, self.fighter_id)

    async def act(self, rule: SheetRule[Sheet], then: Callable[[], None] | None = None) -> None:
        def move(fight: Fight, dice: Dice) -> Move:
            made = rule(sheet_of(fight, fight.fighters[self.fighter_id]))
            listed = made if isinstance(made, list | tuple) else [made]
            facts = [fact for fact in listed if isinstance(fact, SheetFact)]
            return combat.apply_facts(fight, drafts.new_id(self.app.repo), self.fighter_id, facts)

        await self.session.play(move, then)
