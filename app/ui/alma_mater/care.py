"""After the blows: the bleeding clock, First Aid, and time to heal."""

from functools import partial

import flet as ft

from app.ui import kit
from app.ui.alma_mater.parts import Session
from app.ui.form import Field
from app.ui.screen import Controls, Panel
from app.ui.shared.people_list import FEW, PeopleList
from app.ui.theme import Tone
from rules.alma_mater import GAME, Health, moves
from rules.alma_mater.health import DAY, DEATH, HOUR, MAX_EXTRA, MINUTE, duration
from rules.alma_mater.state import Fighter
from rules.core.total import number

_UNITS = {MINUTE: "Minutes", HOUR: "Hours", DAY: "Days"}


def outlook(health: Health) -> Controls:
    """What time will do to someone who is left to rest."""
    if health.dead:
        return [kit.text(f"Dead: Constitution is {number(DEATH)} or less.", Tone.DANGER)]
    if health.bleeding:
        period = health.constitution * MINUTE
        return [
            kit.strong(f"Dies in {duration(health.death_in)} without First Aid", Tone.DANGER),
            kit.small(
                f"Loses a point in {duration(health.next_loss_in)}, "
                f"then one every {duration(period)}, down to {number(DEATH)}."
            ),
        ]
    if health.left == health.constitution:
        return []
    goals = {"Wakes": 1, "Fully healed": health.constitution}
    waits = {goal: health.rest_until(left) for goal, left in goals.items()}
    rates = f"At rest, type A heals 1 an hour and type B {1 + health.extra_a_day} a day."
    lines = (kit.strong(f"{goal} in {duration(wait)}") for goal, wait in waits.items() if wait)
    return [*lines, kit.small(rates)]


def extra_a_day(extra: Field[int]) -> ft.Control:
    hint = "House value: type B healed by First Aid"
    return kit.stepper("Extra points a day", extra, 0, MAX_EXTRA, hint=hint)


def treatment(session: Session, fighter: Fighter) -> Controls:
    """Their outlook, and First Aid if it would help."""
    health = fighter.stats.health
    if health.dead or not health.type_b:
        return outlook(health)
    treat = partial(session.app.open, FirstAid(session, fighter))
    name = f"First Aid for {fighter.name}"
    return [*outlook(health), kit.button("First Aid", treat, ft.Icons.MEDICAL_SERVICES, name=name)]


class FirstAid(Panel):
    topic = "recovery"

    def __init__(self, session: Session, fighter: Fighter) -> None:
        super().__init__(session.app)
        self.session, self.fighter = session, fighter
        self.extra = Field(fighter.stats.health.extra_a_day)

    def title(self) -> str:
        return "First Aid"

    def subtitle(self) -> str:
        return self.fighter.name

    def body(self) -> Controls:
        treated = self.fighter.stats.health.first_aid(self.extra.value)
        return [
            kit.text("Roll the skill as your book says. Success stops any bleeding."),
            extra_a_day(self.extra),
            kit.card(*outlook(treated), spacing=4),
        ]

    def footer(self) -> Controls:
        return [kit.primary("It worked", self.treat, ft.Icons.CHECK)]

    async def treat(self) -> None:
        await self.session.play(
            lambda fight, _: moves.first_aid(fight, self.fighter.id, self.extra.value), self.close
        )


class TimePasses(Panel):
    topic = "recovery"

    def __init__(self, session: Session) -> None:
        super().__init__(session.app)
        self.session = session
        bleeding = any(fighter.stats.health.bleeding for fighter in session.fight.participants)
        self.count, self.unit = Field(1), Field(MINUTE if bleeding else HOUR)
        self.active: set[str] = set()
        self.list, self.panel = PeopleList(), len(self._healing()) <= FEW

    def _healing(self) -> list[Fighter]:
        fighters = self.session.fight.participants
        return [f for f in fighters if 0 < f.stats.health.left < f.stats.health.constitution]

    def title(self) -> str:
        return "Let time pass"

    def body(self) -> Controls:
        fight = self.session.fight
        after = moves.pass_time(
            GAME.end(fight).fight, self.count.value * self.unit.value, self.active
        )
        changes = map(kit.text, after.lines[1:] or ["Nobody’s Constitution changes"])
        hurt = self._healing()
        exertions = self.list.draw(hurt, lambda each: each.name, self._exertion) if hurt else []
        # The steppers come last, so that they stay under the thumb as the preview grows.
        return [
            kit.card(*changes, tone=Tone.GOLD, spacing=2),
            *exertions,
            kit.choice("", _UNITS, self.unit, 3),
            kit.stepper("How long", self.count, 1, 99),
        ]

    def _exertion(self, fighter: Fighter) -> ft.Control:
        active = Field(fighter.id in self.active, partial(self.exert, fighter.id))
        return kit.switch(f"{fighter.name} is strenuously active", active, hint="No healing")

    def footer(self) -> Controls:
        label = f"Pass {duration(self.count.value * self.unit.value)}"
        return [kit.primary(label, self.wait, ft.Icons.SCHEDULE)]

    def exert(self, fighter_id: str, active: bool) -> None:
        (self.active.add if active else self.active.discard)(fighter_id)

    async def wait(self) -> None:
        seconds = self.count.value * self.unit.value
        await self.session.play(lambda f, _: moves.pass_time(f, seconds, self.active), self.close)
