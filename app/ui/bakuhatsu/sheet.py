"""The editors of a character, a mob or an object."""

from functools import partial

import flet as ft
from msgspec.structs import replace

from app.ui import kit
from app.ui.bakuhatsu.crowds import mob_summary, people_stepper
from app.ui.bakuhatsu.editors import Fields, editing, house_of, ladder, named, pool_row, toggled
from app.ui.bakuhatsu.weapons import POWER, power_form, weapon_item
from app.ui.form import Field, OnChange
from app.ui.screen import Controls, drawing
from app.ui.shared.tabs import switcher
from rules.bakuhatsu.pools import Pool
from rules.bakuhatsu.stats import Stats
from rules.bakuhatsu.tables import Weapon, tables
from rules.bakuhatsu.terms import Affinity, DamageType, Kind, Luck, Size, Subject

_MOB_PEOPLE = 30
_CYCLE = (None, *Affinity)
_ADJECTIVES = dict(zip(Affinity, ("Resists", "Weak to", "Immune to"), strict=True))


def kind_choice(stats: Stats, on_change: OnChange[Stats]) -> ft.Control:
    usual = house_of(drawing.get().app).hit_points

    def blank(kind: Kind) -> Stats:
        hit_points = tables().builds[0].hit_points if kind is Kind.OBJECT else usual
        return Stats(kind, hit_points, people=_MOB_PEOPLE if kind is Kind.MOB else 0)

    become = switcher(stats.kind, stats, blank, lambda _, entered: on_change(entered))
    return kit.choice("", named(Kind), Field(stats.kind, become), 3)


def grade_row(
    subject: Subject, stats: Stats, on_change: OnChange[Stats], whose: str = ""
) -> ft.Control:
    def change(pool: Pool) -> object:
        pools = {each: dice for each, dice in stats.pools.items() if each != subject}
        pools |= {} if pool.typed is None else {subject: pool.typed}
        return on_change(replace(stats, grades={**stats.grades, subject: pool.grade}, pools=pools))

    return pool_row(subject, stats.pool(subject), change, ladder, whose)


def size_item(stats: Stats, on_change: OnChange[Stats]) -> ft.Control:
    def form(stats: Stats, on_change: OnChange[Stats]) -> Controls:
        hint = "Tiny: under 5 cm. Small: under 30 cm. Big: 10 m. Massive: 50 m. Awesome: 100 m."
        return [Fields(stats, on_change).choice("", "size", Size, 3), kit.small(hint)]

    return Fields(stats, on_change).more("Size", stats.size, form)


def affinity_summary(stats: Stats) -> str:
    groups = {
        word: [kind for kind in DamageType if stats.affinity(kind) is affinity]
        for affinity, word in _ADJECTIVES.items()
    }
    return ". ".join(f"{word} {', '.join(kinds)}" for word, kinds in groups.items() if kinds)


def _affinities(stats: Stats, on_change: OnChange[Stats]) -> Controls:
    def chip(kind: DamageType) -> ft.Control:
        now = stats.affinities.get(kind)
        following = _CYCLE[(_CYCLE.index(now) + 1) % len(_CYCLE)]
        changed = {k: v for k, v in {**stats.affinities, kind: following}.items() if v}
        label = f"{_ADJECTIVES[now]} {kind}" if now else kind
        cycle = partial(on_change, replace(stats, affinities=changed))
        return kit.chip(label, cycle, now is not None, padding=4)

    hint = kit.small("Tap a type again and again: Resistance, Weakness, Immunity, none.")
    return [hint, kit.grid([chip(kind) for kind in DamageType], 2, 6)]


