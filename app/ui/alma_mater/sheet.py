"""A fighter's numbers: their editors, and their state at a glance."""

from functools import partial

import flet as ft

from app.ui import kit
from app.ui.alma_mater.parts import Session, modifier
from app.ui.alma_mater.weapons import WeaponForm, WeaponPicker, weapon_item
from app.ui.form import Field, replace
from app.ui.screen import Controls
from app.ui.theme import Tone
from rules.alma_mater import Health, Weapon
from rules.alma_mater.game import are_apart, holder, plan_of, targets
from rules.alma_mater.health import MAX_CONSTITUTION, MAX_DAMAGE, duration
from rules.alma_mater.state import MAX_ATTRIBUTE, MAX_WEAPONS, Fight, Fighter, Stats, stunned_for
from rules.core.total import count, number, signed


def attribute(label: str, score: Field[int]) -> ft.Control:
    return kit.stepper(label, score, 1, MAX_ATTRIBUTE)


def constitution(score: Field[int]) -> ft.Control:
    hint = "Strength + Willpower"
    return kit.stepper("Constitution", score, 1, MAX_CONSTITUTION, hint=hint)


def strength(score: Field[int]) -> ft.Control:
    return modifier("Strength modifier", score, "To damage, from your book")


def health_form(form: Field[Health]) -> Controls:
    health = form.value

    def set_b(total: int) -> object:
        more = total - health.type_b
        return form.set(health.hit(more, "B") if more > 0 else replace(health, damage_b=total))

    set_a = form.part(lambda h: h.damage_a).set
    return [
        constitution(form.part(lambda h: h.constitution)),
        kit.stepper("Type A damage", Field(health.type_a, set_a), 0, MAX_DAMAGE),
        kit.stepper("Type B damage", Field(health.type_b, set_b), 0, MAX_DAMAGE),
    ]


def stats_form(session: Session, stats: Field[Stats]) -> Controls:
    app, carried = session.app, stats.part(lambda s: s.weapons)

    def put(index: int, *weapon: Weapon) -> None:
        carried.set((*carried.value[:index], *weapon, *carried.value[index + 1 :]))

    def edit(index: int) -> None:
        app.open(WeaponForm(app, carried.value[index], partial(put, index), partial(put, index)))

    weapons = [weapon_item(weapon, partial(edit, i)) for i, weapon in enumerate(carried.value)]
    if len(weapons) < MAX_WEAPONS:
        picker = WeaponPicker(app, partial(put, len(weapons)))
        weapons.append(kit.button("Give a weapon", partial(app.open, picker), ft.Icons.ADD))
    return [
        attribute("Courage", stats.part(lambda s: s.courage)),
        attribute("Coordination", stats.part(lambda s: s.coordination)),
        strength(stats.part(lambda s: s.strength_modifier)),
        *health_form(stats.part(lambda s: s.health)),
        kit.column(*weapons, spacing=6),
    ]


def meter(health: Health) -> Controls:
    left, full = health.left, health.constitution
    tone = kit.health_tone(left, full)
    wounds = (f"{n} type {kind}" for kind, n in (("A", health.type_a), ("B", health.type_b)) if n)
    figures = kit.text(f"Constitution {number(left)} of {full}")
    summary = kit.row(kit.grow(kit.small(", ".join(wounds) or "Unhurt")), figures)
    return [kit.bar(left, full, tone), summary]


def status(session: Session, fighter: Fighter) -> Controls:
    fight, health = session.fight, fighter.stats.health
    badges = []
    if health.bleeding:
        dying = f"Bleeding: dies in {duration(health.death_in)}"
        badges.append(kit.badge(dying, Tone.DANGER, ft.Icons.WATER_DROP))
    elif health.conscious and not (fight.result or fighter.gone):
        badges += _footing(fight, fighter)
    return [*meter(health), *([kit.wrap(*badges, spacing=4)] if badges else [])]


def _footing(fight: Fight, fighter: Fighter) -> Controls:
    stats, badges = fighter.stats, []
    if plan_of(fight, fighter) and fight.table.option == 1 and not fight.table.hits:
        badges.append(kit.badge("Declared", Tone.GOOD, ft.Icons.LOCK))
    if stunned := stunned_for(fight, fighter):
        badges.append(
            kit.badge(f"Stunned: {count(stunned, 'option')}", Tone.DANGER, ft.Icons.CYCLONE)
        )
    if stats.down:
        badges.append(kit.badge("Fallen", Tone.GOLD, ft.Icons.ARROW_DOWNWARD))
    if grabber := holder(fight, fighter):
        held = f"Held by {grabber.name}: {stats.hold.lower()}"
        badges.append(kit.badge(held, Tone.GOLD, ft.Icons.FRONT_HAND))
    for guard in stats.guards:
        if guard.uses != 0:
            label = f"{guard.name} {signed(guard.modifier)}" if guard.modifier else guard.name
            badges.append(kit.badge(label, Tone.ACCENT, ft.Icons.SHIELD))
    if far := [f.name for f in targets(fight, fighter) if are_apart(fight, fighter.id, f.id)]:
        reach = f"Out of reach of {', '.join(far)}"
        badges.append(kit.badge(reach, Tone.PLAIN, ft.Icons.SOCIAL_DISTANCE))
    return badges
