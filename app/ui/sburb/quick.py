"""SBURBVIVOR's three rolls, with no fight to set up."""

from collections.abc import Callable
from fractions import Fraction
from math import factorial
from string import ascii_uppercase

import flet as ft

from app.ui import kit
from app.ui.app import App
from app.ui.form import Field
from app.ui.sburb.parts import house_rules, mode_choice, rolled
from app.ui.screen import Controls, Screen
from app.ui.shared.chances import chances
from app.ui.shared.rolling import Roller, dice_toggle
from app.ui.theme import Tone
from rules.core.dice import Dice
from rules.core.odds import outcomes
from rules.sburb import GAME, Attack, Escape, Mode, Pick, roll_attack, roll_escape, roll_order
from rules.sburb.rolls import escape_chance

MOST_IN_ORDER = 20


class AttackRoller(Screen):
    game, topic = GAME.id, "attack"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.roller = Roller[Attack](app)
        self.mode, self.bonus = self.roller.input(Mode.NON_LETHAL), Field(False)

    def title(self) -> str:
        return "Attack"

    def actions(self) -> Controls:
        return [dice_toggle(self.app)]

    def body(self) -> Controls:
        bonus = kit.switch("+1: my opponent rolled a natural 1", self.bonus)
        return [self._result(), mode_choice(self.mode), bonus]

    def side(self) -> Controls:
        rolls = outcomes(self._rule())

        def share(happens: Callable[[Attack], bool]) -> Fraction:
            return sum((odds for roll, odds in rolls.items() if happens(roll)), Fraction(0))

        odds = {"Does damage": share(lambda roll: roll.damage > 0)}
        for roll in sorted(rolls, key=lambda roll: roll.face):
            if roll.mark:
                leaves = f"Leaves a {roll.mark.lower()}"
                odds[leaves] = odds.get(leaves, Fraction(0)) + rolls[roll]
        odds["Natural 20"] = share(lambda roll: roll.critical)
        odds["Natural 1"] = share(lambda roll: roll.fumble)
        return [chances(odds)]

    def footer(self) -> Controls:
        return [self.roller.button("Roll d20", self.resolve)]

    def _result(self) -> ft.Control:
        roll = self.roller.result
        if roll is None:
            return rolled(None, "Name your target", "The d20 is the damage.")
        if roll.fumble:
            gift = "No damage. Your opponent has +1 on their next roll."
            return rolled(roll.face, "Natural 1", gift, tone=Tone.DANGER)
        if roll.critical:
            lethal = self.mode.value is Mode.MURDER
            ending = "A Killing Blow: kill or spare." if lethal else "A technical knock-out."
            return rolled(roll.face, "Natural 20", ending, tone=Tone.GOOD)
        mark = f"Leaves a {roll.mark.lower()}" if roll.mark else "Leaves no mark"
        return rolled(roll.face, f"{roll.damage} damage", str(roll.total), mark)

    def _rule(self) -> Callable[[Dice], Attack]:
        house = house_rules(self.app)
        return lambda dice: roll_attack(dice, self.mode.value, self.bonus.value, house)

    def resolve(self, dice: Dice) -> Attack:
        attack = self._rule()(dice)
        self.bonus.set(False)
        return attack


class EscapeRoller(Screen):
    game, topic = GAME.id, "escape"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.roller = Roller[Escape](app)

    def title(self) -> str:
        return "Escape"

    def actions(self) -> Controls:
        return [dice_toggle(self.app)]

    def body(self) -> Controls:
        if (escape := self.roller.result) is None:
            return [rolled(None, "Run for it", "For an unwilling target, or anyone who flees.")]
        headline, detail, tone = _ESCAPES[escape]
        return [rolled(escape.value, headline, detail, tone=tone)]

    def side(self) -> Controls:
        each = outcomes(roll_escape)
        odds = {f"{roll.value}: {_ESCAPES[roll][0]}": each[roll] for roll in Escape}
        return [chances({"Gets away": escape_chance(), **odds})]

    def footer(self) -> Controls:
        return [self.roller.button("Roll d3", roll_escape)]


_ESCAPES = {
    Escape.WOUNDED: ("Away, wounded", "The wound is mild, and costs no Hit Points.", Tone.GOLD),
    Escape.UNHURT: ("Away, unhurt", "You are out of the fight.", Tone.GOOD),
    Escape.CORNERED: (
        "Cornered",
        "An unwilling target fights or accepts death. Fleeing, you lose the turn.",
        Tone.DANGER,
    ),
}


class OrderRoller(Screen):
    game, topic = GAME.id, "order"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.roller = Roller[list[Pick]](app)
        self.count = self.roller.input(2)

    def title(self) -> str:
        return "Roll order"

    def actions(self) -> Controls:
        return [dice_toggle(self.app)]

    def body(self) -> Controls:
        hint = f"Call them A to {ascii_uppercase[self.count.value - 1]}"
        controls = [kit.stepper("Fighters", self.count, 2, MOST_IN_ORDER, hint=hint)]
        if picks := self.roller.result:
            names = [ascii_uppercase[pick.index] for pick in picks]
            steps = (
                kit.small(f"d{pick.sides} shows {pick.face}: {name}", centred=True)
                for pick, name in zip(picks[:-1], names, strict=False)
            )
            order = kit.figure(", ".join(names), Tone.ACCENT, big=True)
            controls.append(kit.card(order, *steps, tone=Tone.ACCENT, spacing=2))
        return controls

    def side(self) -> Controls:
        first, order = Fraction(1, self.count.value), Fraction(1, factorial(self.count.value))
        return [chances({"Each fighter goes first": first, "Any one order": order})]

    def footer(self) -> Controls:
        return [self.roller.button("Roll the order", self.resolve)]

    def resolve(self, dice: Dice) -> list[Pick]:
        return roll_order(ascii_uppercase[: self.count.value], dice)
