"""Alma Mater's rolls, with no fight to set up."""

from fractions import Fraction
from functools import partial
from string import ascii_uppercase

from app.ui import kit
from app.ui.alma_mater.forms import armed, arsenal, attack_form, defence_form
from app.ui.alma_mater.parts import (
    die_row,
    house_rules,
    location_picker,
    needs,
    opening_form,
    outcome,
)
from app.ui.alma_mater.sheet import attribute, strength
from app.ui.alma_mater.weapons import WeaponForm, weapon_item
from app.ui.alma_mater.wounds import WoundRoller
from app.ui.app import App
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from app.ui.shared.chances import chances
from app.ui.shared.rolling import Roller, dice_toggle
from app.ui.shared.tabs import switcher
from app.ui.theme import Tone
from rules.alma_mater import (
    GAME,
    Attack,
    Range,
    Weapon,
    coordination_roll,
    locations,
    roll_damage,
    success_chance,
    to_hit,
)
from rules.alma_mater.defences import to_defend
from rules.alma_mater.options import DEFENCES, Defence, Guard, Manoeuvre
from rules.alma_mater.rolls import Check, Opening, first_striker, modified_courage
from rules.alma_mater.state import Stats
from rules.alma_mater.tables import Location
from rules.core.dice import Dice
from rules.core.odds import outcomes
from rules.core.total import Total

MOST_COMPARED = 8
_USUAL = Stats()
_Blow = tuple[Check, Total | None]  # the roll to hit, and its damage once the location is known


class AttackRoller(Screen):
    game, topic = GAME.id, "attacks"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.roller = Roller[_Blow](app)
        self.attack = self.roller.input(Attack())
        self.coordination, self.strength = (
            self.roller.input(_USUAL.coordination),
            self.roller.input(0),
        )
        # Of the target's Block or Dodge, if they have one up.
        self.split: Field[bool | None] = self.roller.input(None)

    def title(self) -> str:
        return "Attack"

    def actions(self) -> Controls:
        return [dice_toggle(self.app)]

    def body(self) -> Controls:
        attack = self.attack.value

        def arm(weapon: Weapon) -> None:
            self.attack.set(armed(attack, weapon))

        edit = partial(self.app.open, WeaponForm(self.app, attack.weapon, arm))
        guards = {None: "None", False: "−3", True: "−1"}
        return [
            attribute("Coordination", self.coordination),
            arsenal(self.app, (), arm, attack.weapon),
            *([] if attack.weapon.unarmed else [weapon_item(attack.weapon, edit)]),
            *attack_form(self.attack, {}),
            kit.choice(f"Target’s {self._guard}", guards, self.split, 3),
            strength(self.strength),
        ]

    def side(self) -> Controls:
        hit = success_chance(self._needed)
        spot = locations(house_rules(self.app)).get(self.attack.value.aim, Location("", 0))
        rolls = outcomes(
            lambda d: roll_damage(self.attack.value.weapon, self.strength.value, spot, d).value
        )
        odds: dict[str, Fraction] = {"Misses": 1 - hit}
        odds |= {f"Hits for {damage}": hit * rolls[damage] for damage in sorted(rolls)}
        return [chances(odds, "Exact odds" if spot.name else "Exact odds, before the location")]

    def footer(self) -> Controls:
        roll = self.roller.button("Roll to hit", self._strike)
        if self.roller.result is None:
            return [needs(self.app, self._needed), roll]
        check, damage = self.roller.result
        lines = [die_row([check.face], "Hit" if check.success else "Miss", check)]
        if not check.success:
            return [outcome(lines, Tone.DANGER), roll]
        if damage is None:
            picker = location_picker(self.app, house_rules(self.app), partial(self._hurt, check))
            return [outcome(lines, Tone.GOOD), kit.strong("Where?", centred=True), picker]
        kind = self.attack.value.weapon.damage_type
        lines.append(
            die_row([damage.parts[0].amount], f"{damage.value} type {kind} damage", damage)
        )
        wound = partial(self.app.open, WoundRoller(self.app, damage.value, kind))
        return [outcome(lines, Tone.GOOD), kit.evenly(kit.button("Stun and fall", wound), roll)]

    @property
    def _guard(self) -> Manoeuvre:
        return Manoeuvre.BLOCK if self.attack.value.range is Range.CLOSE else Manoeuvre.DODGE

    @property
    def _needed(self) -> Total:
        if self.split.value is None:
            return to_hit(self.coordination.value, self.attack.value)
        guard = Guard.raised_by(Defence(self._guard, split=self.split.value))
        return to_hit(self.coordination.value, self.attack.value, [guard])

    def _strike(self, dice: Dice) -> _Blow:
        check, damage = coordination_roll(self._needed, dice, "To hit"), None
        if check.success and self.attack.value.aim:
            spot = locations(house_rules(self.app))[self.attack.value.aim]
            damage = roll_damage(self.attack.value.weapon, self.strength.value, spot, dice)
        return check, damage

    async def _hurt(self, check: Check, spot: Location) -> None:
        weapon, strength = self.attack.value.weapon, self.strength.value
        await self.roller.roll(lambda dice: (check, roll_damage(weapon, strength, spot, dice)))


