"""The editors of a character, a mob or an object."""

import flet as ft

from app.ui import kit
from app.ui.bakuhatsu.crowds import mob_summary, people_stepper
from app.ui.bakuhatsu.editors import editing, house_of, ladder, more, named, pool_row, toggled
from app.ui.bakuhatsu.weapons import POWER, power_form, weapon_item
from app.ui.form import Field, replace
from app.ui.screen import Controls, drawing
from app.ui.shared.tabs import switcher
from rules.bakuhatsu.pools import Pool
from rules.bakuhatsu.stats import Stats
from rules.bakuhatsu.tables import Weapon, tables
from rules.bakuhatsu.terms import Affinity, DamageType, Kind, Luck, Size, Subject

_MOB_PEOPLE = 30
_CYCLE = (None, *Affinity)
_ADJECTIVES = dict(zip(Affinity, ("Resists", "Weak to", "Immune to"), strict=True))


def kind_choice(form: Field[Stats]) -> ft.Control:
    stats, usual = form.value, house_of(drawing.get().app).hit_points

    def blank(kind: Kind) -> Stats:
        hit_points = tables().builds[0].hit_points if kind is Kind.OBJECT else usual
        return Stats(kind, hit_points, people=_MOB_PEOPLE if kind is Kind.MOB else 0)

    kind = switcher(stats.kind, stats, blank, lambda _, entered: form.set(entered))
    return kit.choice("", named(Kind), kind, 3)


def grade_row(subject: Subject, form: Field[Stats], whose: str = "") -> ft.Control:
    def change(pool: Pool) -> object:
        stats = form.value
        pools = {each: dice for each, dice in stats.pools.items() if each != subject}
        pools |= {} if pool.typed is None else {subject: pool.typed}
        return form.set(replace(stats, grades={**stats.grades, subject: pool.grade}, pools=pools))

    return pool_row(subject, Field(form.value.pool(subject), change), ladder, whose)


def size_item(form: Field[Stats]) -> ft.Control:
    def sizes(form: Field[Stats]) -> Controls:
        hint = "Tiny: under 5 cm. Small: under 30 cm. Big: 10 m. Massive: 50 m. Awesome: 100 m."
        return [kit.choice("", named(Size), form.part(lambda s: s.size), 3), kit.small(hint)]

    return more("Size", form.value.size, form, sizes)


def affinity_summary(stats: Stats) -> str:
    groups = {
        word: [kind for kind in DamageType if stats.affinity(kind) is affinity]
        for affinity, word in _ADJECTIVES.items()
    }
    return ". ".join(f"{word} {', '.join(kinds)}" for word, kinds in groups.items() if kinds)


def _affinities(form: Field[Stats]) -> Controls:
    affinities = form.part(lambda s: s.affinities)

    def chip(kind: DamageType) -> ft.Control:
        now = affinities.value.get(kind)
        following = _CYCLE[(_CYCLE.index(now) + 1) % len(_CYCLE)]
        changed = {k: v for k, v in {**affinities.value, kind: following}.items() if v}
        label = f"{_ADJECTIVES[now]} {kind}" if now else kind
        return kit.chip(label, affinities.to(changed), now is not None, padding=4)

    hint = kit.small("Tap a type again and again: Resistance, Weakness, Immunity, none.")
    return [hint, kit.grid([chip(kind) for kind in DamageType], 2, 6)]


