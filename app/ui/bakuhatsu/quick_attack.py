"""Quick resolvers for one attack, one Tricky Move, and damage with no roll."""

from functools import partial

from app.ui import kit
from app.ui.app import App
from app.ui.bakuhatsu import sheet
from app.ui.bakuhatsu.attack_form import AttackForm
from app.ui.bakuhatsu.checks import check_card
from app.ui.bakuhatsu.crowds import people_stepper
from app.ui.bakuhatsu.editors import GAME, editing, house_of, more, toggled
from app.ui.bakuhatsu.marks import roll_card, verdict
from app.ui.bakuhatsu.quick import Report, roll_footer
from app.ui.bakuhatsu.weapons import POWER, DamageForm, power_form
from app.ui.form import Field, replace
from app.ui.screen import Controls, Screen
from app.ui.shared.rolling import dice_toggle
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


class QuickAttack(Screen):
    game = GAME

    def __init__(self, app: App, trick: Trick | None = None) -> None:
        super().__init__(app)
        self.house, self.topic = house_of(app), "tricks" if trick else "attacks"
        self.attacker = Field(Stats(clubs=tables().clubs))
        self.target = Field(Stats(hit_points=self.house.hit_points))
        weapon = BARE_HANDS if trick else self.attacker.value.in_hand
        self.form = AttackForm(
            app, Declaration(ATTACKER, weapon, (TARGET,)), trick, self.fight_with
        )
        self.weapon = self.form.declared.part(lambda d: d.weapon)
        self.hindrances = Field[tuple[Affliction, ...]](())
        self.prone, self.defence = Field(False), Field(0)

    def title(self) -> str:
        return self.form.title

    def actions(self) -> Controls:
        return [dice_toggle(self.app)]

    def fight_with(self, focus: Focus | None) -> Fight:
        attacker = Fighter(ATTACKER, ATTACKER, self.attacker.value)
        for hindrance in self.hindrances.value:
            attacker = attacker.with_condition(hindrance)
        target = Fighter(TARGET, TARGET, self.target.value)
        fight = Fight("", Table(self.house)).with_fighters(
            attacker,
            target.with_condition(Affliction.PRONE) if self.prone.value else target,
            Fighter("Defender", "Defender", Stats()),
        )
        defence = Defence(TARGET) if self.defence.value else None
        focused = Focus.DEFENDING if self.defence.value > 1 else None
        fight = with_entries(fight, "Defender", defences=defence, focus=focused)
        return with_entries(fight, ATTACKER, focus=focus)

    def body(self) -> Controls:
        weapon, attacker = self.weapon.value, self.attacker.value
        table = tables().weapons
        controls = self.form.means(
            (*table, POWER, trample(attacker.people or SMALLEST_GROUP)), self.arm
        )
        if attacker.kind is Kind.MOB:
            controls.append(people_stepper("People in the mob", Field(attacker.people, self.rally)))
        else:
            if weapon not in (*table, BARE_HANDS):
                edit = editing("Power", self.weapon, power_form)
                controls.append(kit.link("Change the Power", edit))
            subjects = dict.fromkeys((weapon.subject, *[weapon.damage_subject] * weapon.muscle))
            controls += [sheet.grade_row(each, self.attacker) for each in subjects]
        chips = [
            kit.chip(
                each,
                self.hindrances.to(toggled(self.hindrances.value, each)),
                each in self.hindrances.value,
                name=f"Attacker {each}",
                padding=4,
            )
            for each in _HINDRANCES
        ]
        extras = f"{attacker.size} size, Strength {attacker.strength}"
        return [
            *controls,
            *self.form.forecast(),
            *self.form.focus_choice(),
            kit.section("The attacker"),
            kit.grid(chips, 3, 6),
            more("Size and abilities", extras, self.attacker, _attacker_form),
        ]

    def side(self) -> Controls:
        target = self.target
        controls = [kit.section("The target"), sheet.kind_choice(target)]
        if not self.form.trick:
            controls += sheet.defences(target)
        controls += [sheet.size_item(target), *self.form.target_terms()]
        if target.value.kind is Kind.CHARACTER:
            controls.append(kit.switch("Target is Prone", self.prone))
        if self.form.trick and len(TrickyMove(self.form.trick, self.form.attack).pools) > 1:
            controls.append(sheet.grade_row(Subject.GYM, target, TARGET))
        if not self.form.trick and self.form.attack.footing(self.form.attack.targets[0]):
            controls.append(sheet.grade_row(Subject.HEALTH, target, TARGET))
        defences = {0: "No", 1: "Yes", 2: "With Focus"}
        defended = kit.choice("Defended", defences, self.defence, 3)
        return [*controls, defended, *self.form.circumstances(), *self.form.damage_bars()]

    def footer(self) -> Controls:
        return self.form.refused() or roll_footer(
            self.app, self.title(), self.form.chances, self.resolve
        )

    def arm(self, weapon: Weapon) -> None:
        self.form.arm(weapon)
        if weapon.name == _TRAMPLE:
            self.rally(self.attacker.value.people or 30)
        else:
            self.attacker.part(lambda s: s.kind).set(Kind.CHARACTER)

    def rally(self, people: int) -> None:
        self.attacker.set(replace(self.attacker.value, kind=Kind.MOB, people=people))
        self.weapon.set(self.attacker.value.in_hand)

    def resolve(self, dice: Dice) -> Report:
        if self.form.trick:
            return self.resolve_trick(TrickyMove(self.form.trick, self.form.attack), dice)
        return partial(self.report, resolve_attack(self.form.attack, dice, self.house))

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

    def resolve_trick(self, move: TrickyMove, dice: Dice) -> Report:
        outcome, rolls = move.resolve(dice, self.house)
        worked = outcome is not Outcome.FAILED
        held = "They are Distracted with anyone else, and must win on Gym to move."
        return lambda: [
            verdict(
                str(Tricked.of(move, outcome)), worked, held * (worked and move.trick is Trick.GRAB)
            ),
            *(roll_card(roll, self.house) for roll in rolls),
        ]


def _attacker_form(stats: Field[Stats]) -> Controls:
    return [sheet.size_item(stats), *sheet.might(stats)]


class QuickDamage(Screen):
    game, topic = GAME, "damage"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.form, self.target = DamageForm(4), Field(Stats(Kind.OBJECT, 1))

    def title(self) -> str:
        return "Damage"

    def body(self) -> Controls:
        return self.form.controls()

    def side(self) -> Controls:
        target = self.target
        kind = sheet.kind_choice(target)
        return [kit.section("The target"), kind, *sheet.defences(target)]

    def footer(self) -> Controls:
        house = house_of(self.app)
        taken = self.form.taken(self.target.value, house)
        title = kit.strong(f"Takes {taken.value}. {_fate(self.target.value, taken.value, house)}")
        return [kit.card(title, kit.small(str(taken)), tone=Tone.ACCENT, spacing=2)]
