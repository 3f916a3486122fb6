"""Rest and treatment, as a quick resolver and in a fight."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import flet as ft

from app.ui import kit
from app.ui.app import App
from app.ui.bakuhatsu.actor import Actor
from app.ui.bakuhatsu.checks import check_card
from app.ui.bakuhatsu.editors import GAME, house_of, pool_row, toggled
from app.ui.bakuhatsu.marks import confused_odds, odds_bars, odds_line, verdict
from app.ui.bakuhatsu.quick import Report, roll_footer
from app.ui.bakuhatsu.status import status
from app.ui.form import Field
from app.ui.screen import Controls, Panel, Screen
from app.ui.shared.rolling import dice_toggle
from rules.bakuhatsu import actions, harm, healing, turns
from rules.bakuhatsu.afflictions import afflictions_of
from rules.bakuhatsu.checks import pass_chance
from rules.bakuhatsu.healing import Care
from rules.bakuhatsu.house import House
from rules.bakuhatsu.pools import SIDES, Pool
from rules.bakuhatsu.state import Fight, Fighter, Move
from rules.bakuhatsu.terms import Affliction, Subject
from rules.core.dice import Dice
from rules.core.total import count

_EFFECTS = {
    None: "A Hit Point for each hour of rest, and for every eight up and about.",
    Care.FIRST_AID: "Basic. A Hit Point and an Affliction, and one of either for each extra Mark.",
    Care.NURSING: "Basic. Rest counts double, and the patient gets no worse.",
    Care.SURGERY: "Difficult. A d6 for every Mark, and one Affliction.",
    Care.NEUROSURGERY: "Ridiculous. Mends everything, even what was permanent.",
}


class CareForm:
    def __init__(self, cures: tuple[Affliction, ...] = ()) -> None:
        self.care = Field[Care | None](Care.FIRST_AID)  # none: plain rest
        self.health, self.cures = Field(Pool(Subject.HEALTH)), Field(cures)
        self.resting, self.active = Field(1), Field(0)

    @property
    def hours(self) -> tuple[int, int]:
        return self.resting.value, self.active.value

    def chances(self, house: House) -> dict[str, Fraction]:
        care = self.care.value
        return {"Passes": pass_chance(self.health.value, care.difficulty, house)} if care else {}

    def controls(self, afflictions: Sequence[Affliction]) -> Controls:
        options: dict[Care | None, str] = {None: "Rest", **{care: care.value for care in Care}}
        controls = [
            kit.choice("", options, self.care),
            kit.small(_EFFECTS[self.care.value]),
        ]
        if self.care.value:
            controls.append(pool_row("Healer's Health", self.health))
        if self.care.value is Care.NEUROSURGERY:
            return controls
        if self.care.value not in (None, Care.NURSING):
            return [*controls, *_cure_choice(self.cures, afflictions)]
        return [
            *controls,
            kit.stepper("Hours of rest", self.resting, 0, 999),
            kit.stepper("Hours active", self.active, 0, 999, step=8),
        ]


def _cure_choice(
    cures: Field[tuple[Affliction, ...]], afflictions: Sequence[Affliction]
) -> Controls:
    def chip(each: Affliction) -> ft.Control:
        chosen = each in cures.value
        label = f"{cures.value.index(each) + 1}. {each}" if chosen else each
        return kit.chip(label, cures.to(toggled(cures.value, each)), chosen)

    title = kit.section("Afflictions to remove, most urgent first")
    return [title, kit.wrap(*map(chip, afflictions))] if afflictions else []


class QuickHealing(Screen):
    game, topic = GAME, "healing"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.house = house_of(app)
        self.form, self.missing = CareForm(), Field(10)

    def title(self) -> str:
        return "Healing"

    def actions(self) -> Controls:
        return [dice_toggle(self.app)]

    def body(self) -> Controls:
        missing = kit.stepper("Hit Points lost", self.missing, 0, 999)
        return [*self.form.controls(list(Affliction)), missing]

    def footer(self) -> Controls:
        return roll_footer(self.app, self.title(), self.chances, self.resolve, "Heal")

    def chances(self) -> Mapping[str, Fraction]:
        return self.form.chances(self.house)

    def resolve(self, dice: Dice) -> Report:
        form, house, missing = self.form, self.house, self.missing.value
        if (care := form.care.value) is None:
            recovery = healing.rest(*form.hours, missing)
        else:
            cures = () if care is Care.NEUROSURGERY else form.cures.value
            recovery = healing.treat(
                care, form.health.value, missing, dice, house, afflictions=cures, hours=form.hours
            )
        check = recovery.check
        return lambda: [
            verdict(recovery.summary, check is None or check.passed),
            *([check_card(check, house)] if check else []),
            kit.card(kit.working(recovery.restored, "Hit Points")),
        ]


class Waking(Screen):
    game, topic = GAME, "healing"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.attended = Field(True)

    def title(self) -> str:
        return "Knocked out"

    def actions(self) -> Controls:
        return [dice_toggle(self.app)]

    def body(self) -> Controls:
        options = {True: "Attended", False: "Left alone"}
        unit = healing.waking_unit(self.attended.value)
        awake = {count(n, unit): Fraction(n, SIDES) for n in range(1, SIDES + 1)}
        return [
            kit.choice("", options, self.attended, 2),
            kit.text(f"They wake with 1 Hit Point within d6 {unit}s."),
            odds_bars("Awake within", awake),
        ]

    def footer(self) -> Controls:
        return roll_footer(self.app, self.title(), lambda: {}, self.resolve)

    def resolve(self, dice: Dice) -> Report:
        time, unit = healing.time_to_wake(self.attended.value, dice)
        title = f"Awake within {count(time, unit)}"
        return lambda: [verdict(title, True, "With 1 Hit Point."), kit.dice([time])]


class Treatment(Panel):
    """Outside the turns, by whoever is to hand."""

    topic = "healing"

    def __init__(self, patient: Actor) -> None:
        super().__init__(patient.app)
        self.patient, self.form = patient, CareForm(tuple(afflictions_of(patient.fighter)))

    def title(self) -> str:
        return f"Heal {self.patient.fighter.name}"

    def body(self) -> Controls:
        patient = self.patient.fighter
        controls = self.form.controls(afflictions_of(patient))
        if patient.stats.is_down(self.patient.fight.table.house) and not patient.gone:
            controls.append(kit.small("Waking them first brings them to 1 Hit Point."))
        return [*status(self.patient.session, patient), *controls]

    def footer(self) -> Controls:
        heal = kit.primary("Heal", self.patient.playing(self.rule))
        chances = self.form.chances(self.patient.fight.table.house)
        return [odds_line(chances), heal] if chances else [heal]

    def rule(self, fight: Fight, dice: Dice) -> Move:
        form, id = self.form, self.patient.id
        if (care := form.care.value) is None:
            return harm.rest(fight, id, *form.hours)
        return actions.give_care(
            fight, id, care, form.health.value, dice, afflictions=form.cures.value, hours=form.hours
        )


class FirstAid(Panel):
    """By a fighter, as their Major Action."""

    topic = "healing"

    def __init__(self, medic: Actor, patient: Fighter) -> None:
        super().__init__(medic.app)
        self.medic, self.patient = medic, patient
        self.cures = Field(tuple(afflictions_of(patient)))
        steadied = turns.as_if_confusion_passed(medic.fight, medic.id)
        self.pool = actions.own_pool(steadied, medic.id, Subject.HEALTH, None, patient.id)

    def title(self) -> str:
        return f"Heal {self.patient.name}"

    def body(self) -> Controls:
        return [
            kit.text(_EFFECTS[Care.FIRST_AID]),
            kit.small(f"Dice: {self.pool.size(self.medic.fight.table.house)}"),
            *_cure_choice(self.cures, afflictions_of(self.patient)),
        ]

    def footer(self) -> Controls:
        medic, fight = self.medic, self.medic.fight
        passes = pass_chance(self.pool, Care.FIRST_AID.difficulty, fight.table.house)
        odds = odds_line(confused_odds(fight, medic.id, {"Passes": passes}))
        return [odds, kit.primary("Heal", medic.playing(self.rule))]

    def rule(self, fight: Fight, dice: Dice) -> Move:
        return actions.first_aid(fight, self.medic.id, self.patient.id, self.cures.value, dice)