def defences(form: Field[Stats]) -> Controls:
    """What decides how much of an attack they take."""
    stats = form.value
    controls: Controls = []
    if stats.kind is Kind.OBJECT:
        builds = {build.hit_points: build.name for build in tables().builds}
        such_as = (b.such_as for b in tables().builds if b.hit_points == stats.hit_points)
        materials = {"": "Other", **named(material.name for material in tables().materials)}
        controls += [
            kit.choice("Build", builds, form.part(lambda s: s.hit_points), 3),
            *(kit.small(f"Such as {each}") for each in such_as),
            kit.choice("Material", materials, form.part(lambda s: s.material), 3),
            kit.switch("Mindless", form.part(lambda s: s.mindless), hint="Immune to Mental damage"),
        ]
    if stats.kind is Kind.MOB:
        controls += [
            people_stepper("People", form.part(lambda s: s.people)),
            kit.small(mob_summary(stats.people)),
        ]
    hint = {
        Kind.CHARACTER: f"House value: {house_of(drawing.get().app).hit_points}",
        Kind.MOB: "Of each member",
        Kind.OBJECT: f"{stats.max_hit_points} with its material" if stats.material else "",
    }[stats.kind]
    return [
        *controls,
        kit.stepper("Hit Points", form.part(lambda s: s.hit_points), 1, 999, hint=hint),
        more("Resistances", affinity_summary(stats) or "None", form, _affinities),
    ]


def _other_grades(form: Field[Stats]) -> Controls:
    return [grade_row(subject, form) for subject in list(Subject)[1:]]


def might(form: Field[Stats]) -> Controls:
    return [
        kit.stepper(
            "Enhanced Strength", form.part(lambda s: s.strength), 0, 99, hint="Extra damage"
        ),
        kit.switch("Negates Resistance", form.part(lambda s: s.negates_resistance)),
        kit.switch("Can grab and shove bigger foes", form.part(lambda s: s.wrestles_bigger)),
    ]


def _abilities(form: Field[Stats]) -> Controls:
    joined = form.part(lambda s: s.clubs)
    clubs = (
        kit.chip(club, joined.to(toggled(joined.value, club)), club in joined.value)
        for club in tables().clubs
    )
    return [
        *might(form),
        kit.stepper(
            "Major move", form.part(lambda s: s.major_move), 0, 9999, hint="Metres", step=10
        ),
        kit.stepper(
            "Minor move", form.part(lambda s: s.minor_move), 0, 9999, hint="Metres", step=5
        ),
        kit.section("Clubs with a weapon of their own"),
        kit.wrap(*clubs),
        kit.choice("Luck, for Confused attackers", named(Luck), form.part(lambda s: s.luck), 3),
    ]


def _powers(form: Field[Stats]) -> Controls:
    powers = form.part(lambda s: s.powers)

    def line(at: int, power: Weapon) -> ft.Control:
        before, after = powers.value[:at], powers.value[at + 1 :]
        edit = editing(
            "Power", Field(power, lambda new: powers.set((*before, new, *after))), power_form
        )
        remove = kit.icon_button(f"Remove {power.name}", ft.Icons.CLOSE, powers.to(before + after))
        return kit.row(kit.grow(kit.item(power.name, edit, detail=power.reach)), remove)

    new = replace(POWER, name=f"Power {len(powers.value) + 1}")
    add = kit.button("Add a Power", powers.to((*powers.value, new)), ft.Icons.ADD)
    return [*(line(at, power) for at, power in enumerate(powers.value)), add]


def stats_form(form: Field[Stats]) -> Controls:
    stats = form.value
    controls = [kind_choice(form)]
    if stats.kind is Kind.OBJECT:
        return [*controls, *defences(form), size_item(form)]
    grades = ", ".join(f"{s.split()[0]} {stats.grade(s).label}" for s in list(Subject)[1:4])
    controls += [
        grade_row(Subject.GYM, form),
        kit.stepper("Enhanced Speed", form.part(lambda s: s.speed), 0, 9),
        *defences(form),
        more("Other Grades", grades, form, _other_grades),
        size_item(form),
    ]
    if stats.kind is Kind.MOB:
        return controls
    in_hand = form.part(lambda s: s.weapon)
    powers = ", ".join(power.name for power in stats.powers) or "None"
    return [
        *controls,
        weapon_item(stats.in_hand, stats.arsenal, lambda w: in_hand.set(w.name)),
        more("Attack Powers", powers, form, _powers),
        more("Abilities", "Strength, moves, clubs, luck", form, _abilities),
    ]
