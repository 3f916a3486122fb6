"""Quick resolvers for one attack, one Tricky Move, and damage with no roll."""

from functools import partial

from msgspec.structs import replace

from app.ui import kit
from app.ui.app import App
from app.ui.bakuhatsu import sheet
from app.ui.bakuhatsu.attack_form import AttackForm
from app.ui.bakuhatsu.checks import check_card
from app.ui.bakuhatsu.crowds import people_stepper
from app.ui.bakuhatsu.editors import GAME, Fields, editing, house_of, toggled
from app.ui.bakuhatsu.marks import roll_card, verdict
from app.ui.bakuhatsu.quick import Quick, Report
from app.ui.bakuhatsu.weapons import POWER, DamageForm, power_form
from app.ui.form import Field, OnChange
from app.ui.screen import Controls
from app.ui.theme import Tone
from rules.bakuhatsu.attack_moves import Declaration
from rules.bakuhatsu.attacks import Strike, resolve_attack
from rules.bakuhatsu.groups import SMALLEST_GROUP, casualty_guess, trample
from rules.bakuhatsu.house import House
from rules.bakuhatsu.log import Tricked
from rules.bakuhatsu.state import Defence, Fight, Fighter, Table, with_entries
from rules.bakuhatsu.stats import Stats
from rules.bakuhatsu.tables import Weapon, tables
from rules.bakuhatsu.terms import Affliction, Focus, Kind, Subject
from rules.bakuhatsu.tricks import BARE_HANDS, Outcome, Trick, TrickyMove
from rules.core.dice import Dice

ATTACKER, TARGET = "Attacker", "Target"
_HINDRANCES = (Affliction.BURNING, Affliction.DISTRACTED, Affliction.PRONE)
_TRAMPLE = trample(SMALLEST_GROUP).name


def _fate(stats: Stats, damage: int, house: House, caught: int = 0) -> str:
    to_fell = stats.damage_to_fell(house)
    if stats.kind is Kind.MOB:
        fallen = casualty_guess(caught or stats.people, damage, to_fell)
        return f"To each one caught. Perhaps {fallen:,} fall: the GM decides."
    if damage >= to_fell:
        return "It is destroyed." if stats.kind is Kind.OBJECT else "They are knocked out."
    return f"{stats.max_hit_points - damage} of {stats.max_hit_points} Hit Points left."


