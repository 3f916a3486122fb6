"""Taking a hit, healing, and getting rid of fatigue."""

from collections.abc import Callable
from functools import partial

import flet as ft

from app.services import characters
from app.ui import kit
from app.ui.bapa.character import parts
from app.ui.bapa.character.healer import healer_keys
from app.ui.bapa.character.session import Patient, Session, refuse_mid_test, staff_will_see
from app.ui.form import Field
from app.ui.screen import Controls, Panel
from app.ui.shared.keypad import Keypad
from app.ui.theme import Tone
from rules.bapa import facts, points, wounds
from rules.bapa.facts import SheetFact
from rules.bapa.sheet import DAMAGE_PER_WOUND, Attribute, Sheet
from rules.core.sheet import after
from rules.core.total import Total

_ON_CHIPS = 9
_SHORT = {attribute: parts.short(attribute) for attribute in Attribute}


async def revive(patient: Patient, then: Callable[[], None] | None = None) -> None:
    await patient.act(lambda sheet: wounds.revive(sheet, patient.house), then)


def open_health(session: Session) -> None:
    own = characters.owns(session.app.repo, session.character)
    healer = session if own else None
    session.app.open(HealthPanel(session, partial(refuse_mid_test, session), healer=healer))


class _PatientPanel(Panel):
    """`named` is for a fight, where the screen below shows several people."""

    game = "bapa"

    def __init__(self, patient: Patient, named: bool = False) -> None:
        super().__init__(patient.app)
        self.patient, self.named = patient, named

    @property
    def sheet(self) -> Sheet:
        return self.patient.sheet

    def subtitle(self) -> str:
        return self.sheet.name if self.named else ""


class HitPanel(_PatientPanel):
    topic = "damage"

    def __init__(self, patient: Patient, named: bool = False) -> None:
        super().__init__(patient, named)
        self.damage = 1
        self.points = Field(0)
        self.used = Field(Attribute.DEXTERITY)

    def title(self) -> str:
        return "Take a hit"

    @property
    def dealt(self) -> Total:
        return Total.of("Damage", self.damage)

    def hit(self, sheet: Sheet) -> list[SheetFact]:
        return wounds.take_hit(
            sheet, self.dealt, self.patient.house, self.points.value, self.used.value
        )

    def body(self) -> Controls:
        sheet = self.sheet
        changed = after(sheet, self.hit(sheet))
        taken = wounds.damage_taken(sheet, self.dealt, self.points.value)
        tone = Tone.DANGER if taken.value else Tone.GOOD
        meter = kit.column(parts.health_pips(changed, 12), kit.small(str(taken)), spacing=4)
        lost = kit.figure(-taken.value, tone, big=True)
        lines = [kit.row(lost, kit.grow(meter), spacing=12)]
        lines += parts.changes(sheet, changed) or [kit.text("No effect")]
        if changed.incapacitated:
            lines.insert(0, kit.strong(f"This leaves {sheet.name} incapacitated", Tone.DANGER))
        return [
            kit.card(*lines, tone=Tone.DANGER if changed.incapacitated else Tone.PLAIN, spacing=2)
        ]

    def footer(self) -> Controls:
        # The choices are anchored to the bottom, so they stay put as the preview above grows.
        sheet = self.sheet
        controls = []
        if most := wounds.most_points_against(sheet, self.dealt):
            options = {n: f"{n} CP" if n else "None" for n in range(most + 1)}
            label = "Spend points to reduce it"
            controls.append(kit.choice(label, options, self.points, 4))
        stopped = not wounds.damage_taken(sheet, self.dealt).value
        if stopped and after(sheet, self.hit(sheet)).fatigue.minor:
            label = "Armour stops it. Minor Fatigue on"
            controls.append(kit.choice(label, _SHORT, self.used, 4))
        chips = [
            kit.chip(str(n), partial(self.set_damage, n), n == self.damage, name=f"Damage {n}")
            for n in range(1, _ON_CHIPS + 1)
        ]
        large = self.damage > _ON_CHIPS
        keypad = partial(self.app.open, Keypad(self.app, "Damage", 1, 999, self.set_damage))
        label = str(self.damage) if large else "10+"
        chips.append(kit.chip(label, keypad, large, name="More damage", padding=2))
        damage = kit.column(kit.section("Damage, before armour"), kit.grid(chips, 5, 6), spacing=4)
        return [*controls, damage, kit.primary("Apply hit", self.apply, tone=Tone.DANGER)]

    def set_damage(self, damage: int) -> None:
        self.damage = damage
        self.points.set(min(self.points.value, wounds.most_points_against(self.sheet, self.dealt)))

    async def apply(self) -> None:
        await self.patient.act(self.hit, self.close)


