"""The healing forecast: for any numbers, or for a fighter as a fight has left them."""

from itertools import pairwise

import flet as ft

from app.ui import kit
from app.ui.app import App
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from app.ui.shared.keypad import Keypad
from app.ui.shared.words import counted
from app.ui.theme import Tone
from app.ui.warz.body import diagram, genki_bar
from app.ui.warz.referee import drain_steppers
from app.ui.warz.turn_host import MOST_GENKI, MOST_STAT, house_of
from rules.core.total import number
from rules.warz.healing import HORIZON, Forecast, forecast
from rules.warz.house import House
from rules.warz.stats import Stats, lowest_alive
from rules.warz.techniques import Stat, changes, tables

_PAGE = 14


class HealingScreen(Screen):
    game, topic = "warz", "healing"

    def __init__(
        self, app: App, stats: Stats | None = None, name: str = "", house: House | None = None
    ) -> None:
        super().__init__(app)
        self.house = house or house_of(app)
        self.stats, self.name = Field(stats or Stats().add_wear(damage=30)), name
        self.wear = self.stats.part(lambda s: s.wear)
        self.more, self.limit = Field(False), Field(_PAGE)

    def title(self) -> str:
        return "Healing forecast"

    def subtitle(self) -> str:
        return self.name

    @property
    def forecast(self) -> Forecast:
        return forecast(self.stats.value, self.house)

    def body(self) -> Controls:
        stats = self.stats.value
        dead = f"Dead at {number(lowest_alive(stats.max_genki, self.house) - 1)}"
        genki = kit.card(
            kit.stepper(
                "Genki now",
                Field(stats.genki, self.set_genki),
                -MOST_GENKI,
                stats.max_genki,
                hint=dead,
                plus=False,
            ),
            kit.stepper("Full genki", Field(stats.max_genki, self.set_full), 1, MOST_GENKI),
            spacing=4,
        )
        more = kit.switch("Limbs, poison and bloodloss", self.more)
        controls = [_verdict(self.forecast), genki, more]
        if self.more.value:
            hint = f"A limb breaks at {stats.durability}"
            controls += [
                kit.stepper(
                    "Strength", self.stats.part(lambda s: s.strength), 1, MOST_STAT, hint=hint
                ),
                diagram(stats, self.ask_limb),
                drain_steppers(self.wear),
            ]
        return controls

    def side(self) -> Controls:
        days = self.forecast.days
        news = ["", *(_news(before, after) for before, after in pairwise(days[: self.limit.value]))]
        rows = [
            kit.row(
                ft.Container(kit.strong(f"Day {day}"), width=72),
                kit.grow(kit.column(genki_bar(stats), *[kit.small(said)] * bool(said), spacing=0)),
            )
            for day, (stats, said) in enumerate(zip(days, news, strict=False))
        ]
        if len(days) > self.limit.value:
            rows.append(kit.link("Later days", self.limit.to(self.limit.value + _PAGE)))
        return [kit.card(*rows)]

    def set_genki(self, genki: int) -> None:
        self.wear.part(lambda w: w.damage).set(self.stats.value.max_genki - genki)

    def set_full(self, full: int) -> None:
        genki = min(full, self.stats.value.genki)
        self.stats.part(lambda s: s.max_genki).set(full)
        self.set_genki(genki)

    def ask_limb(self, limb: str) -> None:
        def store(damage: int) -> None:
            limbs = self.wear.part(lambda w: w.limbs)
            limbs.set({**limbs.value, limb: damage})

        label = f"{tables().limbs[limb].name} damage"
        self.app.open(Keypad(self.app, label, 0, MOST_GENKI, store))


def _verdict(outlook: Forecast) -> ft.Control:
    if outlook.dies is not None:
        title = f"Dies on day {outlook.dies}" if outlook.dies else "Dead"
        why = "Poison and bloodloss outrun healing." if outlook.dies else "Past the line of death."
        return kit.banner(why, title=title, tone=Tone.DANGER)
    notes = []
    if outlook.wakes != 0:
        notes.append(f"Wakes on day {outlook.wakes}." if outlook.wakes else "Does not stay awake.")
    if outlook.mended:
        notes.append(f"Limbs are whole on day {outlook.mended}.")
    if outlook.full is None:
        title = f"Not at full genki within {HORIZON} days"
        return kit.banner(" ".join(notes), title=title, icon=ft.Icons.HEALING)
    title = f"Full genki in {counted(outlook.full, 'day')}" if outlook.full else "At full genki"
    return kit.banner(" ".join(notes), title=title, tone=Tone.GOOD, icon=ft.Icons.HEALING)


def _news(before: Stats, after: Stats) -> str:
    said = ["Wakes"] if before.genki <= 0 < after.genki else []
    for id, limb in tables().limbs.items():
        if before.limb_damage(id):
            left = "still broken" if after.is_broken(id) else after.limb_damage(id) or "whole"
            said.append(f"{limb.name} {left}" + " damage" * isinstance(left, int))
    regained = {stat: after.level(stat).value - before.level(stat).value for stat in Stat}
    return ", ".join((*said, *changes(regained)))
