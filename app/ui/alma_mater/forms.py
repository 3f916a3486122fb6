"""The details of one option: whom, where, how far, and at what modifier."""

from collections.abc import Mapping, Sequence
from functools import partial

import flet as ft

from app.ui import kit
from app.ui.alma_mater.parts import modifier
from app.ui.alma_mater.weapons import OnWeapon, WeaponPicker
from app.ui.app import App
from app.ui.form import Field, replace
from app.ui.screen import Controls, drawing
from app.ui.shared.people_list import person_choice
from rules.alma_mater import Attack, Range, Weapon
from rules.alma_mater.defences import NEEDS_TARGET, UNROLLED
from rules.alma_mater.options import GUARDS, HOLDS, MAX_DISTANCE, Defence, Manoeuvre, Movement
from rules.alma_mater.tables import quoted_aim, tables
from rules.core.total import signed

Names = Mapping[str, str]  # of possible targets, by id


def armed(attack: Attack, weapon: Weapon) -> Attack:
    """The attack with another weapon, at that weapon's usual range."""
    return replace(attack, weapon=weapon, range=Range.SHORT if weapon.ranged else Range.CLOSE)


def arsenal(
    app: App, carried: Sequence[Weapon], on_pick: OnWeapon, chosen: Weapon | None = None
) -> ft.Control:
    """The eight standard attacks, the weapons carried, and whatever else is to hand."""

    def chip(weapon: Weapon, padding: float) -> ft.Control:
        return kit.chip(weapon.name, partial(on_pick, weapon), weapon == chosen, padding=padding)

    unarmed = [chip(Weapon(name), 2) for name in tables().attacks]
    picked_up = [chosen] if chosen and not chosen.unarmed and chosen not in carried else []
    weapons = [chip(weapon, 14) for weapon in (*carried, *picked_up)]
    pick = partial(app.open, WeaponPicker(app, on_pick))
    other = kit.chip("Weapon", pick, icon=ft.Icons.ADD, name="Pick a weapon", padding=14)
    return kit.column(kit.grid(unarmed, 4, 6), kit.wrap(*weapons, other), spacing=6)


def attack_form(form: Field[Attack], targets: Names) -> Controls:
    attack = form.value
    controls = []
    if len(targets) > 1:
        controls.append(person_choice("Target", targets, form.part(lambda a: a.target)))
    if not attack.weapon.unarmed:
        ranges = {each: each.value for each in Range}
        columns = 2 if drawing.get().app.preferences.large_text else 4
        controls.append(kit.choice("Range", ranges, form.part(lambda a: a.range), columns))

    def aim_chip(spot: str) -> ft.Control:
        quoted = quoted_aim(attack.weapon.name, spot)
        label = f"{spot} {signed(quoted)}" if quoted else spot or "No aim"
        name = f"Aim: {label}" if spot else None
        aim = form.part(lambda a: a.aim).to(spot)
        return kit.chip(label, aim, spot == attack.aim, name=name, padding=12)

    aims = kit.wrap(*map(aim_chip, ("", *tables().locations)))
    controls.append(kit.column(kit.section("Aim"), aims, spacing=4))
    if attack.aim and quoted_aim(attack.weapon.name, attack.aim) is None:
        hint = "House value: use your book’s"
        controls.append(modifier("Aim modifier", form.part(lambda a: a.aim_modifier), hint))
    situation = modifier("Situation", form.part(lambda a: a.modifier), "Poor sight, movement")
    return [*controls, situation]


def defence_form(form: Field[Defence], targets: Names) -> Controls:
    defence = form.value
    controls = []
    if defence.kind in GUARDS:
        kind = "close" if defence.kind is Manoeuvre.BLOCK else "ranged"
        spreads = {False: "One at −3", True: "Two at −1"}
        label = f"Against {kind} attacks"
        controls.append(kit.choice(label, spreads, form.part(lambda d: d.split), 2))
        if len(targets) > 1:
            attackers = {"": "Anyone", **targets}
            controls.append(person_choice("From", attackers, form.part(lambda d: d.target)))
    if defence.kind in NEEDS_TARGET and len(targets) > 1:
        controls.append(person_choice("Target", targets, form.part(lambda d: d.target)))
    if defence.kind is Manoeuvre.GRAB:
        holds = {hold: hold for hold in HOLDS}
        controls.append(kit.choice("Hold", holds, form.part(lambda d: d.hold)))
    if defence.kind in UNROLLED:
        return [kit.text("It takes the option, and needs no roll.")]
    return [*controls, modifier("Situation", form.part(lambda d: d.modifier))]


def movement_form(form: Field[Movement]) -> Controls:
    return [
        kit.small("It takes the whole turn. Both numbers are house values: use your book’s."),
        kit.stepper("Distance", form.part(lambda m: m.distance), 0, MAX_DISTANCE),
        modifier("To be hit", form.part(lambda m: m.modifier), "For every attack on you"),
    ]