class HealthPanel(_PatientPanel):
    topic = "healing"

    def __init__(
        self,
        patient: Patient,
        before_spending: Callable[[], None],
        named: bool = False,
        healer: Session | None = None,
    ) -> None:
        super().__init__(patient, named)
        self.before_spending = before_spending  # may refuse
        self.healer = healer  # the same character, if they can heal others from here
        self.left_on = Field(Attribute.INTELLIGENCE)

    def title(self) -> str:
        return "Wounds and fatigue"

    def body(self) -> Controls:
        sheet = self.sheet
        lost = sheet.max_hit_points - sheet.hit_points
        total = Total.of("Sum of the attributes", sheet.max_hit_points).plus("Damage taken", -lost)
        note = f"Every {DAMAGE_PER_WOUND} lost is −1 on all tests"
        note += f": −{sheet.wound_penalty} now." if sheet.wound_penalty else "."
        controls = [kit.card(kit.working(total, "Hit Points"), kit.small(note), spacing=2)]
        if sheet.incapacitated:
            up = partial(revive, self.patient, self.close)
            controls.append(kit.primary("Revive", up, ft.Icons.FAVORITE))
            controls += staff_will_see(self.patient, "if you revive yourself")
        elif lost:
            amounts = {n: f"Heal {n}" for n in range(1, min(lost, 4))} | {lost: "Heal all"}
            controls.append(kit.choice("", amounts, Field(0, self.heal), len(amounts)))
            controls += staff_will_see(self.patient, "if you heal yourself")
        return [*controls, self._fatigue(sheet)]

    def footer(self) -> Controls:
        return [healer_keys(self.healer)] if self.healer and not self.sheet.incapacitated else []

    def _fatigue(self, sheet: Sheet) -> ft.Control:
        cost = f"{self.patient.house.fatigue_cost} CP"
        lines = [kit.strong(str(sheet.fatigue))]
        if sheet.fatigue.major:
            label = "Bought down, it becomes a Minor Fatigue on"
            lines.append(kit.choice(label, _SHORT, self.left_on, 4))
            lines.append(
                kit.button(f"Buy down to Minor for {cost}", partial(self.buy, self.left_on.value))
            )
        else:
            lines += [
                kit.button(f"Buy off {attribute.label} for {cost}", partial(self.buy, attribute))
                for attribute in dict.fromkeys(sheet.fatigue.minor)
            ]
        others = [kit.link("Add fatigue", self.tire)]
        if sheet.fatigue:
            others.append(
                kit.link("Clear fatigue", partial(self.patient.act, lambda _: facts.Rested()))
            )
        return kit.card(*lines, kit.evenly(*others), spacing=6)

    async def heal(self, amount: int) -> None:
        await self.patient.act(lambda sheet: wounds.heal(sheet, amount))

    async def buy(self, attribute: Attribute) -> None:
        self.before_spending()
        await self.patient.act(
            lambda sheet: points.buy_down_fatigue(sheet, attribute, self.patient.house)
        )

    def tire(self) -> None:
        self.app.open(FatiguePanel(self.patient, self.named))


class FatiguePanel(_PatientPanel):
    topic = "fatigue"

    def title(self) -> str:
        return "Add fatigue"

    def body(self) -> Controls:
        return [
            kit.choice(
                "Minor: −1 on one attribute",
                parts.ATTRIBUTES,
                Field[Attribute | None](None, self.tire),
                2,
            ),
            kit.button("Major: −1 on all four", partial(self.tire, None), tone=Tone.DANGER),
        ]

    async def tire(self, minor: Attribute | None) -> None:
        await self.patient.act(
            lambda _: facts.Fatigued(minor, self.patient.house.fatigue_stacks), self.close
        )
