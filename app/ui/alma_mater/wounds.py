"""The quick resolvers for what a hit does, and for how it bleeds and heals."""

from itertools import groupby

import flet as ft

from app.ui import kit
from app.ui.alma_mater import care, sheet
from app.ui.alma_mater.parts import DAMAGE_TYPES, house_rules, outcome, with_dice
from app.ui.app import App
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from app.ui.shared.chances import chances
from app.ui.shared.rolling import Roller, dice_toggle
from app.ui.theme import Tone
from rules.alma_mater import GAME, Health, roll_shock, wound_checks
from rules.alma_mater.health import MAX_DAMAGE
from rules.alma_mater.log import shock_lines
from rules.alma_mater.state import Stats
from rules.alma_mater.tables import DamageType
from rules.alma_mater.wounds import Shock, shock_odds
from rules.core.dice import Dice
from rules.core.total import number

_USUAL = Stats()
_CHECKS = ("No check", "Stun check", "Stun and fall checks")  # by how many there are


class WoundRoller(Screen):
    game, topic = GAME.id, "wounds"

    def __init__(self, app: App, damage: int = 3, damage_type: DamageType = "A") -> None:
        super().__init__(app)
        self.roller = Roller[Shock](app)
        self.damage, self.earlier = self.roller.input(damage), self.roller.input(0)
        self.damage_type: Field[DamageType] = self.roller.input(damage_type)
        self.constitution = self.roller.input(_USUAL.health.constitution)
        self.coordination = self.roller.input(_USUAL.coordination)

    def title(self) -> str:
        return "Stun and fall"

    def actions(self) -> Controls:
        return [dice_toggle(self.app)]

    def body(self) -> Controls:
        return [
            kit.stepper("Damage", self.damage, 0, MAX_DAMAGE),
            kit.choice("", DAMAGE_TYPES, self.damage_type, 2),
            sheet.constitution(self.constitution),
            sheet.attribute("Coordination", self.coordination),
            kit.stepper("Earlier damage", self.earlier, 0, MAX_DAMAGE),
        ]

    def side(self) -> Controls:
        if not self._health.conscious:
            return []
        stun, fall = shock_odds(*self._hit, house_rules(self.app))
        return [chances({"Stunned": stun, "Falls": fall}), self._bands()]

    def _bands(self) -> ft.Control:
        rows = []
        for checks, band in groupby(range(1, self.constitution.value), self._checks):
            low, *rest = band
            span = f"{low} to {rest[-1]}" if rest else str(low)
            rows.append(kit.row(kit.grow(kit.text(_CHECKS[checks])), kit.strong(span, end=True)))
        out = kit.strong(f"{self.constitution.value} or more", end=True)
        rows.append(kit.row(kit.grow(kit.text("Unconscious")), out))
        title = kit.section(f"One hit on an unhurt Constitution of {self.constitution.value}")
        return kit.column(title, kit.card(*rows, spacing=4), spacing=4)

    def footer(self) -> Controls:
        health = self._health
        left = f"Constitution {number(health.left)} of {health.constitution}"
        if not health.conscious:
            state = kit.strong(f"{health.state}: {left}", Tone.DANGER)
            clock = care.outlook(health) if health.bleeding else []
            return [kit.card(state, *clock, tone=Tone.DANGER, spacing=4)]
        checks = self._checks(self.damage.value)
        if not checks:
            why = "Two thirds of Constitution or more" if self.damage.value else "No damage"
            return [outcome([kit.text(f"{why}: no check"), kit.text(left)], Tone.GOLD)]
        roll = self.roller.button("Roll the checks", self._check)
        if (shock := self.roller.result) is None:
            return [
                outcome([kit.text(f"{_CHECKS[checks]} to roll"), kit.text(left)], Tone.ACCENT),
                roll,
            ]
        tone = Tone.DANGER if shock.stunned or shock.fell else Tone.GOOD
        return [outcome(with_dice(shock_lines(shock, "The target")), tone), roll]

    @property
    def _health(self) -> Health:
        return Health(self.constitution.value, self.earlier.value).hit(
            self.damage.value, self.damage_type.value
        )

    @property
    def _hit(self) -> tuple[int, int, int]:
        return self.damage.value, self.constitution.value, self.coordination.value

    def _checks(self, damage: int) -> int:
        return len(wound_checks(damage, self.constitution.value, house_rules(self.app)))

    def _check(self, dice: Dice) -> Shock:
        return roll_shock(*self._hit, dice, house_rules(self.app))


class Recovery(Screen):
    game, topic = GAME.id, "recovery"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.health = Field(_USUAL.health)
        self.treated, self.extra = Field(False), Field(0)

    def title(self) -> str:
        return "Recovery"

    def body(self) -> Controls:
        return [
            *sheet.health_form(self.health),
            kit.switch("First Aid worked", self.treated),
            *([care.extra_a_day(self.extra)] if self.treated.value else []),
        ]

    def footer(self) -> Controls:
        # The order of the hits is not known here, so the type B damage is taken to have come last.
        entered = self.health.value
        health = Health(entered.constitution, entered.type_a).hit(entered.type_b, "B")
        if self.treated.value and not health.dead:
            health = health.first_aid(self.extra.value)
        tone = Tone.ACCENT if health.conscious else Tone.DANGER
        return [kit.card(*sheet.meter(health), *care.outlook(health), tone=tone, spacing=4)]
