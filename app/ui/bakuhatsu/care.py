"""Rest and treatment, as a quick resolver and in a fight."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from app.ui import kit
from app.ui.bakuhatsu.checks import check_card
from app.ui.bakuhatsu.editors import pool_row, toggled
from app.ui.bakuhatsu.marks import confused_odds, odds_bars, odds_line, verdict
from app.ui.bakuhatsu.quick import Quick, Report
from app.ui.form import Field
from app.ui.screen import Controls, Panel, Screen
from rules.bakuhatsu import actions, harm, healing, turns
from rules.bakuhatsu.afflictions import afflictions_of
from rules.bakuhatsu.checks import pass_chance
from rules.bakuhatsu.healing import Care
from rules.bakuhatsu.pools import SIDES, Pool
from rules.bakuhatsu.state import Fight, Move
from rules.bakuhatsu.terms import Affliction, Subject
from rules.core.dice import Dice
from rules.core.total import count

if TYPE_CHECKING:
    from app.ui.bakuhatsu.fight import BakuhatsuFight

_EFFECTS = {
    None: "A Hit Point for each hour of rest, and for every eight up and about.",
    Care.FIRST_AID: "Basic. A Hit Point and an Affliction, and one of either for each extra Mark.",
    Care.NURSING: "Basic. Rest counts double, and the patient gets no worse.",
    Care.SURGERY: "Difficult. A d6 for every Mark, and one Affliction.",
    Care.NEUROSURGERY: "Ridiculous. Mends everything, even what was permanent.",
}


class CareForm(Screen):
    topic: str | None = "healing"
    care: Care | None = Care.FIRST_AID  # none: plain rest
    health = Pool(Subject.HEALTH)
    resting = 1
    active = 0
    cures: tuple[Affliction, ...] = ()

    def care_form(self, afflictions: Sequence[Affliction]) -> Controls:
        options: dict[Care | None, str] = {None: "Rest", **{care: care.value for care in Care}}
        controls = [
            kit.choice("", options, Field(self.care, self.setter("care"))),
            kit.small(_EFFECTS[self.care]),
        ]
        if self.care:
            controls.append(pool_row("Healer's Health", self.health, self.setter("health")))
        if self.care is Care.NEUROSURGERY:
            return controls
        if self.care not in (None, Care.NURSING):
            return [*controls, *self.cure_choice(afflictions)]
        return [
            *controls,
            kit.stepper("Hours of rest", Field(self.resting, self.setter("resting")), 0, 999),
            kit.stepper("Hours active", Field(self.active, self.setter("active")), 0, 999, step=8),
        ]

    def cure_choice(self, afflictions: Sequence[Affliction]) -> Controls:
        chips = [
            kit.chip(
                f"{self.cures.index(each) + 1}. {each}" if each in self.cures else each,
                partial(self.setter("cures"), toggled(self.cures, each)),
                each in self.cures,
            )
            for each in afflictions
        ]
        title = kit.section("Afflictions to remove, most urgent first")
        return [title, kit.wrap(*chips)] if chips else []


class QuickHealing(CareForm, Quick):
    verb = "Heal"
    missing = 10

    def title(self) -> str:
        return "Healing"

    def body(self) -> Controls:
        missing = kit.stepper(
            "Hit Points lost", Field(self.missing, self.setter("missing")), 0, 999
        )
        return [*self.care_form(list(Affliction)), missing]

    def chances(self) -> Mapping[str, Fraction]:
        if self.care is None:
            return {}
        return {"Passes": pass_chance(self.health, self.care.difficulty, self.house)}

    def resolve(self, dice: Dice) -> Report:
        hours, house = (self.resting, self.active), self.house
        if self.care is None:
            recovery = healing.rest(*hours, self.missing)
        else:
            recovery = healing.treat(
                self.care,
                self.health,
                self.missing,
                dice,
                house,
                afflictions=() if self.care is Care.NEUROSURGERY else self.cures,
                hours=hours,
            )
        check = recovery.check
        return lambda: [
            verdict(recovery.summary, check is None or check.passed),
            *([check_card(check, house)] if check else []),
            kit.card(kit.working(recovery.restored, "Hit Points")),
        ]


class Waking(Quick):
    topic = "healing"
    attended = True

    def title(self) -> str:
        return "Knocked out"

    def body(self) -> Controls:
        options = {True: "Attended", False: "Left alone"}
        unit = healing.waking_unit(self.attended)
        awake = {count(n, unit): Fraction(n, SIDES) for n in range(1, SIDES + 1)}
        return [
            kit.choice("", options, Field(self.attended, self.setter("attended")), 2),
            kit.text(f"They wake with 1 Hit Point within d6 {unit}s."),
            odds_bars("Awake within", awake),
        ]

    def chances(self) -> Mapping[str, Fraction]:
        return {}

    def resolve(self, dice: Dice) -> Report:
        time, unit = healing.time_to_wake(self.attended, dice)
        title = f"Awake within {count(time, unit)}"
        return lambda: [verdict(title, True, "With 1 Hit Point."), kit.dice([time])]


class Treatment(CareForm, Panel):
    """Outside the turns, by whoever is to hand."""

    def __init__(self, screen: "BakuhatsuFight", patient: str) -> None:
        super().__init__(screen.app)
        self.screen, self.patient = screen, patient
        self.cures = tuple(afflictions_of(screen.fight.fighters[patient]))

    def title(self) -> str:
        return f"Heal {self.screen.fight.fighters[self.patient].name}"

    def body(self) -> Controls:
        fight = self.screen.fight
        patient = fight.fighters[self.patient]
        controls = self.care_form(afflictions_of(patient))
        if patient.stats.is_down(fight.table.house) and not patient.gone:
            controls.append(kit.small("Waking them first brings them to 1 Hit Point."))
        return [*self.screen.status(patient), *controls]

    def chances(self, care: Care) -> Mapping[str, Fraction]:
        return {"Passes": pass_chance(self.health, care.difficulty, self.screen.fight.table.house)}

    def footer(self) -> Controls:
        apply = kit.primary("Heal", partial(self.screen.act, self.rule))
        return [odds_line(self.chances(self.care)), apply] if self.care else [apply]

    def rule(self, fight: Fight, dice: Dice) -> Move:
        hours = (self.resting, self.active)
        if self.care is None:
            return harm.rest(fight, self.patient, *hours)
        return actions.give_care(
            fight, self.patient, self.care, self.health, dice, afflictions=self.cures, hours=hours
        )


class FirstAid(Treatment):
    """By a fighter, as their Major Action."""

    def __init__(self, screen: "BakuhatsuFight", medic: str, patient: str) -> None:
        super().__init__(screen, patient)
        self.medic = medic
        steadied = turns.as_if_confusion_passed(screen.fight, medic)
        self.health = actions.own_pool(steadied, medic, Subject.HEALTH, None, patient)

    def chances(self, care: Care) -> Mapping[str, Fraction]:
        return confused_odds(self.screen.fight, self.medic, super().chances(care))

    def body(self) -> Controls:
        fight = self.screen.fight
        return [
            kit.text(_EFFECTS[Care.FIRST_AID]),
            kit.small(f"Dice: {self.health.size(fight.table.house)}"),
            *self.cure_choice(afflictions_of(fight.fighters[self.patient])),
        ]

    def rule(self, fight: Fight, dice: Dice) -> Move:
        return actions.first_aid(fight, self.medic, self.patient, self.cures, dice)