def defences(stats: Stats, on_change: OnChange[Stats]) -> Controls:
    """What decides how much of an attack they take."""
    fields = Fields(stats, on_change)
    controls: Controls = []
    if stats.kind is Kind.OBJECT:
        builds = {build.hit_points: build.name for build in tables().builds}
        such_as = (b.such_as for b in tables().builds if b.hit_points == stats.hit_points)
        materials = {"": "Other", **named(material.name for material in tables().materials)}
        controls += [
            kit.choice("Build", builds, Field(stats.hit_points, fields.set("hit_points")), 3),
            *(kit.small(f"Such as {each}") for each in such_as),
            kit.choice("Material", materials, Field(stats.material, fields.set("material")), 3),
            fields.switch("Mindless", "mindless", "Immune to Mental damage"),
        ]
    if stats.kind is Kind.MOB:
        controls += [
            people_stepper("People", stats.people, fields.set("people")),
            kit.small(mob_summary(stats.people)),
        ]
    hint = {
        Kind.CHARACTER: f"House value: {house_of(drawing.get().app).hit_points}",
        Kind.MOB: "Of each member",
        Kind.OBJECT: f"{stats.max_hit_points} with its material" if stats.material else "",
    }[stats.kind]
    return [
        *controls,
        fields.stepper("Hit Points", "hit_points", 1, 999, hint),
        fields.more("Resistances", affinity_summary(stats) or "None", _affinities),
    ]


def _other_grades(stats: Stats, on_change: OnChange[Stats]) -> Controls:
    return [grade_row(subject, stats, on_change) for subject in list(Subject)[1:]]


def might(stats: Stats, on_change: OnChange[Stats]) -> Controls:
    fields = Fields(stats, on_change)
    return [
        fields.stepper("Enhanced Strength", "strength", 0, 99, "Extra damage"),
        fields.switch("Negates Resistance", "negates_resistance"),
        fields.switch("Can grab and shove bigger foes", "wrestles_bigger"),
    ]


def _abilities(stats: Stats, on_change: OnChange[Stats]) -> Controls:
    fields = Fields(stats, on_change)
    clubs = (
        kit.chip(
            club, partial(fields.set("clubs"), toggled(stats.clubs, club)), club in stats.clubs
        )
        for club in tables().clubs
    )
    return [
        *might(stats, on_change),
        fields.stepper("Major move", "major_move", 0, 9999, "Metres", 10),
        fields.stepper("Minor move", "minor_move", 0, 9999, "Metres", 5),
        kit.section("Clubs with a weapon of their own"),
        kit.wrap(*clubs),
        fields.choice("Luck, for Confused attackers", "luck", Luck, 3),
    ]


def _powers(stats: Stats, on_change: OnChange[Stats]) -> Controls:
    powers = Fields(stats, on_change).set("powers")

    def line(at: int, power: Weapon) -> ft.Control:
        before, after = stats.powers[:at], stats.powers[at + 1 :]
        edit = editing("Power", power, lambda new: powers((*before, new, *after)), power_form)
        remove = kit.icon_button(
            f"Remove {power.name}", ft.Icons.CLOSE, partial(powers, before + after)
        )
        return kit.row(kit.grow(kit.item(power.name, edit, detail=power.reach)), remove)

    new = replace(POWER, name=f"Power {len(stats.powers) + 1}")
    add = kit.button("Add a Power", partial(powers, (*stats.powers, new)), ft.Icons.ADD)
    return [*(line(at, power) for at, power in enumerate(stats.powers)), add]


def stats_form(stats: Stats, on_change: OnChange[Stats]) -> Controls:
    fields = Fields(stats, on_change)
    controls = [kind_choice(stats, on_change)]
    if stats.kind is Kind.OBJECT:
        return [*controls, *defences(stats, on_change), size_item(stats, on_change)]
    grades = ", ".join(f"{s.split()[0]} {stats.grade(s).label}" for s in list(Subject)[1:4])
    controls += [
        grade_row(Subject.GYM, stats, on_change),
        fields.stepper("Enhanced Speed", "speed", 0, 9),
        *defences(stats, on_change),
        fields.more("Other Grades", grades, _other_grades),
        size_item(stats, on_change),
    ]
    if stats.kind is Kind.MOB:
        return controls
    powers = ", ".join(power.name for power in stats.powers) or "None"
    return [
        *controls,
        weapon_item(stats.in_hand, stats.arsenal, lambda w: fields.set("weapon")(w.name)),
        fields.more("Attack Powers", powers, _powers),
        fields.more("Abilities", "Strength, moves, clubs, luck", _abilities),
    ]
