"""Editing a fighter: stats, techniques and boosters."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Generic, TypeVar

import flet as ft
from msgspec.structs import replace

from app.services.errors import Refusal
from app.ui import kit
from app.ui.app import App
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from app.ui.theme import Tone
from app.ui.warz.turn_host import MOST_GENKI, MOST_STAT
from rules.core.fact import MAX_NOTE
from rules.warz.arena import LARGEST
from rules.warz.exchanges import Exchange
from rules.warz.stats import Stats
from rules.warz.techniques import Booster, Stat, Technique, tables

_M = TypeVar("_M", bound=Technique | Booster)


def stat_steppers(
    amounts: Mapping[Stat, int], on_change: Callable[[dict[Stat, int]], object], low: int = 0
) -> ft.Control:
    def change(stat: Stat, amount: int) -> object:
        return on_change({key: n for key, n in {**amounts, stat: amount}.items() if n})

    steppers = (
        kit.stepper(stat.label, Field(amounts.get(stat, 0), partial(change, stat)), low, MOST_STAT)
        for stat in Stat
    )
    return kit.card(*steppers, spacing=4)


def technique_summary(technique: Technique) -> str:
    facts = (technique.kind, f"range {technique.range}", f"{technique.stamina} stamina")
    return " · ".join((*facts, *technique.effects))


def offer(booster: Booster) -> str:
    """What a booster gives, and what it costs."""
    return f"{booster.summary} · {Exchange(booster.speed, booster.stamina, booster.focus).price}"


def stats_form(app: App, stats: Stats, on_change: Callable[[Stats], None]) -> Controls:
    def change(name: str, value: object) -> None:
        on_change(replace(stats, **{name: value}))

    def listing(form: "type[_Form[Any]]", name: str, describe: Callable[[Any], str]) -> Controls:
        known = getattr(stats, name)

        def edit(position: int) -> None:
            app.open(form(app, known, position, partial(change, name)))

        items = [
            kit.item(each.name, partial(edit, position), detail=describe(each))
            for position, each in enumerate(known)
        ]
        add = kit.button(f"New {form.noun}", partial(edit, len(known)), ft.Icons.ADD)
        return [kit.section(name.title()), kit.column(*items, add, spacing=6)]

    steppers = [
        kit.stepper(
            s.label, Field(getattr(stats, s), partial(change, s)), s is Stat.STRENGTH, MOST_STAT
        )
        for s in Stat
    ]
    genki = kit.stepper(
        "Genki", Field(stats.max_genki, partial(change, "max_genki")), 1, MOST_GENKI
    )
    rested = stats.rested()
    derived = f"Power Level {rested.power_level.value} · each limb breaks at {stats.durability}"
    return [
        kit.card(genki, *steppers, kit.small(derived), spacing=4),
        *listing(TechniqueForm, "techniques", technique_summary),
        *listing(BoosterForm, "boosters", offer),
    ]


class _Form(Screen, Generic[_M]):
    """Edits one entry of a list, or adds one past its end."""

    game, topic = "warz", "techniques"
    noun: str
    blank: _M

    def __init__(
        self,
        app: App,
        known: tuple[_M, ...],
        position: int,
        on_change: Callable[[tuple[_M, ...]], None],
    ) -> None:
        super().__init__(app)
        self.before: tuple[_M, ...] = known[:position]
        self.after: tuple[_M, ...] = known[position + 1 :]
        self.is_new = position == len(known)
        self.value: _M = self.blank if self.is_new else known[position]
        self.on_change: Callable[[tuple[_M, ...]], None] = on_change

    def title(self) -> str:
        return f"{'New' if self.is_new else 'Edit'} {self.noun}"

    def fields(self) -> Controls:
        raise NotImplementedError

    def body(self) -> Controls:
        note = partial(self.change, "note")
        return [
            kit.field("Name", Field(self.value.name, partial(self.change, "name"))),
            *self.fields(),
            kit.field(
                "Description for the post", Field(self.value.note, note), limit=MAX_NOTE, lines=2
            ),
        ]

    def footer(self) -> Controls:
        keep = kit.primary("Keep", self.keep, ft.Icons.CHECK)
        if self.is_new:
            return [keep]
        return [kit.evenly(kit.button("Remove", self.store, tone=Tone.DANGER), keep)]

    def change(self, name: str, value: object) -> None:
        self.value = replace(self.value, **{name: value})

    def number(self, label: str, name: str, low: int, high: int, hint: str = "") -> ft.Control:
        value = getattr(self.value, name)
        return kit.stepper(label, Field(value, partial(self.change, name)), low, high, hint=hint)

    def keep(self) -> None:
        name = " ".join(self.value.name.split())
        if not name:
            raise Refusal(f"Give the {self.noun} a name.")
        if name in (other.name for other in (*self.before, *self.after)):
            raise Refusal(f"This fighter has a {self.noun} called {name}. Pick another name.")
        self.store(replace(self.value, name=name, note=self.value.note.strip()))

    def store(self, *value: _M) -> None:
        self.on_change((*self.before, *value, *self.after))
        self.close()


class TechniqueForm(_Form[Technique]):
    noun, blank = "technique", Technique("")

    def fields(self) -> Controls:
        technique = self.value
        forms = {id: form.name for id, form in tables().forms.items()}
        form = kit.choice("Form", forms, Field(technique.form, partial(self.change, "form")))
        level = self.number("Level", "level", 0, 99)
        stamina = self.number("Stamina cost", "stamina", 0, MOST_STAT)
        if technique.defensive:
            stops = self.number("Damage stopped", "power", 0, MOST_GENKI)
            return [form, kit.card(stops, level, stamina, spacing=4)]
        base = "Power Level" if technique.full_powered else "Strength" * technique.style.physical
        hint = f"Added to {base}" if base else "Its damage"
        return [
            form,
            kit.switch(
                "Full-powered",
                Field(technique.full_powered, partial(self.change, "full_powered")),
                hint="Hits with Power Level, and can lock in a struggle",
            ),
            kit.card(
                self.number("Power", "power", 0, MOST_GENKI, hint),
                self.number("Range", "range", 1, 2 * LARGEST),
                level,
                stamina,
                self.number("Dodge cost", "dodge", -99, 99, "On top of its casting"),
                self.number("Knockback", "knockback", 0, LARGEST),
                spacing=4,
            ),
            kit.section("Stats that its target loses"),
            stat_steppers(technique.drains, partial(self.change, "drains")),
        ]


class BoosterForm(_Form[Booster]):
    noun, blank = "booster", Booster("")

    def fields(self) -> Controls:
        return [
            kit.card(
                self.number("Extra damage", "damage", 0, MOST_GENKI),
                self.number("Turns", "turns", 0, 99, "0 lasts for the fight"),
                self.number("Uses", "uses", 1, 99),
                spacing=4,
            ),
            kit.section("Stats that it changes"),
            stat_steppers(self.value.gains, partial(self.change, "gains"), -MOST_STAT),
            kit.section("What it costs"),
            kit.card(
                self.number("Speed cost", "speed", 0, MOST_STAT),
                self.number("Stamina cost", "stamina", 0, MOST_STAT),
                self.number("Focus cost", "focus", 0, MOST_STAT),
                spacing=4,
            ),
        ]