class DefenceRoller(Screen):
    game, topic = GAME.id, "defences"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.roller = Roller[Check](app)
        self.defence, self.coordination = (
            self.roller.input(Defence(Manoeuvre.BLOCK)),
            self.roller.input(_USUAL.coordination),
        )

    def title(self) -> str:
        return "Defence"

    def actions(self) -> Controls:
        return [dice_toggle(self.app)]

    def body(self) -> Controls:
        defence = self.defence
        kinds = {kind: kind.value for kind in (*DEFENCES, Manoeuvre.BREAK_FREE)}
        kind = switcher(defence.value.kind, defence.value, Defence, lambda _, d: defence.set(d))
        return [
            attribute("Coordination", self.coordination),
            kit.choice("", kinds, kind, 3),
            *defence_form(defence, {}),
        ]

    def footer(self) -> Controls:
        roll = self.roller.button("Roll d10", self._defend)
        if (check := self.roller.result) is None:
            return [needs(self.app, self._needed), roll]
        kind = self.defence.value.kind
        die = die_row([check.face], f"{kind} {'succeeds' if check.success else 'fails'}", check)
        if not check.success:
            return [outcome([die], Tone.DANGER), roll]
        return [outcome([die, kit.text(_effect(self.defence.value))], Tone.GOOD), roll]

    @property
    def _needed(self) -> Total:
        return to_defend(self.coordination.value, self.defence.value, house_rules(self.app))

    def _defend(self, dice: Dice) -> Check:
        return coordination_roll(self._needed, dice, self.defence.value.kind.value)


def _effect(defence: Defence) -> str:
    guard = "−1 to two {} attacks this turn." if defence.split else "−3 to one {} attack this turn."
    return {
        Manoeuvre.BLOCK: guard.format("close"),
        Manoeuvre.DODGE: guard.format("ranged"),
        Manoeuvre.GRAB: f"You have them: {defence.hold.lower()}.",
        Manoeuvre.RETREAT: "No close attacks until someone Advances.",
        Manoeuvre.ADVANCE: "You are back in reach, unless they Retreat now.",
        Manoeuvre.BREAK_FREE: "The hold is broken.",
    }[defence.kind]


class CourageContest(Screen):
    game, topic = GAME.id, "first-strike"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.count = Field(2)
        self.courage = {name: Field(_USUAL.courage) for name in ascii_uppercase}
        self.openings = {name: Field(Opening()) for name in ascii_uppercase}

    def title(self) -> str:
        return "First strike"

    def body(self) -> Controls:
        cards = (
            kit.card(
                attribute(f"{n}’s Courage", self.courage[n]),
                *opening_form(n, self.openings[n]),
            )
            for n in ascii_uppercase[: self.count.value]
        )
        return [
            *cards,
            kit.stepper("Fighters", self.count, 2, MOST_COMPARED),
        ]

    def footer(self) -> Controls:
        names = ascii_uppercase[: self.count.value]
        totals = {n: modified_courage(self.courage[n].value, self.openings[n].value) for n in names}
        striker = first_striker({name: total.value for name, total in totals.items()})
        headline = f"{striker} strikes first" if striker else "Tied: no first strike"
        working = (kit.small(f"{name}: {total}") for name, total in totals.items())
        return [kit.card(kit.heading(headline), *working, tone=Tone.ACCENT, spacing=0)]