class QuickAttack(AttackForm, Quick):
    topic = "attacks"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.attacker = Stats(clubs=tables().clubs)
        self.target = Stats(hit_points=self.house.hit_points)
        self.declared = Declaration(
            ATTACKER, BARE_HANDS if self.trick else self.attacker.in_hand, (TARGET,)
        )
        self.hindrances: tuple[Affliction, ...] = ()
        self.prone = False
        self.defence = 0

    @property
    def fight(self) -> Fight:
        attacker = Fighter(ATTACKER, ATTACKER, self.attacker)
        for hindrance in self.hindrances:
            attacker = attacker.with_condition(hindrance)
        target = Fighter(TARGET, TARGET, self.target)
        fight = Fight("", Table(self.house)).with_fighters(
            attacker,
            target.with_condition(Affliction.PRONE) if self.prone else target,
            Fighter("Defender", "Defender", Stats()),
        )
        defence = Defence(TARGET) if self.defence else None
        focused = Focus.DEFENDING if self.defence > 1 else None
        fight = with_entries(fight, "Defender", defences=defence, focus=focused)
        return with_entries(fight, ATTACKER, focus=self.focus)

    def body(self) -> Controls:
        weapon, on_change = self.declared.weapon, self.setter("attacker")
        table = tables().weapons
        controls = self.means((*table, POWER, trample(self.attacker.people or SMALLEST_GROUP)))
        if self.attacker.kind is Kind.MOB:
            controls.append(people_stepper("People in the mob", self.attacker.people, self.rally))
        else:
            if weapon not in (*table, BARE_HANDS):
                edit = editing("Power", weapon, self.fields.set("weapon"), power_form)
                controls.append(kit.link("Change the Power", edit))
            subjects = dict.fromkeys((weapon.subject, *[weapon.damage_subject] * weapon.muscle))
            controls += [sheet.grade_row(each, self.attacker, on_change) for each in subjects]
        chips = [
            kit.chip(
                each,
                partial(self.setter("hindrances"), toggled(self.hindrances, each)),
                each in self.hindrances,
                name=f"Attacker {each}",
                padding=4,
            )
            for each in _HINDRANCES
        ]
        extras = f"{self.attacker.size} size, Strength {self.attacker.strength}"
        return [
            *controls,
            *self.forecast(),
            *self.focus_choice(),
            kit.section("The attacker"),
            kit.grid(chips, 3, 6),
            Fields(self.attacker, on_change).more("Size and abilities", extras, _attacker_form),
        ]

    def side(self) -> Controls:
        target, on_change = self.target, self.setter("target")
        controls = [kit.section("The target"), sheet.kind_choice(target, on_change)]
        if not self.trick:
            controls += sheet.defences(target, on_change)
        controls += [sheet.size_item(target, on_change), *self.target_terms()]
        if target.kind is Kind.CHARACTER:
            controls.append(kit.switch("Target is Prone", Field(self.prone, self.setter("prone"))))
        if self.trick and len(TrickyMove(self.trick, self.attack).pools) > 1:
            controls.append(sheet.grade_row(Subject.GYM, target, on_change, TARGET))
        if not self.trick and self.attack.footing(self.attack.targets[0]):
            controls.append(sheet.grade_row(Subject.HEALTH, target, on_change, TARGET))
        defences = {0: "No", 1: "Yes", 2: "With Focus"}
        defended = kit.choice("Defended", defences, Field(self.defence, self.setter("defence")), 3)
        return [*controls, defended, *self.circumstances(), *self.damage_bars()]

    def footer(self) -> Controls:
        return self.refused() or super().footer()

    def arm(self, weapon: Weapon) -> None:
        super().arm(weapon)
        if weapon.name == _TRAMPLE:
            self.rally(self.attacker.people or 30)
        else:
            self.attacker = replace(self.attacker, kind=Kind.CHARACTER)

    def rally(self, people: int) -> None:
        self.attacker = replace(self.attacker, kind=Kind.MOB, people=people)
        self.declared = replace(self.declared, weapon=self.attacker.in_hand)

    def resolve(self, dice: Dice) -> Report:
        return partial(self.report, resolve_attack(self.attack, dice, self.house))

    def report(self, struck: Strike) -> Controls:
        attack, blow, house = struck.attack, struck.blows[0], self.house
        rolled = roll_card(struck.roll, house, attack.needs(blow.target, house))
        if blow.damage is None:
            return [verdict("Missed", False), rolled]
        fate = _fate(blow.target.stats, blow.taken, house, blow.target.caught)
        launched = "" if blow.launched is None else f"Launched {blow.launched} m. "
        title = f"{blow.taken} {' and '.join(attack.types)} damage"
        return [
            verdict(title, True, launched + fate)
            if blow.taken
            else verdict("A hit, for no damage", None, launched),
            rolled,
            *([check_card(blow.footing, house)] if blow.footing else []),
            kit.card(kit.working(blow.damage, "Damage")),
        ]


def _attacker_form(stats: Stats, on_change: OnChange[Stats]) -> Controls:
    return [sheet.size_item(stats, on_change), *sheet.might(stats, on_change)]


class QuickTrick(QuickAttack):
    topic = "tricks"
    trick = Trick.GRAB

    def resolve(self, dice: Dice) -> Report:
        move = TrickyMove(self.trick, self.attack)
        outcome, rolls = move.resolve(dice, self.house)
        worked = outcome is not Outcome.FAILED
        held = "They are Distracted with anyone else, and must win on Gym to move."
        return lambda: [
            verdict(
                str(Tricked.of(move, outcome)), worked, held * (worked and move.trick is Trick.GRAB)
            ),
            *(roll_card(roll, self.house) for roll in rolls),
        ]


class QuickDamage(DamageForm):
    game = GAME
    amount = 4
    target = Stats(Kind.OBJECT, 1)

    def side(self) -> Controls:
        target, on_change = self.target, self.setter("target")
        kind = sheet.kind_choice(target, on_change)
        return [kit.section("The target"), kind, *sheet.defences(target, on_change)]

    def footer(self) -> Controls:
        house = house_of(self.app)
        taken = self.taken(self.target, house)
        title = kit.strong(f"Takes {taken.value}. {_fate(self.target, taken.value, house)}")
        return [kit.card(title, kit.small(str(taken)), tone=Tone.ACCENT, spacing=2)]
