"""Editing a fighter: stats, techniques and boosters."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

import flet as ft

from app.services.errors import Refusal
from app.ui import kit
from app.ui.app import App
from app.ui.form import Field, replace
from app.ui.screen import Controls, Screen
from app.ui.theme import Tone
from app.ui.warz.turn_host import MOST_GENKI, MOST_STAT
from rules.core.fact import MAX_NOTE
from rules.warz.arena import LARGEST
from rules.warz.exchanges import Exchange
from rules.warz.stats import Stats
from rules.warz.techniques import Booster, Stat, Technique, tables

_M = TypeVar("_M", Technique, Booster)


def stat_steppers(amounts: Field[dict[Stat, int]], low: int = 0) -> ft.Control:
    def change(stat: Stat, amount: int) -> object:
        return amounts.set({key: n for key, n in {**amounts.value, stat: amount}.items() if n})

    fields = {stat: Field(amounts.value.get(stat, 0), partial(change, stat)) for stat in Stat}
    return kit.card(
        *(kit.stepper(s.label, n, low, MOST_STAT) for s, n in fields.items()), spacing=4
    )


def technique_summary(technique: Technique) -> str:
    facts = (technique.kind, f"range {technique.range}", f"{technique.stamina} stamina")
    return " · ".join((*facts, *technique.effects))


def offer(booster: Booster) -> str:
    """What a booster gives, and what it costs."""
    return f"{booster.summary} · {Exchange(booster.speed, booster.stamina, booster.focus).price}"


def stats_form(app: App, form: Field[Stats]) -> Controls:
    stats = form.value
    derived = f"Power Level {stats.rested().power_level.value}"
    techniques, boosters = form.part(lambda s: s.techniques), form.part(lambda s: s.boosters)
    return [
        kit.card(
            kit.stepper("Genki", form.part(lambda s: s.max_genki), 1, MOST_GENKI),
            kit.stepper(Stat.STRENGTH.label, form.part(lambda s: s.strength), 1, MOST_STAT),
            kit.stepper(Stat.SPEED.label, form.part(lambda s: s.speed), 0, MOST_STAT),
            kit.stepper(Stat.STAMINA.label, form.part(lambda s: s.stamina), 0, MOST_STAT),
            kit.stepper(Stat.KI_CONTROL.label, form.part(lambda s: s.ki_control), 0, MOST_STAT),
            kit.stepper(Stat.FOCUS.label, form.part(lambda s: s.focus), 0, MOST_STAT),
            kit.small(f"{derived} · each limb breaks at {stats.durability}"),
            spacing=4,
        ),
        *_listing(app, "technique", techniques, Technique(""), technique_summary, _technique_form),
        *_listing(app, "booster", boosters, Booster(""), offer, _booster_form),
    ]


def _listing(
    app: App,
    noun: str,
    known: Field[tuple[_M, ...]],
    blank: _M,
    describe: Callable[[_M], str],
    form: Callable[[Field[_M]], Controls],
) -> Controls:
    def edit(position: int, entry: _M) -> None:
        app.open(_EntryScreen(app, noun, known, position, entry, form))

    items = [
        kit.item(each.name, partial(edit, position, each), detail=describe(each))
        for position, each in enumerate(known.value)
    ]
    add = kit.button(f"New {noun}", partial(edit, len(items), blank), ft.Icons.ADD)
    return [kit.section(f"{noun.title()}s"), kit.column(*items, add, spacing=6)]


class _EntryScreen(Screen, Generic[_M]):
    """Edits one entry of a list, or adds one past its end."""

    game, topic = "warz", "techniques"

    def __init__(
        self,
        app: App,
        noun: str,
        known: Field[tuple[_M, ...]],
        position: int,
        entry: _M,
        form: Callable[[Field[_M]], Controls],
    ) -> None:
        super().__init__(app)
        self.noun, self.position, self.is_new = noun, position, position == len(known.value)
        self.known: Field[tuple[_M, ...]] = known
        self.entry: Field[_M] = Field(entry)
        self.form: Callable[[Field[_M]], Controls] = form

    def title(self) -> str:
        return f"{'New' if self.is_new else 'Edit'} {self.noun}"

    def body(self) -> Controls:
        note = self.entry.part(lambda e: e.note)
        return [
            kit.field(f"{self.noun.capitalize()}'s name", self.entry.part(lambda e: e.name)),
            *self.form(self.entry),
            kit.field("Description for the post", note, limit=MAX_NOTE, lines=2),
        ]

    def footer(self) -> Controls:
        keep = kit.primary("Keep", self.keep, ft.Icons.CHECK)
        if self.is_new:
            return [keep]
        return [kit.evenly(kit.button("Remove", self.store, tone=Tone.DANGER), keep)]

    def keep(self) -> None:
        entry = self.entry.value
        if not (name := " ".join(entry.name.split())):
            raise Refusal(f"Give the {self.noun} a name.")
        if any(at != self.position and e.name == name for at, e in enumerate(self.known.value)):
            raise Refusal(f"This fighter has a {self.noun} called {name}. Pick another name.")
        self.store((replace(entry, name=name, note=entry.note.strip()),))

    def store(self, entries: tuple[_M, ...] = ()) -> None:
        known: tuple[_M, ...] = self.known.value
        self.known.set(known[: self.position] + entries + known[self.position + 1 :])
        self.close()


def _technique_form(form: Field[Technique]) -> Controls:
    technique, power = form.value, form.part(lambda t: t.power)
    styles = {id: each.name for id, each in tables().forms.items()}
    style = kit.choice("Form", styles, form.part(lambda t: t.form))
    level = kit.stepper("Level", form.part(lambda t: t.level))
    stamina = kit.stepper("Stamina cost", form.part(lambda t: t.stamina), 0, MOST_STAT)
    if technique.defensive:
        stops = kit.stepper("Damage stopped", power, 0, MOST_GENKI)
        return [style, kit.card(stops, level, stamina, spacing=4)]
    base = "Power Level" if technique.full_powered else "Strength" * technique.style.physical
    hint = f"Added to {base}" if base else "Its damage"
    full = "Hits with Power Level, and can lock in a struggle"
    dodge = form.part(lambda t: t.dodge)
    return [
        style,
        kit.switch("Full-powered", form.part(lambda t: t.full_powered), hint=full),
        kit.card(
            kit.stepper("Power", power, 0, MOST_GENKI, hint=hint),
            kit.stepper("Range", form.part(lambda t: t.range), 1, 2 * LARGEST),
            level,
            stamina,
            kit.stepper("Dodge cost", dodge, -99, hint="On top of its casting"),
            kit.stepper("Knockback", form.part(lambda t: t.knockback), 0, LARGEST),
            spacing=4,
        ),
        kit.section("Stats that its target loses"),
        stat_steppers(form.part(lambda t: t.drains)),
    ]


def _booster_form(form: Field[Booster]) -> Controls:
    return [
        kit.card(
            kit.stepper("Extra damage", form.part(lambda b: b.damage), 0, MOST_GENKI),
            kit.stepper("Turns", form.part(lambda b: b.turns), hint="0 lasts for the fight"),
            kit.stepper("Uses", form.part(lambda b: b.uses), 1),
            spacing=4,
        ),
        kit.section("Stats that it changes"),
        stat_steppers(form.part(lambda b: b.gains), -MOST_STAT),
        kit.section("What it costs"),
        kit.card(
            kit.stepper("Speed cost", form.part(lambda b: b.speed), 0, MOST_STAT),
            kit.stepper("Stamina cost", form.part(lambda b: b.stamina), 0, MOST_STAT),
            kit.stepper("Focus cost", form.part(lambda b: b.focus), 0, MOST_STAT),
            spacing=4,
        ),
    ]
