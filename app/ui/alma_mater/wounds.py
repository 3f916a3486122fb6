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
from app.ui.shared.rolling import Roller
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


class WoundRoller(Roller):
    game, topic = GAME.id, "wounds"

    def __init__(self, app: App, damage: int = 3, damage_type: DamageType = "A") -> None:
        super().__init__(app)
        self.damage, self.damage_type, self.earlier = damage, damage_type, 0
        self.constitution, self.coordination = _USUAL.health.constitution, _USUAL.coordination
        self.forget()

    def forget(self) -> None:
        self.shock: Shock | None = None

    def title(self) -> str:
        return "Stun and fall"

    def body(self) -> Controls:
        return [
            kit.stepper("Damage", Field(self.damage, self.changer("damage")), 0, MAX_DAMAGE),
            kit.choice("", DAMAGE_TYPES, Field(self.damage_type, self.changer("damage_type")), 2),
            sheet.constitution(self.constitution, self.changer("constitution")),
            sheet.attribute("Coordination", self.coordination, self.changer("coordination")),
            kit.stepper(
                "Earlier damage", Field(self.earlier, self.changer("earlier")), 0, MAX_DAMAGE
            ),
        ]

    def side(self) -> Controls:
        if not self._health.conscious:
            return []
        stun, fall = shock_odds(*self._hit, house_rules(self.app))
        return [chances({"Stunned": stun, "Falls": fall}), self._bands()]

    def _bands(self) -> ft.Control:
        rows = []
        for checks, band in groupby(range(1, self.constitution), self._checks):
            low, *rest = band
            span = f"{low} to {rest[-1]}" if rest else str(low)
            rows.append(kit.row(kit.grow(kit.text(_CHECKS[checks])), kit.strong(span, end=True)))
        out = kit.strong(f"{self.constitution} or more", end=True)
        rows.append(kit.row(kit.grow(kit.text("Unconscious")), out))
        title = kit.section(f"One hit on an unhurt Constitution of {self.constitution}")
        return kit.column(title, kit.card(*rows, spacing=4), spacing=4)

    def footer(self) -> Controls:
        health = self._health
        left = f"Constitution {number(health.left)} of {health.constitution}"
        if not health.conscious:
            state = kit.strong(f"{health.state}: {left}", Tone.DANGER)
            clock = care.outlook(health) if health.bleeding else []
            return [kit.card(state, *clock, tone=Tone.DANGER, spacing=4)]
        checks = self._checks(self.damage)
        if not checks:
            why = "Two thirds of Constitution or more" if self.damage else "No damage"
            return [outcome([kit.text(f"{why}: no check"), kit.text(left)], Tone.GOLD)]
        roll = self.roll_button("Roll the checks", self._check)
        if self.shock is None:
            return [
                outcome([kit.text(f"{_CHECKS[checks]} to roll"), kit.text(left)], Tone.ACCENT),
                roll,
            ]
        tone = Tone.DANGER if self.shock.stunned or self.shock.fell else Tone.GOOD
        return [outcome(with_dice(shock_lines(self.shock, "The target")), tone), roll]

    @property
    def _health(self) -> Health:
        return Health(self.constitution, self.earlier).hit(self.damage, self.damage_type)

    @property
    def _hit(self) -> tuple[int, int, int]:
        return self.damage, self.constitution, self.coordination

    def _checks(self, damage: int) -> int:
        return len(wound_checks(damage, self.constitution, house_rules(self.app)))

    def _check(self, dice: Dice) -> None:
        self.shock = roll_shock(*self._hit, dice, house_rules(self.app))


class Recovery(Screen):
    game, topic = GAME.id, "recovery"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.health = _USUAL.health
        self.treated, self.extra = False, 0

    def title(self) -> str:
        return "Recovery"

    def body(self) -> Controls:
        return [
            *sheet.health_form(self.health, self.setter("health")),
            kit.switch("First Aid worked", Field(self.treated, self.setter("treated"))),
            *([care.extra_a_day(self.extra, self.setter("extra"))] if self.treated else []),
        ]

    def footer(self) -> Controls:
        # The order of the hits is not known here, so the type B damage is taken to have come last.
        entered = self.health
        health = Health(entered.constitution, entered.type_a).hit(entered.type_b, "B")
        if self.treated and not health.dead:
            health = health.first_aid(self.extra)
        tone = Tone.ACCENT if health.conscious else Tone.DANGER
        return [kit.card(*sheet.meter(health), *care.outlook(health), tone=tone, spacing=4)]
